//! The thread that runs a pass whenever either side has changed.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use cuebook_core::{Progress, Result};
use cuebook_workspace::{Watcher, links::resolve};
use parking_lot::Mutex;

use super::{FolderSync, Phase, Status, state::Agreement};
use crate::{
    disk::Disk,
    folder::{is_info_file, kind_in},
};

/// How often the workspace, the tie and git are looked at.
const TICK: Duration = Duration::from_millis(200);
/// Files are read once they have been quiet this long, so that a pull is one change.
const QUIET: Duration = Duration::from_millis(100);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_secs(2);
/// Between passes while no event would tell of a change: the folder is gone, or cannot be watched.
const RETRY: Duration = Duration::from_secs(2);

/// Follows until dropped, which writes out the last edits.
pub struct Following {
    wake: mpsc::Sender<Wake>,
    status: Arc<Mutex<Status>>,
    thread: Option<JoinHandle<()>>,
}

enum Wake {
    /// `None` if events were lost.
    Files(Option<Vec<PathBuf>>),
    Stop,
}

impl FolderSync {
    /// Calls `on_status`, on a thread of its own, whenever the status changes. A tie that any
    /// process makes later is taken up.
    pub fn follow(self, mut on_status: impl FnMut(&Status) + Send + 'static) -> Following {
        let ((wake, wakes), status) = (mpsc::channel(), Arc::<Mutex<Status>>::default());
        let (sender, shared) = (wake.clone(), status.clone());
        let thread = thread::spawn(move || {
            let watcher = Watcher::new(move |paths| drop(sender.send(Wake::Files(paths))));
            self.run(watcher, &wakes, |status| {
                if std::mem::replace(&mut *shared.lock(), status.clone()) != *status {
                    on_status(status);
                }
            });
        });
        Following { wake, status, thread: Some(thread) }
    }

    fn run(
        mut self,
        mut watcher: Watcher,
        wakes: &mpsc::Receiver<Wake>,
        mut tell: impl FnMut(&Status),
    ) {
        let (mut status, mut is_due, mut passed_at) = (Status::default(), true, Instant::now());
        loop {
            let has_failed = status.phase == Phase::Failed;
            let is_blind = has_failed
                || status.phase == Phase::Missing
                || status.folder.is_some() && !watcher.is_complete();
            is_due |= is_blind && passed_at.elapsed() > RETRY;
            if is_due || !has_failed && !self.write_edits().unwrap_or(false) {
                let folder = self.current_tie().ok().flatten().map(|tie| tie.folder);
                if folder.is_some() && !is_blind {
                    tell(&Status {
                        folder: folder.clone(),
                        phase: Phase::Working,
                        reason: None,
                        ..status
                    });
                }
                watcher.watch_only(&self.directories(folder.as_deref()));
                status = self.pass(&Progress::default()).unwrap_or_else(|error| Status {
                    folder,
                    phase: Phase::Failed,
                    reason: Some(error.phrase),
                    conflicts: Vec::new(),
                });
                // Something may have changed in a new directory between the survey and the watch.
                is_due = self.last.is_some()
                    && !watcher.watch_only(&self.directories(status.folder.as_deref())).is_empty();
                passed_at = Instant::now();
                tell(&status);
            }
            let (mut paths, mut wait, started) = (BTreeSet::new(), TICK, Instant::now());
            while started.elapsed() < LONGEST_WAIT_FOR_QUIET
                && let Ok(wake) = wakes.recv_timeout(wait)
            {
                match wake {
                    Wake::Stop if self.write_edits().unwrap_or(true) => return,
                    Wake::Stop => return drop(self.pass(&Progress::default())),
                    Wake::Files(None) => is_due = true,
                    Wake::Files(Some(changed)) => {
                        let count = paths.len();
                        paths.extend(changed.into_iter().filter(|path| self.concerns(path)));
                        wait = if paths.len() > count {
                            QUIET
                        } else {
                            QUIET.min(TICK.saturating_sub(started.elapsed()))
                        };
                    }
                }
            }
            paths.iter().for_each(|path| watcher.forget(path));
            is_due = is_due || paths.iter().any(|path| !self.is_agreed(path).unwrap_or(false));
        }
    }

    /// The folder may be a whole repository, with much else going on in it.
    fn concerns(&self, location: &Path) -> bool {
        let Some(last) = &self.last else { return false };
        let path = Disk(&last.root).path_of(location).to_lowercase();
        let top = path.split('/').next().unwrap_or_default();
        let holds_a_source =
            || !location.is_file() && last.sources.iter().any(|file| file.starts_with(location));
        let may_mend_a_file = || {
            (top != path || location.is_dir()) && last.status.conflicts.iter().any(|c| !c.has_sides)
        };
        path.is_empty()
            || is_info_file(top)
            || kind_in(top).is_some() && !path.contains("/.")
            || last.sources.contains(location)
            || !top.starts_with('.') && (holds_a_source() || may_mend_a_file())
    }

    /// Whether the event was only the echo of a write by sync, in this process or another.
    fn is_agreed(&self, location: &Path) -> Result<bool> {
        let (Some(last), Some(_lock)) = (&self.last, self.lock()?) else { return Ok(false) };
        let (disk, path) = (Disk(&last.root), Disk(&last.root).path_of(location));
        let agreements: Vec<Agreement> =
            self.workspace.read(|store| store.agreements_at(last.tie.id, &path))?;
        Ok(!last.status.conflicts.iter().any(|conflict| conflict.path == path)
            && agreements
                .iter()
                .flat_map(|agreed| &agreed.theirs)
                .any(|file| file.is_unchanged(disk)))
    }

    pub(super) fn directories(&self, folder: Option<&Path>) -> BTreeSet<PathBuf> {
        let Some(root) = folder.and_then(|folder| resolve(folder).ok()) else {
            return BTreeSet::new();
        };
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut pending: Vec<_> =
            directories_in(&root).filter(|path| kind_in(&name(path)).is_some()).collect();
        let mut found = BTreeSet::from([root]);
        while let Some(directory) = pending.pop() {
            pending.extend(directories_in(&directory).filter(|path| !name(path).starts_with('.')));
            found.insert(directory);
        }
        let sources = self.last.iter().flat_map(|last| &last.sources);
        found.extend(
            sources.filter_map(|file| file.parent()).filter(|up| up.is_dir()).map(Into::into),
        );
        found
    }
}

impl Following {
    pub fn status(&self) -> Status {
        self.status.lock().clone()
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.wake.send(Wake::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

fn directories_in(directory: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(|entry| entry.path())
}
