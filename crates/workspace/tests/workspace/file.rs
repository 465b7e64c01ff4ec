use std::fs;

use cuebook_core::bail;
use cuebook_workspace::*;

use crate::support::*;

#[test]
fn a_file_that_is_not_a_current_workspace_is_refused_untouched() {
    let f = Fixture::new();
    let text =
        f.write("notes.txt", "Just some notes, long enough to be taken for a header. ".repeat(9));
    let foreign = f.folder.path().join("other.db");
    rusqlite::Connection::open(&foreign).unwrap().execute_batch("CREATE TABLE t (x)").unwrap();
    let newer = f.folder.path().join("newer.cuebook");
    drop(Workspace::open_or_create(&newer, &f.home).unwrap());
    rusqlite::Connection::open(&newer).unwrap().pragma_update(None, "user_version", 99).unwrap();

    for (path, cause) in [
        (text, "not a Cuebook workspace"),
        (foreign, "not a Cuebook workspace"),
        (newer, "format 99"),
    ] {
        let before = fs::read(&path).unwrap();
        let message = Workspace::open_or_create(&path, &f.home).err().unwrap().to_string();
        assert!(message.contains(cause) && message.contains(path.to_str().unwrap()), "{message}");
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[test]
fn opening_does_not_create() {
    let f = Fixture::new();
    let path = f.folder.path().join("typo.cuebook");
    assert!(Workspace::open(&path, &f.home).err().unwrap().to_string().contains("no such file"));
    assert!(!path.exists());
}

#[test]
fn several_handles_can_create_one_file_at_once() {
    let f = Fixture::new();
    let path = f.folder.path().join("shared.cuebook");
    std::thread::scope(|scope| {
        for n in 0..6 {
            let (path, home) = (&path, &f.home);
            scope.spawn(move || {
                let workspace = Workspace::open_or_create(path, home).unwrap();
                workspace.edit(|edit| create(edit, &prompt(&n.to_string(), "x"))).unwrap();
            });
        }
    });
    assert_eq!(Catalog::open(&path, &f.home).unwrap().list_prompts(None).unwrap().entries.len(), 6);
}

#[test]
fn a_failed_edit_leaves_nothing_behind() {
    let f = Fixture::new();
    let failed = f.workspace.edit::<()>(|edit| {
        create(edit, &prompt("a", "x"))?;
        bail!(Failed, "stop")
    });
    assert!(failed.is_err());
    assert_eq!(f.workspace.read(|store| store.items()).unwrap(), []);
}

#[test]
fn text_past_the_limit_is_refused() {
    let f = Fixture::new();
    let huge = prompt("a", &"x".repeat(cuebook_core::limits::TEXT_BYTES + 1));
    let error = f.workspace.edit(|edit| create(edit, &huge)).unwrap_err();
    assert_eq!(error.to_string(), "The text is over the limit of 8 MB");
}
