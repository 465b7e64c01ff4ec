use cuebook_core::item::*;
use cuebook_workspace::*;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::{
    rules::{workspace_of, write},
    support::Fixture,
};

fn id_of(f: &Fixture, name: &str) -> ItemId {
    let items = f.workspace.read(|store| store.items()).unwrap();
    items.into_iter().find(|item| item.name == name).unwrap().id
}

#[test]
fn each_expectation_can_fail() {
    let f = workspace_of(
        "# prompts/p.md\n---\narguments: [x]\nchecks:\n\
         - { values: { x: Ann }, contains: Ann, omits: Bo, equals: Hi Ann, maxTokens: 3 }\n\
         - { values: { x: Bo }, contains: Ann, omits: Bo, equals: Hi Ann, maxTokens: 1 }\n\
         - { values: { y: Bo } }\n---\nHi {{ x }}",
    );
    let results = f.catalog().check(id_of(&f, "p")).unwrap().examples;
    let said = |index: usize| Vec::from_iter(results[index].failures.iter().map(|p| p.to_string()));
    assert_eq!(said(0), [""; 0]);
    assert_eq!(
        said(1),
        [
            "The result lacks “Ann”",
            "The result has “Bo”",
            "Line 1 is “Hi Bo”, not “Hi Ann”",
            "The result costs 2 tokens, over 1",
        ]
    );
    assert_eq!(said(2), ["There is no argument “y”"]);
}

#[test]
fn checks_are_nothing_to_release_and_an_import_keeps_those_of_the_studio() {
    let f = workspace_of("# prompts/p.md\n---\nmode: held\nchecks: [{ name: a }]\n---\nHi");
    let (id, catalog) = (id_of(&f, "p"), f.catalog());
    let (versions, mut checks) = (catalog.versions(), f.workspace.read(|s| s.checks(id)).unwrap());
    checks.allow.push("missing-description".into());
    assert_eq!(catalog.problem_count().unwrap(), 1);
    f.workspace.edit(|edit| edit.set_checks(id, &checks)).unwrap();
    assert_eq!((catalog.problem_count().unwrap(), catalog.versions()), (0, versions));
    assert!(!f.workspace.read(|store| store.has_unreleased_changes(id)).unwrap());

    write(&f, "# prompts/p.md\n---\nmode: held\nchecks: [{ name: a }, { name: b }]\n---\nHi");
    f.import_from(&f.folder);
    let merged = f.workspace.read(|store| store.checks(id)).unwrap();
    assert_eq!((merged.examples.len(), merged.allow), (2, checks.allow));
}

#[test]
fn the_ranking_has_what_the_lists_have_and_ignores_content() {
    let f = workspace_of(
        "# resources/city.yaml\nuri: city://{id}\ntext: zebra\nrowDescription: '{{ row.about }}'\n\
         rows: [{ id: a, about: Refunding orders }, { id: b, about: 查询支付状态 }, { id: c, about: shadowed }]\n\
         questions: [{ ask: How do I refund?, picks: 'city://a' }, { ask: refund, picks: 'city://b' }, zebra]\n\
         # resources/fixed.yaml\nuri: city://c\ntext: zebra\n\
         # resources/notes.yaml\nuri: notes://{+path}\nlink: ../notes\n# notes/n.md\nOn giraffes.",
    );
    let catalog = f.catalog();
    let uris = |question| {
        Vec::from_iter(catalog.rank(question, 0, 99).unwrap().into_iter().map(|c| c.resource.uri))
    };
    let lists = [catalog.list_resources(None).unwrap(), catalog.list_templates(None).unwrap()];
    assert_eq!(
        uris(""),
        Vec::from_iter(lists.into_iter().flat_map(|page| page.entries).map(|e| e.uri))
    );
    assert_eq!(uris("a giraffe"), ["notes://n.md"]);
    assert_eq!(uris("zebra shadowed \"*"), [""; 0]);
    let marked = catalog.rank("如何支付？", 0, 1).unwrap().remove(0).description;
    assert_eq!(marked, [(false, "查询".into()), (true, "支付".into()), (false, "状态".into())]);
    assert_eq!(
        Vec::from_iter(catalog.questions().unwrap().iter().map(|q| q.passed)),
        [true, false, false]
    );
    let cost = catalog.list_cost().unwrap();
    let each =
        ["city://a", "city://b", "city://c", "notes://n.md"].map(|uri| catalog.read_tokens(uri));
    assert_eq!((cost.entries, cost.read_tokens), (6, each.iter().sum()));
}

const DESCRIPTIONS: [&str; 4] =
    ["", "red", "one two three four five six seven", "one two three four five six seven eight"];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn problems_kept_up_through_edits_equal_those_found_afresh(edits in vec((0..6usize, 0..4usize, 0..4u8), 16)) {
        let f = workspace_of(
            "# prompts/p.md\n---\narguments: [x]\nchecks: [{ omits: red }]\n---\n{% include 's' %}\n\
             <!-- user resource: a://r -->\n<!-- user link: b://{{ x }}/z -->\n\
             # snippets/s.md\n{% include 't' %}\n# snippets/t.md\n{{ x }}\n\
             # resources/r.yaml\nuri: a://r\ntext: hi\n# resources/u.yaml\nuri: b://u/z\ntext: hi\n\
             # resources/v.yaml\nuri: a://{v}\ntext: red",
        );
        let (ids, catalog) = (["p", "s", "t", "r", "u", "v"].map(|name| id_of(&f, name)), f.catalog());
        for (index, text, action) in edits {
            let (id, text) = (ids[index], DESCRIPTIONS[text]);
            f.workspace.edit(|edit| {
                let mut item = edit.draft(id)?;
                match (action, &mut item.body) {
                    (0, _) if edit.summary(id)?.trashed_at.is_some() => return edit.untrash(id),
                    (0, _) => return edit.trash(id),
                    (1, Body::Snippet(snippet)) => snippet.text = text.into(),
                    (1, Body::Resource(own)) => own.content = Content::Text { text: text.into(), template: false },
                    _ => item.description = text.into(),
                }
                edit.save(id, edit.summary(id)?.draft, &item, Author::Studio).map(drop)
            }).unwrap();
            let fresh = f.catalog();
            prop_assert_eq!(catalog.problems().unwrap(), fresh.problems().unwrap());
            prop_assert_eq!(catalog.problem_count().unwrap(), fresh.problem_count().unwrap());
            prop_assert_eq!(catalog.list_cost().unwrap(), fresh.list_cost().unwrap());
        }
    }
}
