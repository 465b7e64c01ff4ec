//! Long work is cancelled at each of its steps in turn.

use cuebook_core::{ErrorKind, Progress, Result};
use cuebook_exchange::{
    Import, NativeFormat, export,
    sync::{FolderSync, Phase},
};

use crate::support::Fixture;

/// Cancels `work` one step later each time, with `check` after each, until it finishes.
fn at_every_step<T>(mut work: impl FnMut(&Progress) -> Result<T>, mut check: impl FnMut()) -> T {
    for steps in 0.. {
        let mut heard = 0;
        let progress = Progress::new(move |_| {
            heard += 1;
            heard <= steps
        });
        match work(&progress) {
            Ok(outcome) => {
                assert!(steps > 5, "it can be cancelled at only {steps} points");
                return outcome;
            }
            Err(error) => assert_eq!(error.kind, ErrorKind::Cancelled, "{error}"),
        }
        check();
    }
    unreachable!()
}

fn with_files() -> Fixture {
    let f = Fixture::new();
    f.write("workspace.yaml", "name: team");
    f.write("prompts/a.md", "a");
    f.write("prompts/deep/er/b.md", "---\nmode: held\n---\nb");
    f.write("resources/c.yaml", "uri: a://c\nlink: ../c.txt");
    f.write("c.txt", "c");
    f
}

fn count(f: &Fixture) -> usize {
    f.workspace.read(|store| store.items()).unwrap().len()
}

#[test]
fn a_cancelled_import_stores_and_approves_nothing() {
    let (f, other) = (with_files(), Fixture::new());
    other.write("deep/d.md", "d");
    let import = Import { paths: vec![f.folder.clone(), other.folder], ..Import::default() };
    let is_untouched = || {
        assert_eq!(count(&f), 0);
        assert!(f.workspace.access().check(&f.folder.join("c.txt")).is_err());
    };
    let plan = at_every_step(|progress| import.plan(&f.workspace, progress), is_untouched);
    let (report, undo) = at_every_step(|progress| import.run(&f.workspace, progress), is_untouched);
    assert!(!plan.entries.iter().chain(&report.entries).any(|entry| entry.needs_attention()));
    at_every_step(|progress| undo.apply(&f.workspace, progress), || assert_eq!(count(&f), 4));
    assert_eq!(count(&f), 0);
}

#[test]
fn a_cancelled_export_leaves_the_folder_as_it_was() {
    let f = Fixture::new();
    f.import_from(&with_files().folder);
    let (catalog, cursor) = (f.catalog(), NativeFormat::of("cursor").unwrap());
    let is_absent = || assert!(!f.folder.exists());
    at_every_step(|progress| cursor.export(&f.workspace, &catalog, &f.folder, progress), is_absent);

    f.export().unwrap();
    f.retype("a", "new");
    f.edit_in_studio("b", |item| item.name = "renamed".into());
    let before = f.files();
    let is_unchanged = || assert_eq!(f.files(), before);
    at_every_step(|progress| export(&f.workspace, &f.folder, progress), is_unchanged);
    assert!(f.files().contains_key("prompts/deep/er/renamed.md"));
}

#[test]
fn a_cancelled_first_sync_is_untied_and_can_be_done_again() {
    let cancelled = std::cell::RefCell::new(None);
    let tie = |progress: &Progress| {
        let (f, own) = (with_files(), Fixture::new());
        ["d.md", "e.md"].iter().for_each(|name| drop(own.write(name, name)));
        f.import_from(&own.folder);
        let mut sync = FolderSync::open(f.workspace.path(), &f.home).unwrap();
        let status = sync.tie(&f.folder, progress);
        cancelled.replace(Some((f, sync)));
        status
    };
    at_every_step(tie, || {
        let (f, mut sync) = cancelled.take().unwrap();
        assert_eq!(sync.pass(&Progress::default()).unwrap().phase, Phase::Untied);
        let status = sync.tie(&f.folder, &Progress::default()).unwrap();
        assert_eq!((status.phase, status.conflicts), (Phase::InStep, Vec::new()));
        assert_eq!((count(&f), f.files().len()), (5, 7));
    });
}
