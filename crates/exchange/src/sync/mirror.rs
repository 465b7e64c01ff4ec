//! A folder served as it is: a throwaway workspace that follows it, and never writes to it.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use cuebook_core::{Progress, Result, bail};
use cuebook_workspace::{Home, Workspace, WorkspaceInfo, links::resolve};

use super::{FolderSync, Following, Status, Tie, lock_file};

pub struct Mirror {
    pub workspace: PathBuf,
    /// A home of its own, which has approved nothing outside the folder and goes with the mirror.
    pub home: Home,
    pub first_status: Status,
    _slot: Slot,
}

/// A numbered directory, held by a lock. Whoever takes it next clears what a killed process left,
/// so there are never more of them than have been in use at once.
struct Slot {
    directory: PathBuf,
    _lock: File,
}

impl Mirror {
    pub fn of(folder: &Path, user: &Home) -> Result<Self> {
        let root = resolve(folder)?;
        if user.folder().starts_with(&root) {
            bail!(
                Invalid,
                "Cuebook's own files are inside {path}. Set CUEBOOK_HOME to a place outside it",
                path = root.display(),
            );
        }
        let slot = Slot::take(&user.folder().join("mirrors"))?;
        let (home, path) = (Home::at(&slot.directory), slot.directory.join("cuebook.cuebook"));
        let workspace = Workspace::open_or_create(&path, &home)?;
        if let Some(name) = root.file_name() {
            let info = WorkspaceInfo { name: name.to_string_lossy().into(), ..Default::default() };
            workspace.edit(|edit| edit.set_info(&info))?;
        }
        let mut sync = FolderSync { workspace, home: home.clone(), is_mirror: true, last: None };
        // Not resolved: a deployment may point a symlink at each new checkout.
        sync.save_tie(&Tie::to(std::path::absolute(folder)?))?;
        let progress = &Progress::default();
        let first_status = sync.pass(progress)?;
        if sync.workspace.read(|store| store.last_change())? == 0 {
            // This says why, if it is no workspace folder at all.
            crate::folder::Scan::of(folder, sync.workspace.access(), progress)?;
        }
        Ok(Self { workspace: path, home, first_status, _slot: slot })
    }

    pub fn follow(&self, on_status: impl FnMut(&Status) + Send + 'static) -> Result<Following> {
        let sync = FolderSync::open(&self.workspace, &self.home)?;
        Ok(FolderSync { is_mirror: true, ..sync }.follow(on_status))
    }
}

impl Slot {
    fn take(parent: &Path) -> Result<Self> {
        let mut number = 0_u32;
        loop {
            let lock = lock_file(parent, &format!("{number}.lock"))?;
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) => number += 1,
                Err(TryLockError::Error(error)) => return Err(error.into()),
                Ok(()) => {
                    let directory = parent.join(number.to_string());
                    directory.exists().then(|| fs::remove_dir_all(&directory)).transpose()?;
                    return Ok(Self { directory, _lock: lock });
                }
            }
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.directory).ok();
    }
}
