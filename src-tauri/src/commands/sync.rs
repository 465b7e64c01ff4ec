//! Folder sync. The open workspace's follower takes up whatever these change.

use std::path::PathBuf;

use cuebook_core::{Result, bail, diff::DiffRow};
use cuebook_exchange::sync::{FolderSync, Side, Status};
use uuid::Uuid;

use crate::{jobs::Job, studio::Studio};

commands! {
    sync_status() -> Status;
    tie_folder(job: Uuid, folder: PathBuf) -> ();
    untie_folder() -> ();
    sync_diff(path: String) -> Vec<DiffRow>;
    settle_conflict(path: String, keep: Side) -> ();
}

fn sync_status(studio: &Studio) -> Result<Status> {
    Ok(studio.open()?.sync.status())
}

fn tie_folder(studio: &Studio, job: Uuid, folder: PathBuf) -> Result<()> {
    let progress = Job::start(studio, job).into_progress();
    // The studio's working directory means nothing to the user.
    if folder.is_relative() {
        bail!(Invalid, "Give the folder's full path, or choose it");
    }
    open(studio)?.tie(&folder, &progress).map(drop)
}

fn untie_folder(studio: &Studio) -> Result<()> {
    open(studio)?.untie()
}

fn sync_diff(studio: &Studio, path: String) -> Result<Vec<DiffRow>> {
    open(studio)?.diff(&path)
}

fn settle_conflict(studio: &Studio, path: String, keep: Side) -> Result<()> {
    open(studio)?.settle(&path, keep)
}

fn open(studio: &Studio) -> Result<FolderSync> {
    FolderSync::open(studio.open()?.workspace.path(), &studio.home)
}
