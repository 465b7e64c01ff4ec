use cuebook_exchange::Outcome;
use cuebook_workspace::Mode;

use crate::support::*;

#[test]
fn export_follows_renames_and_leaves_other_files() {
    let f = Fixture::new();
    f.write("prompts/a.md", "a");
    f.write("prompts/Old/b.md", "b");
    f.write("prompts/kept.md", "---\n# a comment\n---\nkept");
    f.import();
    f.write("prompts/foreign.md", "foreign");
    f.edit_in_studio("a", |item| item.name = "x/y".into());
    let b = f.id("b");
    f.workspace.edit(|edit| edit.trash(b)).unwrap();
    assert_eq!(f.export().unwrap(), 2);
    let files = f.files();
    let expected = ["prompts/foreign.md", "prompts/kept.md", "prompts/x-y.md", "workspace.yaml"];
    assert_eq!(Vec::from_iter(files.keys()), expected);
    assert!(files["prompts/kept.md"].contains("# a comment"));
    assert_eq!(f.outcomes(), [Outcome::Created, Outcome::Unchanged, Outcome::Unchanged]);
}

#[test]
fn export_stops_before_losing_what_was_written_by_hand() {
    let f = Fixture::new();
    f.write("prompts/a.md", "a");
    f.write("prompts/b.md", "b");
    f.write("prompts/c.md", "---\n# a comment\n---\nc");
    f.import();
    f.write("prompts/b.md", "by hand");
    f.retype("a", "new");
    f.retype("c", "new");
    let before = f.files();
    assert!(f.export().unwrap_err().to_string().contains(": prompts/b.md, prompts/c.md."));
    assert_eq!(f.files(), before);
}

#[cfg(unix)]
#[test]
fn export_follows_no_symlink() {
    let (f, other) = (Fixture::new(), Fixture::new());
    other.write("prompts/a.md", "a");
    f.import_from(&other.folder);
    let outside = f.folder.with_file_name("outside");
    std::fs::create_dir(&outside).and(std::fs::create_dir(&f.folder)).unwrap();
    std::os::unix::fs::symlink(&outside, f.folder.join("prompts")).unwrap();
    assert!(f.export().unwrap_err().to_string().contains("prompts/a.md"));
    assert_eq!(outside.read_dir().unwrap().count(), 0);
}

#[test]
fn a_copy_serves_what_was_held_or_last_good() {
    let (f, copy) = (Fixture::new(), Fixture::new());
    f.write("snippets/s.md", "old snippet");
    f.write("prompts/held.md", "---\nmode: held\n---\nreleased, {% include \"s\" %}");
    f.write("prompts/live.md", "good, {% include \"s\" %}");
    f.import();
    f.retype("s", "new snippet");
    f.retype("held", "unreleased");
    f.retype("live", "{% broken");
    f.export().unwrap();
    copy.import_from(&f.folder);
    assert_eq!(copy.render("held"), "released, old snippet");
    assert_eq!(copy.render("live"), "good, new snippet");
    let held = copy.id("held");
    copy.workspace.edit(|edit| edit.set_mode(held, Mode::Live)).unwrap();
    assert_eq!(copy.render("held"), "unreleased");
}
