//! The thread that follows the workspace file and linked files: `notify` for speed, SQLite's
//! `data_version` for truth.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use cuebook_core::{Error, Result};

use super::{Catalog, ListVersions, Watcher};
use crate::{ItemId, WorkspaceInfo};

/// A commit becomes visible some time after the write that woke us, with no event of its own. So
/// each event starts a series of checks, ever further apart, that ends in this steady one.
const SLOWEST_CHECK: Duration = Duration::from_secs(2);
const FASTEST_CHECK: Duration = Duration::from_millis(1);
/// Linked files are read once they have been quiet this long, so that a save in several steps or
/// a checkout is one change.
const QUIET: Duration = Duration::from_millis(40);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub enum Update {
    /// By now the catalog's lists and subscriptions have their new versions.
    Changed { items: HashSet<ItemId> },
    /// The file could not be read. Sent once, until it can be again.
    Failed(Error),
}

/// Follows the catalog until dropped.
pub struct Feed(mpsc::Sender<Wake>);

enum Wake {
    Workspace,
    Files(Option<Vec<PathBuf>>),
    Stop,
}

struct Follower {
    catalog: Arc<Catalog>,
    watcher: Watcher,
    versions: ListVersions,
    info: Arc<WorkspaceInfo>,
}

impl Catalog {
    /// Calls `on_update`, on a thread of its own, after each change. A catalog has one feed.
    pub fn follow(self: &Arc<Self>, on_update: impl Fn(Update) + Send + 'static) -> Feed {
        let (wake, wakes) = mpsc::channel();
        self.reader.lock().backlog.feed = Some(HashSet::new());
        let (catalog, sender) = (self.clone(), wake.clone());
        let (versions, info) = (self.versions(), self.info());
        thread::spawn(move || {
            let access = catalog.access.clone();
            let watcher = Watcher::new(move |paths| {
                let only_own = paths
                    .as_ref()
                    .is_some_and(|paths| paths.iter().all(|path| access.is_workspace_file(path)));
                sender.send(if only_own { Wake::Workspace } else { Wake::Files(paths) }).ok();
            });
            Follower { catalog, watcher, versions, info }.run(&wakes, on_update);
        });
        Feed(wake)
    }
}

impl Feed {
    /// Checks now, without waiting for the system to report this process's own write.
    pub fn nudge(&self) {
        self.0.send(Wake::Workspace).ok();
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.0.send(Wake::Stop).ok();
    }
}

impl Follower {
    fn run(mut self, wakes: &mpsc::Receiver<Wake>, on_update: impl Fn(Update)) {
        let (mut delay, mut failing, mut rewatch) = (FASTEST_CHECK, false, true);
        loop {
            match self.check(rewatch) {
                Ok(update) => {
                    update.into_iter().for_each(&on_update);
                    failing = false;
                }
                Err(error) if !std::mem::replace(&mut failing, true) => {
                    on_update(Update::Failed(error))
                }
                Err(_) => {}
            }
            rewatch = failing;
            delay = match wakes.recv_timeout(delay) {
                Ok(Wake::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Wake::Workspace) => FASTEST_CHECK,
                Ok(Wake::Files(Some(paths))) if !self.catalog.concerns_links(&paths) => delay,
                Ok(Wake::Files(paths)) => {
                    let Some(paths) = gather(paths, wakes) else { return };
                    paths.iter().flatten().for_each(|path| self.watcher.forget(path));
                    self.catalog.outdate_links(paths.as_ref());
                    rewatch = true;
                    FASTEST_CHECK
                }
                Err(RecvTimeoutError::Timeout) => {
                    if delay == SLOWEST_CHECK && !self.watcher.is_complete() {
                        self.catalog.outdate_links(None);
                    }
                    SLOWEST_CHECK.min(delay * 2)
                }
            };
        }
    }

    fn check(&mut self, rewatch: bool) -> Result<Option<Update>> {
        let catalog = self.catalog.clone();
        catalog.refresh()?;
        drop(catalog.links()?);
        if rewatch
            || catalog.reader.lock().backlog.feed.as_ref().is_some_and(|items| !items.is_empty())
        {
            self.watch()?;
        }
        let (items, versions, info) = {
            let mut reader = catalog.reader.lock();
            (
                reader.backlog.feed.replace(HashSet::new()).unwrap_or_default(),
                reader.versions(),
                reader.info.clone(),
            )
        };
        if items.is_empty() && versions == self.versions && info == self.info {
            return Ok(None);
        }
        catalog.check_subscriptions(&items, versions.resources != self.versions.resources);
        (self.versions, self.info) = (versions, info);
        Ok(Some(Update::Changed { items }))
    }

    fn watch(&mut self) -> Result<()> {
        loop {
            let mut folders = self.catalog.folders_to_watch()?;
            folders.extend(self.catalog.path().parent().map(Into::into));
            let added = self.watcher.watch_only(&folders);
            if added.is_empty() {
                return Ok(());
            }
            // Something may have changed in them between the scan and the watch.
            self.catalog.outdate_links(Some(&added.into_iter().collect()));
        }
    }
}

/// The paths of all events until the files go quiet, `Some(None)` if some were lost, or `None`
/// if the feed was stopped meanwhile.
fn gather(
    first: Option<Vec<PathBuf>>,
    wakes: &mpsc::Receiver<Wake>,
) -> Option<Option<HashSet<PathBuf>>> {
    let mut all: Option<HashSet<_>> = first.map(HashSet::from_iter);
    let (started, mut last) = (Instant::now(), Instant::now());
    while started.elapsed() < LONGEST_WAIT_FOR_QUIET
        && let Ok(wake) = wakes.recv_timeout(QUIET.saturating_sub(last.elapsed()))
    {
        match wake {
            Wake::Stop => return None,
            Wake::Workspace => {}
            Wake::Files(paths) => {
                last = Instant::now();
                all = all.zip(paths).map(|(mut all, paths)| {
                    all.extend(paths);
                    all
                });
            }
        }
    }
    Some(all)
}
