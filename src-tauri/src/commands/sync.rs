//! Folder sync. The open workspace's follower takes up whatever these change.

use std::path::{Path, PathBuf};

use cuebook_core::{Result, bail, content_hash, diff::DiffRow};
use cuebook_exchange::sync::{FolderSync, Side, Status};
use cuebook_workspace::{Workspace, links::resolve};
use uuid::Uuid;

use crate::{jobs::Job, studio::Studio};

commands! {
    sync_status() -> Status;
    tie_folder(job: Uuid, folder: PathBuf) -> ();
    holds_workspace(folder: PathBuf) -> bool;
    open_folder(job: Uuid, folder: PathBuf) -> ();
    untie_folder() -> ();
    sync_diff(path: String) -> Vec<DiffRow>;
    settle_conflict(path: String, keep: Side) -> ();
}

fn sync_status(studio: &Studio) -> Result<Status> {
    Ok(studio.open()?.sync.status())
}

fn tie_folder(studio: &Studio, job: Uuid, folder: PathBuf) -> Result<()> {
    let progress = Job::start(studio, job).into_progress();
    open(studio)?.tie(&absolute(&folder)?, &progress).map(drop)
}

fn holds_workspace(_: &Studio, folder: PathBuf) -> Result<bool> {
    Ok(absolute(&folder).is_ok_and(|folder| cuebook_exchange::holds_workspace(&folder)))
}

/// Switches to the workspace that the studio keeps for this folder, making it the first time.
fn open_folder(studio: &Studio, job: Uuid, folder: PathBuf) -> Result<()> {
    let progress = Job::start(studio, job).into_progress();
    let folder = resolve(&absolute(&folder)?)?;
    let place = &content_hash(folder.as_os_str().as_encoded_bytes())[..8];
    let path = (studio.home.folder().join("synced").join(place))
        .join(folder.file_name().unwrap_or("team".as_ref()))
        .with_added_extension("cuebook");
    Workspace::open_or_create(&path, &studio.home)?;
    FolderSync::open(&path, &studio.home)?.tie(&folder, &progress)?;
    studio.switch_to(&path)
}

/// The studio's working directory means nothing to the user.
fn absolute(folder: &Path) -> Result<PathBuf> {
    if let Some((inside, home)) = folder.strip_prefix("~").ok().zip(std::env::home_dir()) {
        return Ok(home.join(inside));
    }
    if folder.is_relative() {
        bail!(Invalid, "Give the folder's full path, or choose it");
    }
    Ok(folder.to_owned())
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
