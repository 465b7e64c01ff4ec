//! Watches on a changing set of folders. Each is watched by itself rather than recursively, so
//! that ignored trees such as `node_modules` cost nothing.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use notify::{Config, ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

pub struct Watcher {
    /// `None` if the system has no watchers left to give.
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    complete: bool,
    exhausted: bool,
}

impl Watcher {
    /// `on_event` gets the paths that changed, or `None` if events were lost.
    pub fn new(on_event: impl Fn(Option<Vec<PathBuf>>) + Send + 'static) -> Self {
        let handler = move |event: notify::Result<notify::Event>| {
            on_event(event.ok().filter(|event| !event.need_rescan()).map(|event| event.paths));
        };
        // Access events would have each read of a file set off another.
        let watcher = RecommendedWatcher::new(
            handler,
            Config::default().with_event_kinds(EventKindMask::CORE),
        );
        let exhausted = watcher.is_err();
        Self { watcher: watcher.ok(), watched: BTreeSet::new(), complete: true, exhausted }
    }

    /// Whether the system has refused a watch for lack of them.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Whether every folder that was asked for is being watched.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Watches exactly these folders, and returns those that were not watched before.
    pub fn watch_only(&mut self, folders: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
        let Some(watcher) = &mut self.watcher else {
            self.complete = false;
            return Vec::new();
        };
        for gone in self.watched.extract_if(.., |folder| !folders.contains(folder)) {
            // The system has already dropped the watch on a folder that was deleted.
            watcher.unwatch(&gone).ok();
        }
        let new = folders.difference(&self.watched);
        let mut added = Vec::new();
        for folder in new {
            match watcher.watch(folder, RecursiveMode::NonRecursive) {
                Ok(()) => added.push(folder.clone()),
                Err(error) => self.exhausted |= matches!(error.kind, ErrorKind::MaxFilesWatch),
            }
        }
        self.watched.extend(added.iter().cloned());
        self.complete = self.watched.len() == folders.len();
        added
    }

    /// Drops the watches at and under `path`, where a folder may have been replaced by another.
    pub fn forget(&mut self, path: &Path) {
        let under =
            self.watched.range(path.to_owned()..).take_while(|folder| folder.starts_with(path));
        for folder in under.cloned().collect::<Vec<_>>() {
            self.watched.remove(&folder);
            self.watcher.iter_mut().for_each(|watcher| drop(watcher.unwatch(&folder)));
        }
    }
}
