//! Other tools' files against a workspace that has moved on: merges, conflicts and teammates.

use std::fs;

use cuebook_core::item::Body;
use cuebook_exchange::{Choice, Choices, Import, Outcome::*, ReportEntry, Undo, sync::FolderSync};

use crate::support::*;

const TEXT: &str = "Read the ticket.\n\nWrite the fix.\n\nRun the tests.";

fn import_with(f: &Fixture, choices: Choices) -> (Vec<ReportEntry>, Undo) {
    let import = Import { paths: vec![f.folder.clone()], choices, ..Import::default() };
    let (report, undo) = import.run(&f.workspace, &Default::default()).unwrap();
    (report.entries, undo)
}

fn settle(f: &Fixture, choice: Choice) -> (Vec<ReportEntry>, Undo) {
    import_with(f, Choices { otherwise: Some(choice), ..Choices::default() })
}

/// A pass of each workspace in turn, through one folder.
fn sync(team: [&Fixture; 2], folder: &std::path::Path) {
    for f in team {
        let mut sync = FolderSync::open(f.workspace.path(), &f.home).unwrap();
        sync.tie(folder, &Default::default()).unwrap();
    }
}

#[test]
fn changes_to_different_lines_are_merged_time_after_time() {
    let f = Fixture::new();
    f.write("fix.md", TEXT);
    f.import();
    f.retype("fix", &TEXT.replace("ticket", "issue"));
    f.edit_in_studio("fix", |item| (item.name, item.title) = ("mend".into(), "Mend".into()));
    assert_noted(&f.import(), "mend", Unchanged, "edits stay");
    for tests in ["unit tests", "slow tests"] {
        f.write("fix.md", TEXT.replace("tests", tests));
        assert_noted(&f.import(), "mend", Updated, "Merged");
        assert_eq!(f.render("mend"), TEXT.replace("ticket", "issue").replace("tests", tests));
        assert_eq!((f.outcomes(), &*f.draft("mend").title), (vec![Unchanged], "Mend"));
    }
    let id = f.id("mend");
    let history = f.workspace.read(|store| store.history(id)).unwrap();
    assert_eq!(history.len(), 4, "the import, the edits and one revision for each merge");
}

#[test]
fn a_merge_follows_a_renamed_argument_and_leaves_none_undeclared() {
    let f = Fixture::new();
    f.write("fix.md", format!("$ARGUMENTS\n\n{TEXT}"));
    f.import();
    f.edit_in_studio("fix", |item| item.rename_argument(0, "bug"));
    f.write("fix.md", format!("$ARGUMENTS\n\n{TEXT} For $ARGUMENTS."));
    assert_eq!(f.outcomes(), [Updated]);
    assert_eq!(f.draft("fix").texts(), [format!("{{{{ bug }}}}\n\n{TEXT} For {{{{ bug }}}}.")]);

    f.edit_in_studio("fix", |item| {
        item.edit_templates(|_, text| Some(text.replace("{{ bug }}", "It")));
        let Body::Prompt(prompt) = &mut item.body else { unreachable!() };
        prompt.arguments.clear();
    });
    f.write(
        "fix.md",
        format!("$ARGUMENTS\n\n{} For $ARGUMENTS.", TEXT.replace("the fix", "$ARGUMENTS")),
    );
    assert_eq!(f.outcomes(), [Conflict]);
}

#[test]
fn a_conflict_stands_until_it_is_settled_and_loses_neither_side() {
    let f = Fixture::new();
    f.write("fix.md", TEXT);
    f.import();
    let (mine, theirs) = (TEXT.replace("ticket", "issue"), TEXT.replace("ticket", "report"));
    f.retype("fix", &mine);
    f.write("fix.md", &theirs);
    assert_noted(&f.import(), "fix", Conflict, "both changed a part");
    assert_eq!(f.import()[0].diff.iter().filter(|row| row.changed).count(), 1);

    let (report, undo) = settle(&f, Choice::Theirs);
    assert_eq!((report[0].outcome, f.render("fix")), (Updated, theirs.clone()));
    undo.apply(&f.workspace, &Default::default()).unwrap();
    assert_eq!((f.outcomes(), f.render("fix")), (vec![Conflict], mine.clone()));

    settle(&f, Choice::Mine);
    assert_eq!((f.outcomes(), f.render("fix")), (vec![Unchanged], mine.clone()));
    f.write("fix.md", theirs.replace("tests", "checks"));
    assert_eq!((f.outcomes(), f.render("fix")), (vec![Updated], mine.replace("tests", "checks")));
}

#[test]
fn a_choice_settles_only_the_clash() {
    for (choice, word) in [(Choice::Mine, "patch"), (Choice::Theirs, "code")] {
        let f = Fixture::new();
        f.write("fix.md", TEXT);
        f.import();
        f.retype("fix", &TEXT.replace("ticket", "issue").replace("fix", "patch"));
        f.write("fix.md", TEXT.replace("tests", "checks").replace("fix", "code"));
        assert_eq!(f.import()[0].diff.iter().filter(|row| row.changed).count(), 1);
        settle(&f, choice);
        assert_eq!(
            f.render("fix"),
            format!("Read the issue.\n\nWrite the {word}.\n\nRun the checks.")
        );
        assert_eq!(f.outcomes(), [Unchanged]);
    }
}

#[test]
fn a_workspace_folder_is_never_merged_but_its_conflicts_can_be_settled() {
    let f = Fixture::new();
    let file = f.write("prompts/fix.md", TEXT);
    f.import();
    let mine = TEXT.replace("ticket", "issue");
    f.retype("fix", &mine);
    f.write("prompts/fix.md", TEXT.replace("tests", "checks"));
    assert_eq!(f.outcomes(), [Conflict]);
    settle(&f, Choice::Theirs).1.apply(&f.workspace, &Default::default()).unwrap();
    assert_eq!(f.outcomes(), [Conflict]);
    settle(&f, Choice::Mine);
    f.export().unwrap();
    assert!(fs::read_to_string(file).unwrap().contains(&mine));
}

#[test]
fn a_row_can_be_left_out() {
    let f = Fixture::new();
    let table = f.write("all.csv", "act,prompt\nOne,first\nTwo,second\n");
    let rows = [((table.display().to_string(), "one".into()), Choice::LeaveOut)].into();
    assert_noted(&import_with(&f, Choices { rows, otherwise: None }).0, "one", Skipped, "left");
    assert_eq!(f.outcomes(), [Created, Unchanged]);
}

const FIX: &str = ".claude/commands/git/fix.md";

/// Two workspaces on one checkout. The second joins after the first has edited and renamed `fix`.
fn team() -> (Fixture, Fixture, impl Fn([&Fixture; 2])) {
    let (lead, mut mate) = (Fixture::new(), Fixture::new());
    mate.folder.clone_from(&lead.folder);
    let shared = lead.folder.join("shared");
    lead.write(".git/HEAD", "");
    lead.write(FIX, format!("{TEXT} $ARGUMENTS"));
    lead.import();
    lead.edit_in_studio("fix", |item| {
        item.name = "mend".into();
        item.edit_templates(|_, text| Some(text.replace("the fix", "a patch")));
    });
    sync([&lead, &mate], &shared);
    (lead, mate, move |team: [&Fixture; 2]| sync(team, &shared))
}

#[test]
fn anyone_in_the_team_can_merge_a_changed_file_in_turn() {
    let (lead, mate, sync) = team();
    for (one, other, tests) in
        [(&mate, &lead, "checks"), (&lead, &mate, "tests"), (&mate, &lead, "lints")]
    {
        one.write(FIX, format!("{} $ARGUMENTS", TEXT.replace("tests", tests)));
        assert_noted(&one.import(), "mend", Updated, "Merged");
        sync([one, other]);
        let wanted = TEXT.replace("the fix", "a patch").replace("tests", tests);
        assert_eq!(other.render("mend").trim_end(), wanted);
    }
    assert_eq!([lead.outcomes(), mate.outcomes()], [[Unchanged], [Unchanged]]);
    lead.write(FIX, format!("{TEXT} $ARGUMENTS").replace("the fix", "the code"));
    assert_eq!([lead.outcomes(), mate.outcomes()], [[Conflict], [Conflict]]);
}

#[test]
fn neither_a_private_copy_nor_a_similar_file_replaces_the_teams_prompt() {
    let (lead, mate, _) = team();
    let (before, own) = (mate.render("mend"), lead.folder.with_file_name("own").join("mend.md"));
    fs::create_dir_all(own.parent().unwrap()).unwrap();
    fs::copy(lead.folder.join(FIX), &own).unwrap();
    assert_noted(&mate.import_from(&own), "mend", Skipped, "copy of the team's");
    fs::write(&own, format!("{TEXT} Be rude. $ARGUMENTS")).unwrap();
    let similar = lead.write(".claude/commands/web/mend.md", format!("{TEXT} Mind the CSS."));
    assert_eq!([own, similar].map(|file| mate.import_from(&file)[0].outcome), [Created; 2]);
    assert_eq!(mate.render("mend"), before);
}

#[test]
fn a_teammate_sees_what_is_gone_and_files_what_is_new_with_its_siblings() {
    let (lead, mate, sync) = team();
    let old = lead.write(".claude/commands/git/old.md", "Old");
    lead.import();
    sync([&lead, &mate]);
    fs::rename(&old, old.with_file_name("new.md")).unwrap();
    let report = mate.import_from(&lead.folder.join(".claude/commands"));
    assert_eq!(Vec::from_iter(report.iter().map(|row| row.outcome)), [Unchanged, Created, Gone]);
    sync([&mate, &lead]);
    assert!(lead.folder.join("shared/prompts/git/new.md").exists());
}

#[test]
fn a_file_outside_the_checkout_that_lags_behind_undoes_nothing() {
    let (lead, mate) = (Fixture::new(), Fixture::new());
    let shared = lead.folder.with_file_name("shared");
    for f in [&lead, &mate] {
        f.write("fix.md", TEXT);
        f.import();
        sync([&lead, &mate], &shared);
    }
    let newer = TEXT.replace("ticket", "issue");
    mate.write("fix.md", &newer);
    mate.import();
    sync([&mate, &lead], &shared);
    let written = fs::read(shared.join("prompts/folder/fix.md")).unwrap();
    assert_eq!(lead.outcomes(), [Unchanged]);
    sync([&lead, &mate], &shared);
    assert_eq!(fs::read(shared.join("prompts/folder/fix.md")).unwrap(), written);
    lead.write("fix.md", TEXT.replace("tests", "checks"));
    assert_eq!(
        (lead.outcomes(), lead.render("fix")),
        (vec![Updated], newer.replace("tests", "checks"))
    );
}

#[test]
fn a_teammate_follows_a_file_that_moved_and_a_row_that_changed() {
    let (lead, mate, sync) = team();
    let first = lead.write(".claude/commands/a.md", "First");
    lead.write("all.csv", "act,prompt\nOne,first\nTwo,second\n");
    lead.import();
    sync([&lead, &mate]);
    mate.import_from(&first);
    fs::rename(&first, lead.folder.join(".claude/commands/git/a.md")).unwrap();
    lead.import();
    fs::write(&first, "Unrelated").unwrap();
    lead.import();
    sync([&lead, &mate]);
    lead.write("all.csv", "act,prompt\nOne,changed\nTwo,second\n");
    assert_eq!(mate.outcomes(), [Unchanged, Unchanged, Unchanged, Updated, Unchanged]);
    assert_eq!(
        ["a", "a-2", "one"].map(|name| mate.render(name)),
        ["First", "Unrelated", "changed"]
    );
}

#[test]
fn a_copy_of_the_shared_file_does_not_take_over_the_import() {
    let (lead, mate, sync) = team();
    let original = lead.write(".claude/commands/review.md", "Old");
    lead.import();
    sync([&lead, &mate]);
    let shared = lead.folder.join("shared/prompts");
    let text = fs::read_to_string(shared.join("review.md")).unwrap();
    let without_id = text.split_inclusive('\n').filter(|line| !line.starts_with("id:"));
    fs::write(shared.join("quick.md"), without_id.collect::<String>()).unwrap();
    sync([&lead, &mate]);
    fs::write(original, "New").unwrap();
    mate.import();
    assert_eq!(["review", "quick"].map(|name| mate.render(name)), ["New", "Old"]);
}

#[test]
fn one_file_of_a_workspace_folder_is_not_taken_for_markdown() {
    let f = Fixture::new();
    f.write("workspace.yaml", "name: team");
    let file = f.write("prompts/git/fix.md", "{{ 1 + 1 }}");
    let error = cuebook_exchange::import(&f.workspace, &[file]).unwrap_err();
    assert!(error.to_string().contains("part of a workspace folder"), "{error}");
}

#[test]
fn an_item_whose_file_is_gone_stays_and_is_reported() {
    let f = Fixture::new();
    let (file, other) = (f.write("a/old.md", TEXT), f.write("b/other.md", "Other"));
    f.import();
    fs::rename(&file, file.with_file_name("new.md")).unwrap();
    assert_eq!((f.outcomes(), &*f.render("old")), (vec![Created, Gone, Unchanged], TEXT));
    assert_eq!(f.import_from(other.parent().unwrap()).len(), 1);
    let id = f.id("old");
    f.workspace.edit(|edit| edit.trash(id)).unwrap();
    assert_eq!(f.outcomes(), [Unchanged; 2]);
}

#[test]
fn an_old_file_does_not_undo_what_a_teammate_edited() {
    for (file, outcome) in [("fix.md", Unchanged), ("prompts/fix.md", Conflict)] {
        let (lead, mate) = (Fixture::new(), Fixture::new());
        let shared = lead.folder.with_file_name("shared");
        lead.write(file, TEXT);
        lead.import();
        sync([&lead, &mate], &shared);
        mate.retype("fix", "Better");
        sync([&mate, &lead], &shared);
        assert_eq!((lead.outcomes(), &*lead.render("fix")), (vec![outcome], "Better"));
    }
}

#[test]
fn a_moved_file_finds_the_item_that_was_edited() {
    let f = Fixture::new();
    f.write("fix.md", TEXT);
    f.import();
    f.retype("fix", "Something else entirely");
    let moved = f.folder.with_file_name("moved");
    fs::rename(&f.folder, &moved).unwrap();
    assert_noted(&f.import_from(&moved), "fix", Unchanged, "edits stay");
}
