//! The write-ahead log beside a workspace, and its index.
//!
//! People copy and replace the workspace while it is open, and those two files outlive it. So the
//! log is emptied after every save, and an index that describes an earlier file is discarded.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use cuebook_core::Result;
use rusqlite::Connection;

use crate::database::BUSY_TIMEOUT;

/// How long a save waits for readers before it leaves the log to the next save.
const PATIENCE: Duration = Duration::from_millis(100);
/// Both copies of the index's header, as SQLite's file format lays them out.
const INDEX_HEADER_BYTES: usize = 96;

/// Moves the log into the workspace file. The save is durable whether or not this succeeds.
pub fn empty(db: &Connection) -> Result<()> {
    db.busy_timeout(PATIENCE)?;
    db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(())).ok();
    Ok(db.busy_timeout(BUSY_TIMEOUT)?)
}

pub fn is_empty(workspace: &Path) -> bool {
    fs::metadata(beside(workspace, "-wal")).map_or(true, |log| log.len() == 0)
}

/// For a file that is about to be replaced, and whose log must not be applied to the next.
pub fn discard(workspace: &Path) {
    if let Ok(log) = File::options().write(true).open(beside(workspace, "-wal")) {
        log.set_len(0).ok();
    }
    discard_index(workspace);
}

/// The index remembers the file's size. A save empties the log last, so a file that changed after
/// that was changed by something else.
#[cfg(unix)]
pub fn discard_index_if_stale(workspace: &Path) {
    use std::os::unix::fs::MetadataExt;
    // The log's length and its time do not change together, so another process's save can look
    // like this for a moment. Only a replaced file goes on looking so.
    const CONFIRM_AFTER: Duration = Duration::from_millis(50);
    let stale_times = || {
        let log = fs::metadata(beside(workspace, "-wal")).ok().filter(|log| log.len() == 0)?;
        let file = fs::metadata(workspace).ok()?;
        let times = ((file.ctime(), file.ctime_nsec()), (log.mtime(), log.mtime_nsec()));
        (times.0 > times.1).then_some(times)
    };
    while let Some(times) = stale_times() {
        std::thread::sleep(CONFIRM_AFTER);
        if stale_times() == Some(times) {
            return discard_index(workspace);
        }
    }
}

/// Other systems do not let an open file be replaced.
#[cfg(not(unix))]
pub fn discard_index_if_stale(_: &Path) {}

/// SQLite rebuilds an index whose header is invalid, under its own locks, as after a crash.
/// Deleting the file instead would leave other processes with an index of their own.
fn discard_index(workspace: &Path) {
    if let Ok(mut index) = File::options().write(true).open(beside(workspace, "-shm")) {
        index.write_all(&[0; INDEX_HEADER_BYTES]).ok();
        // Closing it would drop the locks that this process's connections hold on it.
        std::mem::forget(index);
    }
}

/// SQLite puts them beside the real file, not beside a symlink to it.
fn beside(workspace: &Path, suffix: &str) -> PathBuf {
    let mut path =
        dunce::canonicalize(workspace).unwrap_or_else(|_| workspace.into()).into_os_string();
    path.push(suffix);
    path.into()
}
