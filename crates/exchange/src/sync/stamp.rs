//! Telling from sizes and times alone that a pass would bring nothing in, which spares a starting
//! server or a command from waiting for one.

use std::{
    collections::BTreeSet,
    fs, io,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use cuebook_core::{Result, content_hash};
use cuebook_workspace::ItemId;
use serde::{Deserialize, Serialize};

use super::{FolderSync, Phase};

const STAMP: &str = "sync stamp";
/// The coarsest that file systems keep times. A file this new may change again and keep its time.
const GRAIN: Duration = Duration::from_secs(2);

/// Both sides after a pass that left nothing unsettled.
#[derive(Serialize, Deserialize)]
struct Stamp {
    tie: ItemId,
    change: i64,
    directories: BTreeSet<PathBuf>,
    files: String,
}

impl FolderSync {
    /// Whether neither side has changed since such a pass, in any process.
    pub fn is_at_rest(&self) -> Result<bool> {
        let stamp: Option<Stamp> = self.workspace.access().recall(STAMP)?.flatten();
        let Some((stamp, tie)) = stamp.zip(self.current_tie()?) else { return Ok(false) };
        Ok((stamp.tie, stamp.change) == (tie.id, self.workspace.read(|store| store.last_change())?)
            && look(&stamp.directories).is_ok_and(|(files, _)| files == stamp.files))
    }

    pub(super) fn stamp(&self, pass_began: SystemTime) -> Result<()> {
        let Some(last) = self.last.as_ref().filter(|_| !self.is_mirror) else { return Ok(()) };
        let is_settled = last.status.phase == Phase::InStep && last.status.conflicts.is_empty();
        let directories = self.directories(Some(&last.root));
        let looked = look(&directories).ok().filter(|(_, newest)| *newest + GRAIN < pass_began);
        let stamp = looked.filter(|_| is_settled).map(|(files, _)| Stamp {
            tie: last.tie.id,
            change: last.change,
            directories,
            files,
        });
        self.workspace.access().remember(STAMP, &stamp)
    }
}

/// A hash of what the directories hold, and when the last of it changed.
fn look(directories: &BTreeSet<PathBuf>) -> io::Result<(String, SystemTime)> {
    let (mut lines, mut newest) = (Vec::new(), SystemTime::UNIX_EPOCH);
    for directory in directories {
        newest = newest.max(fs::metadata(directory)?.modified()?);
        for entry in fs::read_dir(directory)? {
            let path = entry?.path();
            // What goes on inside a directory counts only if it is one of these.
            let file = Some(fs::metadata(&path)?).filter(|metadata| !metadata.is_dir());
            let state = file.map(|file| file.modified().map(|at| (at, file.len()))).transpose()?;
            newest = state.map_or(newest, |(at, _)| newest.max(at));
            lines.push(format!("{path:?} {state:?}\n"));
        }
    }
    lines.sort();
    Ok((content_hash(lines.concat().as_bytes()), newest))
}
