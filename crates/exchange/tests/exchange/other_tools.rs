//! Importing other tools' files: names, importing again, the plan, and undoing.

use std::fs;

use cuebook_exchange::{Import, Importer, Outcome::*, Undone, libraries};

use crate::support::*;

fn whole(f: &Fixture) -> Import {
    Import { paths: vec![f.folder.clone()], ..Import::default() }
}

fn names(f: &Fixture) -> Vec<String> {
    f.workspace.read(|store| store.items()).unwrap().into_iter().map(|item| item.name).collect()
}

#[test]
fn namesakes_are_all_kept_and_each_follows_its_own_file() {
    let f = Fixture::new();
    f.write("b/review.md", "b");
    let c = f.write("c/review.md", "c");
    assert_noted(&f.import(), "c-review", Created, "is taken");
    f.write("a/review.md", "a");
    f.write("c/review.md", "c again");
    assert_eq!(f.outcomes(), [Created, Unchanged, Updated]);
    assert_eq!(
        ["review", "c-review", "a-review"].map(|name| f.render(name)),
        ["b", "c again", "a"]
    );
    assert_eq!(f.import_from(&c)[0].outcome, Unchanged);

    let moved = f.folder.with_file_name("moved");
    fs::rename(&f.folder, &moved).unwrap();
    assert!(f.import_from(&moved).iter().all(|entry| entry.outcome == Unchanged));
    fs::write(moved.join("b/review.md"), "b again").unwrap();
    f.retype("c-review", "mine");
    assert_noted(&f.import_from(&moved), "c-review", Unchanged, "edits stay");
    assert_eq!((f.render("review"), names(&f).len()), ("b again".into(), 3));
}

#[test]
fn a_repository_with_a_shared_folder_in_it_still_has_its_commands() {
    let f = Fixture::new();
    let command = f.write(".claude/commands/pr.md", "---\nargument-hint: <n>\n---\nSee !`show $1`");
    f.import();
    let mut sync = cuebook_exchange::sync::FolderSync::open(f.workspace.path(), &f.home).unwrap();
    sync.tie(&f.folder.join("prompts"), &Default::default()).unwrap();
    let filing = || f.workspace.read(|store| store.items()).unwrap().remove(0).filing.folder;
    let before = filing();
    assert!(!before.contains('/'), "{before}");
    fs::write(command, "---\nargument-hint: <n>\n---\nRead !`show $1`").unwrap();
    assert_eq!(f.outcomes(), [Updated]);
    let draft = f.draft("pr");
    assert!(draft.texts().concat().contains("Read !`show {{ n }}`"), "{draft:?}");
    assert!(draft.prompt().unwrap().arguments[0].required);
    assert_eq!((names(&f).len(), filing()), (1, before));
}

#[test]
fn a_checkout_gives_its_commands_and_not_its_documents() {
    let f = Fixture::new();
    for file in
        [".git/HEAD", ".claude/commands/pr.md", "CLAUDE.md", "docs/setup.md", "ai/prompts/own.md"]
    {
        f.write(file, "Text");
    }
    assert_noted(&f.import(), "setup", Skipped, "document of the project");
    assert_eq!(names(&f), ["own", "pr"]);
    assert_eq!(f.import_from(&f.folder.join("docs"))[0].outcome, Created);
}

#[test]
fn a_skill_in_a_repository_comes_with_its_files_but_no_hidden_one() {
    let f = Fixture::new();
    f.write(".claude/skills/k/SKILL.md", "---\nname: k\ndescription: Knows.\n---\nSee ref.md");
    f.write(".claude/skills/k/ref.md", "More");
    f.write(".claude/skills/k/.env", "KEY=1");
    f.import();
    assert_eq!(Vec::from_iter(f.draft("k").skill().unwrap().files.keys()), ["ref.md"]);
}

#[test]
fn blank_lines_around_a_prompt_reach_neither_agents_nor_the_shared_folder() {
    let f = Fixture::new();
    f.write("plain.md", "\n  Text\n \n");
    f.write("set.md", "---\nglobs: x\n---\nText\n");
    f.import();
    assert_eq!(["plain", "set"].map(|name| f.render(name)), ["  Text", "Text"]);
    f.export().unwrap();
    assert!(!f.files().values().any(|text| text.contains("<!-- line")));
}

#[test]
fn a_mixed_folder_reports_every_file() {
    let f = Fixture::new();
    f.write("good.txt", "fine");
    f.write("broken.toml", "prompt = 'open");
    f.write("empty.md", "---\ndescription: x\n---\n");
    f.write("logo.png", [0, 1]);
    f.write("README.md", "About");
    f.write("pdf/SKILL.md", "A skill");
    f.write("pdf/notes.md", "Its file");
    f.write("team/workspace.yaml", "name: team");
    f.write("team/prompts/own.md", "{{ 1 + 1 }}");
    let report = f.import();
    assert_noted(&report, "broken", Failed, "not TOML");
    assert_noted(&report, "empty", Failed, "no text");
    assert_noted(&report, "logo", Skipped, "known format");
    assert_noted(&report, "pdf", Created, "not served");
    assert_eq!(names(&f), ["good", "own", "pdf"]);
    assert_eq!(f.render("own"), "2");
}

#[cfg(unix)]
#[test]
fn a_symlink_does_not_lead_out_of_the_folder() {
    let f = Fixture::new();
    f.write("private.md", "secret");
    let system = f.write("in/pattern/system.md", "x");
    for link in [f.folder.join("in/link.md"), system.with_file_name("user.md")] {
        std::os::unix::fs::symlink(f.folder.join("private.md"), link).unwrap();
    }
    assert_noted(&f.import_from(&f.folder.join("in")), "link", Failed, "outside");
    assert!(names(&f).is_empty());
}

#[test]
fn a_named_format_overrides_recognition() {
    let f = Fixture::new();
    f.write("prompts/a.md", "$ARGUMENTS {{ b }}");
    let format = Some(Importer::with_id("markdown").unwrap());
    Import { format, ..whole(&f) }.run(&f.workspace, &Default::default()).unwrap();
    assert_eq!(f.render("a"), "$ARGUMENTS {{ b }}");
}

#[test]
fn the_plan_writes_nothing_and_undo_spares_edits() {
    let f = Fixture::new();
    f.write("old.md", "first");
    f.import();
    for name in ["old.md", "new.md", "edited.md"] {
        f.write(name, "second");
    }
    let plan = whole(&f).plan(&f.workspace, &Default::default()).unwrap().entries;
    assert_eq!(Vec::from_iter(plan.iter().map(|e| e.outcome)), [Created, Created, Updated]);
    assert_eq!((names(&f).len(), f.render("old")), (1, "first".into()));

    let (_, undo) = whole(&f).run(&f.workspace, &Default::default()).unwrap();
    f.retype("edited", "mine");
    assert_eq!(
        undo.apply(&f.workspace, &Default::default()).unwrap(),
        Undone { reverted: 2, kept: 1 }
    );
    assert_eq!(names(&f), ["edited", "old"]);
    assert_eq!(f.render("old"), "first");
    assert_eq!(f.outcomes(), [Unchanged, Created, Updated]);
}

#[test]
fn undo_puts_checks_back_and_spares_those_added_since() {
    let f = Fixture::new();
    let checks = |name| {
        let id = f.id(name);
        f.workspace.read(|store| store.checks(id)).unwrap()
    };
    f.write("prompts/old.md", "---\nchecks: [{ contains: first }]\n---\nfirst");
    f.import();
    let first = checks("old");
    f.write("prompts/old.md", "---\nchecks: [{ contains: second }]\n---\nsecond");
    f.write("prompts/new.md", "first");
    let (_, undo) = whole(&f).run(&f.workspace, &Default::default()).unwrap();
    let new = f.id("new");
    f.workspace.edit(|edit| edit.set_checks(new, &first)).unwrap();
    assert_eq!(
        undo.apply(&f.workspace, &Default::default()).unwrap(),
        Undone { reverted: 1, kept: 1 }
    );
    assert_eq!([checks("old"), checks("new")], [first.clone(), first]);
}

#[test]
fn an_export_after_an_undo_removes_no_file() {
    let f = Fixture::new();
    let file = f.write("prompts/a.md", "text");
    whole(&f)
        .run(&f.workspace, &Default::default())
        .unwrap()
        .1
        .apply(&f.workspace, &Default::default())
        .unwrap();
    f.export().ok();
    assert!(names(&f).is_empty() && file.exists());
}

#[test]
fn libraries_are_found_in_a_home() {
    let f = Fixture::new();
    f.write(".claude/commands/git/a.md", "a");
    f.write(".gemini/commands/notes.png", "");
    let found = libraries(&f.folder, f.workspace.access());
    assert_eq!(Vec::from_iter(found.iter().map(|l| (l.tool, l.count))), [("Claude Code", 1)]);
}
