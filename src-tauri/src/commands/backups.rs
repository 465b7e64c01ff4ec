//! Getting back what a fault took away.

use std::path::PathBuf;

use cuebook_core::{Result, item::Item};
use cuebook_workspace::{Author, Backup, Backups, Filing, ItemId, Mode, RevisionId};
use serde::Serialize;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    list_backups() -> BackupList;
    restore_backup(name: String) -> ();
    rescue_item(id: ItemId, item: Item) -> RevisionId;
}

#[derive(Serialize, TS)]
struct BackupList {
    folder: PathBuf,
    backups: Vec<Backup>,
}

fn list_backups(studio: &Studio) -> Result<BackupList> {
    let backups = Backups::of(&workspace_path(studio)?, &studio.home)?;
    Ok(BackupList { folder: backups.folder().to_owned(), backups: backups.list()? })
}

fn restore_backup(studio: &Studio, name: String) -> Result<()> {
    let path = workspace_path(studio)?;
    Backups::of(&path, &studio.home)?.restore(&name)?;
    match studio.open() {
        Ok(open) => open.catalog.refresh(),
        Err(_) => studio.switch_to(&path),
    }
}

/// Stores an unsaved draft whose item has gone. Hidden, since its mode has gone with it.
fn rescue_item(studio: &Studio, id: ItemId, item: Item) -> Result<RevisionId> {
    studio.edit(|edit| {
        edit.create(id, &item, &Filing::default(), Author::Studio)?;
        edit.set_mode(id, Mode::Hidden)?;
        Ok(edit.summary(id)?.draft)
    })
}

/// The open workspace, or the one that could not be opened.
fn workspace_path(studio: &Studio) -> Result<PathBuf> {
    let path = studio.open().map(|open| open.workspace.path().to_owned());
    path.or_else(|error| studio.first_path.get().cloned().ok_or(error))
}
