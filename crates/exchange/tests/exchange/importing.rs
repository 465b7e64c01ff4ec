use cuebook_core::item::ValueType;
use cuebook_exchange::{Outcome::*, import};
use cuebook_workspace::Mode;
use serde_json::json;

use crate::support::*;

#[test]
fn files_read_the_same_however_they_were_saved() {
    let f = Fixture::new();
    let text = "---\ntitle: 你好\n---\n\none\ntwo\n\n<!-- assistant -->\nthree\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    f.write("prompts/a.md", text);
    f.write("prompts/b.MD", &windows);
    f.write("prompts/c.md", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    f.import();
    for name in ["a", "b", "c"] {
        assert_eq!((&*f.draft(name).title, &*f.render(name)), ("你好", "one\ntwo|three"));
    }
}

#[test]
fn scalars_keep_their_spelling() {
    let f = Fixture::new();
    f.write(
        "prompts/p.md",
        "---\narguments:\n- {name: v, default: 1.10, choices: [1.10, 007, no]}\n---\nx",
    );
    f.write(
        "resources/r.yml",
        "uri: a://{a}\ntext: x\nrows:\n- {a: 007, b: 1.10, c: 7, d: true, e: no}",
    );
    f.import();
    let argument = f.draft("p").prompt().unwrap().arguments[0].clone();
    assert_eq!((argument.value_type, &*argument.default), (ValueType::Choice, "1.10"));
    assert_eq!(argument.choices, ["1.10", "007", "no"]);
    assert_eq!(
        json!(f.draft("r").resource().unwrap().rows()),
        json!([["007", "1.10", 7, true, "no"]])
    );
}

#[test]
fn bad_files_are_reported_and_stop_nothing() {
    let f = Fixture::new();
    let level = |n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    f.write(
        "resources/bomb.yaml",
        format!("a0: &a0 x\n{}", (1..12).map(level).collect::<String>()),
    );
    f.write("resources/deep.yaml", "- ".repeat(10_000));
    std::fs::File::create(f.write("prompts/huge.md", "")).unwrap().set_len(1 << 30).unwrap();
    f.write("prompts/syntax.md", "---\ntitle: a\ndescription: b: c\n---\nx");
    f.write("prompts/typo.md", "---\ntitel: a\n---\nfine");
    f.write("prompts/broken.md", "{% if %}");
    f.write("resources/one.yaml", "uri: a://b\ntext: x");
    f.write("resources/two.yaml", "uri: a://b\ntext: y");
    f.write("skills/s/SKILL.md", "x");
    let report = f.import();
    assert_noted(&report, "bomb", Failed, "Aliases expand");
    assert_noted(&report, "deep", Failed, "levels deep");
    assert_noted(&report, "huge", Failed, "over the limit");
    assert_noted(&report, "syntax", Failed, "Line 3");
    assert_noted(&report, "typo", Created, "Line 2: “titel”");
    assert_noted(&report, "broken", Created, "not served");
    assert_noted(&report, "two", Created, "already served");
    assert_noted(&report, "s", Created, "Describe what the skill does");
    assert_eq!(report.iter().filter(|entry| entry.needs_attention()).count(), 7);
    assert_eq!(f.render("typo"), "fine");
    let error = import(&f.workspace, &[f.folder.join("missing")]).unwrap_err();
    assert!(error.to_string().contains("Cannot read"));
}

#[test]
fn importing_again_updates_but_never_over_the_studio() {
    let f = Fixture::new();
    f.write("prompts/p.md", "one");
    assert_eq!([f.outcomes(), f.outcomes()], [[Created], [Unchanged]]);
    let id = f.id("p");
    let first = f.workspace.read(|store| store.summary(id)).unwrap().draft;
    f.retype("p", "studio");
    f.write("prompts/p.md", "two");
    assert_eq!((f.outcomes(), f.render("p")), (vec![Conflict], "studio".into()));

    f.workspace.edit(|edit| edit.restore(id, first).and(edit.set_mode(id, Mode::Hidden))).unwrap();
    assert_eq!(f.outcomes(), [Updated]);
    assert_eq!(f.draft("p").texts(), ["two"]);
    assert_eq!(f.workspace.read(|store| store.summary(id)).unwrap().mode, Mode::Hidden);
    assert_eq!(f.workspace.read(|store| store.history(id)).unwrap().len(), 4);

    f.workspace.edit(|edit| edit.trash(id)).unwrap();
    assert_noted(&f.import(), "p", Skipped, "trash");
}

#[test]
fn a_copied_file_is_another_item() {
    let f = Fixture::new();
    let header = "---\nid: 0b0e7c1e-58a4-4c55-9d0a-3f1c2b7d9e10\n---\n";
    f.write("prompts/p.md", format!("{header}original"));
    f.import();
    let id = f.id("p");
    f.write("prompts/copy.md", format!("{header}copy"));
    assert_eq!([f.outcomes(), f.outcomes()], [[Created, Unchanged], [Unchanged, Unchanged]]);
    assert_eq!((f.id("p"), &*f.render("p"), &*f.render("copy")), (id, "original", "copy"));
}

#[cfg(unix)]
#[test]
fn paths_stay_inside_the_folder_until_allowed() {
    let f = Fixture::new();
    let outside = f.write("../outside.md", "outside");
    f.write(".env", "hidden");
    f.write("resources/file.yaml", "uri: a://file\nfile: ../../outside.md");
    f.write("resources/dot.yaml", "uri: a://dot\nfile: ../.env");
    f.write("resources/link.yaml", "uri: a://link\nlink: missing/../../prompts/symlink.md");
    f.write("prompts/image.md", "<!-- user image: ../../outside.md -->");
    std::os::unix::fs::symlink(&outside, f.folder.join("prompts/symlink.md")).unwrap();
    let report = f.import();
    for name in ["file", "dot", "image", "symlink"] {
        assert_noted(&report, name, Failed, "cuebook allow /");
    }
    assert_noted(&report, "link", Created, "cuebook allow /");
    assert!(f.catalog().read("a://link").is_err());

    f.workspace.allow(&outside).unwrap();
    f.import();
    for uri in ["a://file", "a://link"] {
        assert_eq!(f.catalog().read(uri).unwrap().remove(0).data.into_bytes(), b"outside");
    }
}
