use cuebook_core::item::Item;
use cuebook_workspace::*;
use serde_json::json;

use crate::support::*;

#[test]
fn a_cursor_stays_good_while_the_list_changes() {
    let f = Fixture::new();
    let large = |name: &str| Item { description: "x".repeat(1_500_000), ..prompt(name, "x") };
    let ids = ["b", "c", "d", "e"].map(|name| f.add(large(name)));
    let names = |page: &Page<cuebook_core::listing::ListedPrompt>| {
        Vec::from_iter(page.entries.iter().map(|p| p.name.clone()))
    };

    let first = f.catalog.list_prompts(None).unwrap();
    assert_eq!(names(&first), ["b", "c"]);
    f.add(large("a"));
    f.edit(|edit| edit.trash(ids[1]));
    let second = f.catalog.list_prompts(first.next.as_deref()).unwrap();
    assert_eq!((names(&second), second.next), (vec!["d".into(), "e".into()], None));
    assert!(f.catalog.list_resources(first.next.as_deref()).is_err());
    assert!(f.catalog.list_prompts(Some("")).is_err());
}

#[test]
fn a_page_can_end_among_the_rows_of_one_template() {
    let f = Fixture::new();
    let rows = json!((0..30).map(|n| [n]).collect::<Vec<_>>());
    f.add(Item {
        description: "x".repeat(200_000),
        ..with_rows(resource("r", "u://{id}", "x"), &["id"], rows)
    });
    let (resources, pages) = Page::all(|cursor| f.catalog.list_resources(cursor)).unwrap();
    let distinct = std::collections::HashSet::<_>::from_iter(resources.iter().map(|r| &r.uri));
    assert_eq!((resources.len(), distinct.len(), pages), (30, 30, 2));
}

#[test]
fn a_list_has_a_new_version_only_when_it_changed() {
    let f = Fixture::new();
    let (p, r) = (f.add(prompt("p", "1")), f.add(resource("r", "a://a", "1")));
    let start = f.catalog.versions();
    f.save(p, prompt("p", "longer text"));
    f.save(r, resource("r", "a://a", "longer text"));
    f.add(snippet("s", "x"));
    f.add(prompt("unfinished", ""));
    assert_eq!(f.catalog.versions(), start);

    f.save(p, Item { title: "New".into(), ..prompt("p", "1") });
    let ListVersions { prompts, resources } = f.catalog.versions();
    assert!(prompts > start.prompts && resources == start.resources);
}

#[test]
fn search_ranks_names_above_text_and_follows_edits() {
    let f = Fixture::new();
    let names = |query| {
        Vec::from_iter(f.catalog.search(query, 5).unwrap().into_iter().map(|hit| match hit {
            Hit::Prompt(prompt) => prompt.name,
            Hit::Resource(resource) | Hit::Template(resource) => resource.name,
        }))
    };
    let id = f.add(prompt("a", "Mentions a refund in passing"));
    f.add(resource("refunds", "d://1", "如何申请退款"));
    assert_eq!(names("refund"), ["refunds", "a"]);
    assert_eq!(names("怎么退款？"), ["refunds"]);
    f.save(id, prompt("a", "Nothing"));
    assert_eq!(names("refund"), ["refunds"]);
}
