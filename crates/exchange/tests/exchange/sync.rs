use std::fs;

use cuebook_core::item::*;
use cuebook_exchange::sync::*;
use cuebook_workspace::*;

use crate::support::Fixture;

const POEM: &str = "one\ntwo\nthree\nfour\nfive";

fn tied() -> (Fixture, FolderSync) {
    let f = Fixture::new();
    f.write("prompts/poem.md", POEM);
    f.write("prompts/other.md", "Other");
    f.write(".git/HEAD", "ref: refs/heads/main");
    let mut sync = FolderSync::open(f.workspace.path(), &f.home).unwrap();
    sync.tie(&f.folder, &Default::default()).unwrap();
    in_step(&mut sync);
    (f, sync)
}

fn pass(sync: &mut FolderSync) -> Status {
    sync.pass(&Default::default()).unwrap()
}

#[track_caller]
fn in_step(sync: &mut FolderSync) {
    let status = pass(sync);
    assert_eq!((status.phase, status.conflicts), (Phase::InStep, Vec::new()));
}

#[track_caller]
fn in_conflict(sync: &mut FolderSync, words: &str) {
    let conflicts = pass(sync).conflicts;
    assert!(
        matches!(&conflicts[..], [only] if only.reason.to_string().contains(words)),
        "{conflicts:?}"
    );
}

fn file(f: &Fixture) -> String {
    f.files()["prompts/poem.md"].clone()
}

fn is_trashed(f: &Fixture, name: &str) -> bool {
    let id = f.id(name);
    f.workspace.read(|store| store.summary(id)).unwrap().trashed_at.is_some()
}

#[test]
fn an_edit_rewrites_its_own_file_alone_and_needs_no_survey() {
    let (f, mut sync) = tied();
    f.retype("poem", "New");
    assert!(sync.write_edits().unwrap());
    assert!(file(&f).ends_with("New\n"));
    assert_eq!(f.files()["prompts/other.md"], "Other");
}

#[test]
fn edits_to_different_parts_merge() {
    let (f, mut sync) = tied();
    f.retype("poem", &POEM.replace("one", "ONE"));
    f.write("prompts/poem.md", format!("---\ntitle: A poem\n---\n{POEM}\nsix"));
    assert!(!sync.write_edits().unwrap());
    in_step(&mut sync);
    assert_eq!(f.render("poem"), "ONE\ntwo\nthree\nfour\nfive\nsix");
    assert!(file(&f).contains("title: A poem\n---\nONE\n"));
}

#[test]
fn a_conflict_changes_nothing_until_settled_and_the_loser_stays_in_the_history() {
    for (keep, kept, lost) in [(Side::Mine, "Mine", "Theirs"), (Side::Theirs, "Theirs", "Mine")] {
        let (f, mut sync) = tied();
        f.retype("poem", "Mine");
        f.write("prompts/poem.md", "Theirs");
        in_conflict(&mut sync, "same part");
        assert_eq!((&*f.render("poem"), &*file(&f)), ("Mine", "Theirs"));
        assert!(sync.diff("prompts/poem.md").unwrap().iter().any(|row| row.changed));
        sync.settle("prompts/poem.md", keep).unwrap();
        in_step(&mut sync);
        assert_eq!(f.render("poem"), kept);
        assert!(file(&f).contains(kept));
        let id = f.id("poem");
        let history = f.workspace.read(|s| {
            s.history(id)?.iter().map(|r| s.content(r.id)).collect::<Result<Vec<_>, _>>()
        });
        assert!(history.unwrap().iter().any(|item| item.texts().concat() == lost));
    }
}

#[test]
fn markers_a_broken_file_and_a_merge_change_nothing() {
    let (f, mut sync) = tied();
    f.write("prompts/poem.md", "---\ntitle: [\n---\n");
    assert!(!pass(&mut sync).conflicts[0].has_sides);
    f.write("prompts/poem.md", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\nboth\n");
    in_conflict(&mut sync, "markers");
    f.write(".git/MERGE_HEAD", "");
    f.write("prompts/other.md", "Half merged");
    assert_eq!(pass(&mut sync).phase, Phase::WaitingForGit);
    assert_eq!((&*f.render("poem"), &*f.render("other")), (POEM, "Other"));
    sync.settle("prompts/poem.md", Side::Theirs).unwrap();
    assert_eq!((&*f.render("poem"), &*f.render("other")), ("b\nboth", "Other"));
}

#[test]
fn markers_that_are_meant_as_text_reach_a_teammate_as_text() {
    let (f, mut sync) = tied();
    let text = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x";
    f.retype("poem", text);
    in_step(&mut sync);
    let mirror = Mirror::of(&f.folder, &f.home).unwrap();
    assert_eq!(mirror.first_status.conflicts, []);
}

fn edit_skill(f: &Fixture, change: impl FnOnce(&mut Skill)) {
    f.edit_in_studio("tidy", |item| match &mut item.body {
        Body::Skill(skill) => change(skill),
        _ => unreachable!(),
    });
}

const SKILL: &str = "---\nname: tidy\ndescription: Tidies.\n---\nTidy.";

#[test]
fn markers_in_a_skill_reach_a_teammate_as_text() {
    let (f, mut sync) = tied();
    f.write("skills/tidy/SKILL.md", SKILL);
    in_step(&mut sync);
    let text = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n";
    edit_skill(&f, |skill| {
        skill.text = text.into();
        skill.files.insert("example.md".into(), SkillFile::Text { text: text.into() });
    });
    in_step(&mut sync);
    assert_eq!(Mirror::of(&f.folder, &f.home).unwrap().first_status.conflicts, []);
    let teammate = Fixture::new();
    teammate.import_from(&f.folder);
    assert_eq!(teammate.draft("tidy"), f.draft("tidy"));
}

#[test]
fn a_skill_keeps_a_file_that_git_ignores() {
    let (f, mut sync) = tied();
    f.write(".gitignore", "*.log");
    f.write("skills/tidy/SKILL.md", SKILL);
    in_step(&mut sync);
    edit_skill(&f, |skill| {
        skill.files.insert("sample.log".into(), SkillFile::Text { text: "A line\n".into() });
    });
    pass(&mut sync);
    in_conflict(&mut sync, "Git ignores");
    assert!(f.draft("tidy").skill().unwrap().files.contains_key("sample.log"));
    f.write(".gitignore", "");
    in_step(&mut sync);
}

#[test]
fn a_repository_is_not_taken_for_the_shared_folder_in_it() {
    let f = Fixture::new();
    f.write("prompts/workspace.yaml", "name: team");
    let mut sync = FolderSync::open(f.workspace.path(), &f.home).unwrap();
    let refusal = sync.tie(&f.folder, &Default::default()).unwrap_err().to_string();
    assert!(refusal.ends_with("prompts"), "{refusal}");
    assert_eq!(f.files().len(), 1);
}

#[test]
fn a_vanished_or_emptied_folder_destroys_nothing() {
    let (f, mut sync) = tied();
    fs::remove_dir_all(&f.folder).unwrap();
    f.retype("poem", "Meanwhile");
    for path in ["", "prompts"] {
        assert_eq!(pass(&mut sync).phase, Phase::Missing);
        fs::create_dir_all(f.folder.join(path)).unwrap();
    }
    assert_eq!(pass(&mut sync).phase, Phase::Missing);
    assert!(f.files().is_empty() && !is_trashed(&f, "other"));
}

#[test]
fn a_branch_switch_there_and_back_keeps_unwritten_edits_off_the_other_branch() {
    let (f, mut sync) = tied();
    f.retype("poem", "Meant for main");
    f.write(".git/HEAD", "ref: refs/heads/side");
    fs::remove_file(f.folder.join("prompts/other.md")).unwrap();
    let side = f.files();
    assert!(!sync.write_edits().unwrap());
    in_conflict(&mut sync, "another branch");
    assert!(f.files() == side && is_trashed(&f, "other"));

    f.write(".git/HEAD", "ref: refs/heads/main");
    f.write("prompts/other.md", "Other");
    in_step(&mut sync);
    assert!(file(&f).contains("Meant for main") && !is_trashed(&f, "other"));
}

#[test]
fn renames_and_deletions_reach_the_folder() {
    let (f, mut sync) = tied();
    f.edit_in_studio("poem", |item| item.name = "verse".into());
    let other = f.id("other");
    f.workspace.edit(|edit| edit.trash(other).and_then(|()| edit.purge(other))).unwrap();
    in_step(&mut sync);
    assert!(f.files().keys().eq([".git/HEAD", "prompts/verse.md", "workspace.yaml"]));
}

#[test]
fn comments_are_not_written_over_unasked() {
    let (f, mut sync) = tied();
    f.write("prompts/poem.md", format!("---\n# Keep it short\n---\n{POEM}"));
    in_step(&mut sync);
    f.retype("poem", "New");
    in_conflict(&mut sync, "make the same edit in the file");
    f.write("prompts/poem.md", "---\n# Keep it short\n---\nNew");
    in_step(&mut sync);
    assert!(file(&f).contains("# Keep it short"));
}

#[test]
fn what_a_rewrite_keeps_is_no_conflict() {
    let (f, mut sync) = tied();
    f.write("prompts/poem.md", "---\nallow: [newer-rule]\n---\n<!-- system -->\nText");
    in_step(&mut sync);
    f.edit_in_studio("poem", |item| item.title = "A poem".into());
    in_step(&mut sync);
    assert!(["A poem", "newer-rule", "<!-- system -->"].iter().all(|kept| file(&f).contains(kept)));
}

#[test]
fn a_pulled_path_does_not_lead_outside() {
    let (f, mut sync) = tied();
    f.write("../secret.txt", "Secret");
    f.write("resources/copy.yaml", "uri: a://copy\nfile: ../../secret.txt");
    f.write("resources/link.yaml", "uri: a://link\nlink: ../../secret.txt");
    in_conflict(&mut sync, "outside");
    assert!(f.catalog().read("a://copy").is_err() && f.catalog().read("a://link").is_err());
}

#[test]
fn a_held_item_and_a_stored_file_reach_a_second_workspace() {
    let (f, mut sync) = tied();
    f.write("snippets/tone.md", "Calm");
    f.write("prompts/poem.md", "{% include \"tone\" %}");
    in_step(&mut sync);
    let poem = f.id("poem");
    f.workspace
        .edit(|edit| {
            let content = Content::File { file: Some(edit.store_file("a.bin", &[0, 1])?) };
            let resource = Resource { uri: "a://bin".into(), content, ..Default::default() };
            let item = Item::new("bin", Body::Resource(resource));
            edit.create(ItemId::new_v4(), &item, &Filing::default(), Author::Studio)?;
            edit.set_mode(poem, Mode::Held)
        })
        .unwrap();
    in_step(&mut sync);
    f.retype("tone", "Loud");
    assert!(sync.write_edits().unwrap());

    let (second, files) = (Fixture::new(), f.files());
    let mut sync = FolderSync::open(second.workspace.path(), &second.home).unwrap();
    sync.tie(&f.folder, &Default::default()).unwrap();
    in_step(&mut sync);
    in_step(&mut sync);
    assert_eq!(second.render("poem"), "Calm");
    assert_eq!(second.draft("bin"), f.draft("bin"));
    assert_eq!(f.files(), files);
}

#[test]
fn a_skill_moves_and_goes_with_its_files() {
    let (f, mut sync) = tied();
    f.write("skills/lint/SKILL.md", "---\nname: lint\ndescription: Lints\n---\nRun it");
    f.write("skills/lint/notes/a.md", "Notes");
    in_step(&mut sync);
    f.edit_in_studio("lint", |item| item.name = "tidy".into());
    in_step(&mut sync);
    in_step(&mut sync);
    assert_eq!(f.files()["skills/tidy/notes/a.md"], "Notes");
    assert!(!f.folder.join("skills/lint").exists());
    let id = f.id("tidy");
    f.workspace.edit(|edit| edit.trash(id)).unwrap();
    in_step(&mut sync);
    assert!(!f.folder.join("skills").exists());
}

#[cfg(unix)]
#[test]
fn any_change_on_either_side_ends_the_rest() {
    let changes: [fn(&Fixture); 5] = [
        |f| drop(f.write("prompts/poem.md", file(f).replace("one", "ONE"))),
        |f| drop(f.write("snippets/new/deep.md", "New")),
        |f| fs::remove_file(f.folder.join("prompts/other.md")).unwrap(),
        |f| fs::rename(f.folder.join("prompts/poem.md"), f.folder.join("prompts/ode.md")).unwrap(),
        |f| f.retype("poem", "Mine"),
    ];
    for change in changes {
        let (f, mut sync) = tied();
        assert!(!sync.is_at_rest().unwrap(), "files this new prove nothing");
        for path in f.files().into_keys().chain(["".into(), "prompts".into()]) {
            let file = fs::File::open(f.folder.join(path)).unwrap();
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        in_step(&mut sync);
        let other = FolderSync::open(f.workspace.path(), &f.home).unwrap();
        assert!(other.is_at_rest().unwrap());
        change(&f);
        assert!(!other.is_at_rest().unwrap());
    }
}
