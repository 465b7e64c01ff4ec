//! Only Unix lets an open file be renamed over or deleted.
#![cfg(unix)]

use std::{fs, io, path::Path};

use cuebook_core::item::Content;
use cuebook_workspace::*;

use crate::support::*;

type Replace = fn(&Path, &Path) -> io::Result<()>;
const WAYS: [Replace; 2] =
    [|from, to| fs::rename(from, to), |from, to| fs::copy(from, to).map(drop)];

fn copy_of(f: &Fixture) -> Workspace {
    let path = f.folder.path().join("copy.cuebook");
    fs::copy(f.workspace.path(), &path).unwrap();
    Workspace::open(&path, &f.home).unwrap()
}

#[test]
fn a_copy_that_went_its_own_way_is_served_and_not_overwritten() {
    for replace in WAYS {
        let f = Fixture::new();
        let (id, copy) = (f.add(prompt("a", "start")), copy_of(&f));
        let base = f.save(id, prompt("a", "ours"));
        let theirs = copy
            .edit(|e| e.save(id, e.summary(id)?.draft, &prompt("a", "them"), Author::Studio))
            .unwrap();
        let (versions, feed) = (f.catalog.versions(), f.follow());
        assert_eq!(f.render("a"), "ours");

        replace(copy.path(), f.workspace.path()).unwrap();
        assert!(matches!(feed.next(), Update::Replaced));
        assert_eq!((f.render("a"), f.catalog.versions()), ("them".into(), versions));

        f.edit(|edit| edit.save(id, base, &prompt("a", "unsaved"), Author::Studio));
        assert!(f.history(id).iter().any(|revision| revision.clash == Some(theirs)));
        assert_eq!(f.render("a"), "unsaved");
    }
}

#[test]
fn another_workspace_does_not_take_over_approvals() {
    for replace in WAYS {
        let f = Fixture::new();
        let path = f.workspace.allow(&f.write("secret.txt", "secret")).unwrap();
        let link = holding("s", "a://s", Content::LinkedFile { path: path.display().to_string() });
        f.add(link.clone());
        assert_eq!(f.read("a://s"), "secret");

        let other = Workspace::open_or_create(&f.folder.path().join("o.cuebook"), &f.home).unwrap();
        other.edit(|edit| create(edit, &link)).unwrap();
        replace(other.path(), f.workspace.path()).unwrap();
        f.catalog.refresh().unwrap();
        assert!(f.read("a://s").contains("not approved"), "{}", f.read("a://s"));
    }
}

#[test]
fn a_deleted_file_is_still_served_and_takes_no_saves_until_it_is_back() {
    let f = Fixture::new();
    f.add(prompt("a", "kept"));
    let (copy, feed) = (copy_of(&f), f.follow());
    fs::remove_file(f.workspace.path()).unwrap();
    assert!(matches!(feed.next(), Update::Failed(_)));
    assert_eq!(f.render("a"), "kept");
    let refusal = f.workspace.edit(|edit| create(edit, &prompt("b", "x"))).unwrap_err();
    assert!(refusal.to_string().contains("moved or deleted"), "{refusal}");

    fs::rename(copy.path(), f.workspace.path()).unwrap();
    f.add(prompt("b", "saved"));
    assert_eq!(f.render("b"), "saved");
}

#[test]
fn an_edit_fails_if_the_file_is_replaced_under_it() {
    let f = Fixture::new();
    let copy = copy_of(&f);
    let saved = f.workspace.edit(|edit| {
        fs::rename(copy.path(), f.workspace.path())?;
        create(edit, &prompt("a", "x"))
    });
    assert!(saved.unwrap_err().to_string().contains("replaced during the save"));
}
