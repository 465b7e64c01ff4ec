//! Folder sync. The open workspace's follower takes up whatever these change.

use std::path::PathBuf;

use cuebook_core::{Result, bail, diff::DiffRow};
use cuebook_exchange::sync::{FolderSync, Side, Status};

use crate::studio::Studio;

pub fn sync_status(studio: &Studio) -> Result<Status> {
    Ok(studio.open()?.sync.status())
}

pub fn tie_folder(studio: &Studio, folder: PathBuf) -> Result<()> {
    // The studio's working directory means nothing to the user.
    if folder.is_relative() {
        bail!(Invalid, "Give the folder's full path, or choose it");
    }
    open(studio)?.tie(&folder)
}

pub fn untie_folder(studio: &Studio) -> Result<()> {
    open(studio)?.untie()
}

pub fn sync_diff(studio: &Studio, path: String) -> Result<Vec<DiffRow>> {
    open(studio)?.diff(&path)
}

pub fn settle_conflict(studio: &Studio, path: String, keep: Side) -> Result<()> {
    open(studio)?.settle(&path, keep)
}

fn open(studio: &Studio) -> Result<FolderSync> {
    FolderSync::open(studio.open()?.workspace.path(), &studio.home)
}
