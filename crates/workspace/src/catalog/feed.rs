//! The thread that follows the workspace file and linked files: `notify` for speed, SQLite's
//! `data_version` for truth.

use std::{
    collections::HashSet,
    mem::{replace, take},
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use cuebook_core::{Context, Error, Result, error, phrase};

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
/// A file that is being copied over, or moved aside and back, is unreadable for a moment.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub enum Update {
    /// By now the catalog's lists and subscriptions have their new versions.
    Changed { items: HashSet<ItemId> },
    /// As `Changed`, but another file has taken the workspace's place, so anything may differ.
    Replaced,
    /// All is still served, but the user should know of this.
    Warning(Error),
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
        let (mut delay, mut rewatch) = (FASTEST_CHECK, true);
        let (mut failing_since, mut told_of_failure, mut told_of_watches) = (None, false, false);
        loop {
            match self.check(rewatch) {
                Ok(update) => {
                    update.into_iter().for_each(&on_update);
                    (failing_since, told_of_failure) = (None, false);
                }
                Err(error) => {
                    let lasted = failing_since.get_or_insert_with(Instant::now).elapsed();
                    if lasted > PATIENCE && !replace(&mut told_of_failure, true) {
                        on_update(Update::Failed(error));
                    }
                }
            }
            rewatch = failing_since.is_some();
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
                        if self.watcher.is_exhausted() && !replace(&mut told_of_watches, true) {
                            on_update(Update::Warning(out_of_watches()));
                        }
                    }
                    SLOWEST_CHECK.min(delay * 2)
                }
            };
        }
    }

    fn check(&mut self, rewatch: bool) -> Result<Option<Update>> {
        let catalog = self.catalog.clone();
        catalog.refresh()?;
        let present = catalog.reader.lock().db.check_present();
        present.context(|| phrase!("Cannot read {path}", path = catalog.path().display()))?;
        drop(catalog.links()?);
        if rewatch
            || catalog.reader.lock().backlog.feed.as_ref().is_some_and(|items| !items.is_empty())
        {
            self.watch()?;
        }
        let (items, versions, info, replaced) = {
            let mut reader = catalog.reader.lock();
            (
                reader.backlog.feed.replace(HashSet::new()).unwrap_or_default(),
                reader.versions(),
                reader.info.clone(),
                take(&mut reader.replaced),
            )
        };
        if !replaced && items.is_empty() && versions == self.versions && info == self.info {
            return Ok(None);
        }
        let rerouted = replaced || versions.resources != self.versions.resources;
        catalog.check_subscriptions(&items, rerouted);
        (self.versions, self.info) = (versions, info);
        Ok(Some(if replaced { Update::Replaced } else { Update::Changed { items } }))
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

fn out_of_watches() -> Error {
    error!(
        Failed,
        "The system has no file watches left, so changes take up to {seconds} seconds to be noticed. Close other programs, or raise the limit",
        seconds = SLOWEST_CHECK.as_secs(),
    )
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
