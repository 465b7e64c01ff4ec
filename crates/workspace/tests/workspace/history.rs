use cuebook_core::item::Content;
use cuebook_workspace::*;

use crate::support::*;

fn numbers(f: &Fixture, id: ItemId) -> Vec<u32> {
    f.history(id).iter().map(|revision| revision.number).collect()
}

#[test]
fn a_run_of_typing_is_one_revision() {
    let f = Fixture::new();
    let id = f.add(prompt("a", "start"));
    for text in ["H", "Hi {{", "Hi {{ x", "Hi {{ x }}"] {
        f.save(id, prompt("a", text));
    }
    assert_eq!(numbers(&f, id), [2, 1]);

    let named = f.history(id)[0].id;
    f.edit(|edit| edit.label(id, named, "Greets"));
    f.save(id, prompt("a", "Bye"));
    assert_eq!(numbers(&f, id), [3, 2, 1]);
    f.edit(|edit| edit.restore(id, named));
    assert_eq!((numbers(&f, id), f.render("a")), (vec![4, 3, 2, 1], "Hi ".into()));
}

#[test]
fn a_clash_keeps_both_versions_and_says_so() {
    let f = Fixture::new();
    let id = f.add(prompt("a", "start"));
    let base = f.history(id)[0].id;
    let other = Workspace::open(f.workspace.path(), &f.home).unwrap();
    let theirs =
        other.edit(|edit| edit.save(id, base, &prompt("a", "theirs"), Author::Studio)).unwrap();
    f.edit(|edit| edit.save(id, base, &prompt("a", "mine"), Author::Studio));
    f.save(id, prompt("a", "mine, continued"));

    assert_eq!(f.history(id)[0].clash, Some(theirs));
    assert_eq!(f.workspace.read(|store| store.content(theirs)).unwrap(), prompt("a", "theirs"));
    assert_eq!(f.render("a"), "mine, continued");
}

#[test]
fn a_script_does_not_grow_the_history_or_the_stored_files() {
    let f = Fixture::new();
    let first = f.edit(|edit| edit.store_file("chart.png", b"\0first"));
    let text = f.add(resource("text", "live://text", "authored"));
    let file = f.add(holding("file", "live://file", Content::File { file: Some(first) }));
    for n in 0..20 {
        let script = Workspace::open(f.workspace.path(), &f.home).unwrap();
        script
            .edit(|edit| edit.set_content("live://text", format!("reading {n}").as_bytes()))
            .unwrap();
        script.edit(|edit| edit.set_content("live://file", &[0, n])).unwrap();
    }
    f.catalog.refresh().unwrap();
    assert_eq!(f.read("live://text"), "reading 19");
    assert_eq!([numbers(&f, text), numbers(&f, file)], [[2, 1], [2, 1]]);
    assert!(f.workspace.read(|store| store.file(&content_hash(&[0, 18]))).is_err());
    assert!(f.workspace.edit(|edit| edit.set_content("live://text", b"")).is_err());
    assert!(f.workspace.edit(|edit| edit.set_content("live://text", b"{% if")).is_err());
}

#[test]
fn drafts_are_found_in_english_and_chinese() {
    let f = Fixture::new();
    let (review, chinese) =
        (f.add(prompt("code-review", "Reviews Go")), f.add(prompt("b", "请进行代码审查")));
    let search = |query| f.workspace.read(|store| store.search(query, 10)).unwrap();
    assert_eq!(
        [search("revi go"), search("审查"), search("\"code\" (")],
        [[review], [chinese], [review]]
    );
    assert!(search("查审").is_empty());
}

#[test]
fn saved_examples_follow_a_renamed_argument_and_its_undoing() {
    use cuebook_core::{checks::*, item::*};

    let (f, mut first) = (Fixture::new(), prompt("p", "{{ a }}"));
    let Body::Prompt(body) = &mut first.body else { unreachable!() };
    body.arguments.push(Argument { name: "a".into(), ..Argument::default() });
    let mut renamed = first.clone();
    renamed.rename_argument(0, "b");
    let giving = |name: &str| Checks {
        examples: vec![Example {
            values: [(name.into(), "1".into())].into(),
            ..Example::default()
        }],
        ..Checks::default()
    };
    let id = f.add(first.clone());
    f.edit(|edit| edit.set_checks(id, &giving("a")));
    for (item, name) in [(renamed, "b"), (first, "a")] {
        f.save(id, item);
        assert_eq!(f.workspace.read(|store| store.checks(id)).unwrap(), giving(name));
    }
}
