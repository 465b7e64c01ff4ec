//! Other tools' files against a workspace that has moved on: merges, conflicts and teammates.

use std::fs;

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
}

#[test]
fn a_conflict_stands_until_it_is_settled_and_loses_neither_side() {
    let f = Fixture::new();
    f.write("fix.md", TEXT);
    f.import();
    let (mine, theirs) = (TEXT.replace("ticket", "issue"), TEXT.replace("ticket", "report"));
    f.retype("fix", &mine);
    f.write("fix.md", &theirs);
    assert_noted(&f.import(), "fix", Conflict, "same part");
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

#[test]
fn a_teammate_who_imports_the_same_files_gets_no_copies() {
    let (lead, mate) = (Fixture::new(), Fixture::new());
    let shared = lead.folder.with_file_name("shared");
    for f in [&lead, &mate] {
        f.write("db/review.md", format!("{TEXT} Mind the indexes."));
        f.write("web/review.md", format!("{TEXT} Mind the layout."));
        f.write("same.md", TEXT);
    }
    mate.write("web/review.md", format!("{TEXT} Mind the fonts."));
    lead.write("plan.md", "List the steps of a release, in order.");
    mate.write("plan.md", "Suggest three dinners for this week.");
    lead.import();
    lead.retype("review", &format!("{TEXT} Mind the indexes, please."));
    lead.retype("web-review", &format!("{TEXT} Mind the layout, please."));
    sync([&lead, &mate], &shared);
    let outcomes = Vec::from_iter(mate.import().into_iter().map(|row| (row.name, row.outcome)));
    let expected =
        [("review", Unchanged), ("plan-2", Created), ("same", Unchanged), ("web-review", Conflict)];
    assert_eq!(outcomes, expected.map(|(name, outcome)| (name.to_owned(), outcome)));
    settle(&mate, Choice::Mine);
    assert_eq!(mate.outcomes(), [Unchanged; 4]);
    assert_eq!(mate.render("web-review"), lead.render("web-review"));
}

#[test]
fn anyone_in_the_team_can_bring_in_a_changed_file_but_not_a_copy_of_their_own() {
    let (lead, mate) = (Fixture::new(), Fixture::new());
    let shared = lead.folder.join("shared");
    lead.write(".git/HEAD", "");
    let file = lead.write(".claude/commands/git/fix.md", format!("{TEXT} $ARGUMENTS"));
    lead.import();
    sync([&lead, &mate], &shared);
    lead.edit_in_studio("fix", |item| item.title = "Fix".into());
    sync([&lead, &mate], &shared);

    let changed = format!("{} $ARGUMENTS", TEXT.replace("tests", "checks"));
    mate.write("fix.md", &changed);
    assert_eq!(mate.outcomes(), [Conflict]);
    fs::write(&file, &changed).unwrap();
    lead.write(".claude/commands/git/new.md", "New");
    let report = mate.import_from(&lead.folder.join(".claude/commands"));
    assert_noted(&report, "fix", Updated, "Merged");
    sync([&mate, &lead], &shared);
    assert_eq!(lead.outcomes(), [Unchanged; 2]);
    assert!(lead.render("fix").contains("checks") && lead.draft("fix").title == "Fix");
    assert!(
        shared.join("prompts/git/fix.md").exists() && shared.join("prompts/git/new.md").exists()
    );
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
