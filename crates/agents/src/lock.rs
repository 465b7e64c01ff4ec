//! Cline's lock: a folder beside the file, which holds one file that names its owner.

use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use cuebook_core::{Result, bail};

use crate::file::folder_of;

/// Set by Cline.
const STALE_AFTER: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(25);

pub struct FolderLock {
    owner: PathBuf,
}

impl FolderLock {
    pub fn take(file: &Path) -> Result<Self> {
        let lock = file.with_added_extension("lock");
        // It is moved into place with its owner inside, since a rename replaces an empty folder.
        let staged = tempfile::tempdir_in(folder_of(file))?;
        let owner = format!("owner.cuebook.{}", std::process::id());
        let deadline = Instant::now() + 2 * STALE_AFTER;
        while Instant::now() < deadline {
            // Written anew each time, so that waiting does not age the lock.
            fs::remove_file(staged.path().join(&owner)).ok();
            fs::write(staged.path().join(&owner), "")?;
            if fs::rename(staged.path(), &lock).is_ok() {
                return Ok(Self { owner: lock.join(owner) });
            }
            let modified = fs::metadata(&lock).and_then(|lock| lock.modified());
            if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE_AFTER)) {
                let bin = tempfile::tempdir_in(folder_of(file))?;
                // Another waiter may have cleared it first.
                fs::rename(&lock, bin.path().join("stale")).ok();
            }
            thread::sleep(POLL);
        }
        bail!(Conflict, "Another program holds the lock {path}", path = lock.display())
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // Neither step can remove a lock that somebody else has taken over.
        fs::remove_file(&self.owner).ok();
        fs::remove_dir(folder_of(&self.owner)).ok();
    }
}
