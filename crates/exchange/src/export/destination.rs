//! Changing the folder without harm to anything that the workspace does not hold.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    fs,
    path::Path,
};

use cuebook_core::{Progress, Result, bail, limits, phrase};
use cuebook_workspace::Store;
use tempfile::TempPath;

use super::plan::{Plan, Planned};
use crate::{
    disk::Disk,
    ledger::{Ledger, Record},
};

/// How many of the files in the way an error names.
const NAMED: usize = 5;

pub struct Destination<'a> {
    pub root: &'a Path,
    pub ledger: &'a Ledger,
    /// Paths in lower case, since a file system may ignore case, with the hashes they may have.
    replaceable: HashSet<(String, String)>,
}

#[derive(PartialEq)]
pub enum State {
    Missing,
    File(String),
    /// A symlink, a directory or an unreadable file, or something behind one.
    Obstacle,
}

impl<'a> Destination<'a> {
    pub fn new(root: &'a Path, ledger: &'a Ledger) -> Self {
        let records = ledger.files.iter().filter(|(_, record)| !record.has_extras);
        let replaceable = records.map(|(path, r)| (path.to_lowercase(), r.hash.clone())).collect();
        Self { root, ledger, replaceable }
    }

    pub fn is_as_recorded(&self, path: &str) -> bool {
        let record = self.ledger.files.get(path);
        record.is_some_and(|record| self.state(path) == State::File(record.hash.clone()))
    }

    /// Whether a stored file can go here rather than under another name. A file of ours that was
    /// edited is not stepped around: the export has to stop for it.
    pub fn is_free_for(&self, path: &str, hash: &str) -> bool {
        self.ledger.files.contains_key(path)
            || !matches!(self.state(path), State::File(found) if found != hash)
    }

    /// Returns the records of the files that the folder then holds.
    pub fn carry_out(
        &self,
        store: &Store,
        plan: &Plan,
        progress: &Progress,
    ) -> Result<BTreeMap<String, Record>> {
        let (mut writes, mut removals, mut in_the_way) = (Vec::new(), Vec::new(), Vec::new());
        let mut records = BTreeMap::new();
        progress.begin(phrase!("Comparing"), Some(plan.files.len()))?;
        for (path, planned) in &plan.files {
            progress.advance()?;
            if planned.text.as_ref().is_some_and(|text| text.len() > limits::FILE_BYTES) {
                let limit = limits::FILE_BYTES / limits::MB;
                bail!(Invalid, "{path} would be over the limit of {limit} MB", path, limit);
            }
            match self.state(path) {
                State::File(hash) if hash == planned.hash => {
                    // Somebody else's copy of a stored file is used, and stays theirs.
                    if planned.text.is_none() && !self.ledger.files.contains_key(path) {
                        continue;
                    }
                }
                state if state == State::Missing || self.may_replace(path, &state) => {
                    writes.push((path, planned));
                }
                _ => in_the_way.push(&**path),
            }
            records
                .insert(path.clone(), Record { hash: planned.hash.clone(), ..Record::default() });
        }
        for (path, record) in &self.ledger.files {
            if plan.kept.contains(path) {
                records.insert(path.clone(), record.clone());
            } else if !plan.files.contains_key(path) {
                match self.state(path) {
                    State::Missing => {}
                    state if self.may_replace(path, &state) => removals.push(path),
                    _ => in_the_way.push(path),
                }
            }
        }
        if !in_the_way.is_empty() {
            let more = if in_the_way.len() > NAMED { ", …" } else { "" };
            in_the_way.truncate(NAMED);
            bail!(
                Conflict,
                "Nothing was written, because this would replace what was written or edited by hand, or follow a symlink: {paths}. Import the folder first, move these away, or choose an empty folder",
                paths = in_the_way.join(", ") + more,
            );
        }

        // Everything is written aside first, so that a cancel or a full disk changes nothing.
        let above = writes.iter().flat_map(|(path, _)| Path::new(path).ancestors().skip(1));
        let directories = BTreeSet::from_iter(above).into_iter().map(|path| self.root.join(path));
        let new_directories = Vec::from_iter(directories.filter(|path| !path.exists()));
        let staged = self.stage(store, &writes, progress).inspect_err(|_| {
            new_directories.iter().rev().for_each(|path| drop(fs::remove_dir(path)));
        })?;
        removals.into_iter().try_for_each(|path| Disk(self.root).remove(path))?;
        for (file, (path, _)) in staged.into_iter().zip(writes) {
            file.persist(self.root.join(path))?;
        }
        Ok(records)
    }

    fn stage(
        &self,
        store: &Store,
        writes: &[(&String, &Planned)],
        progress: &Progress,
    ) -> Result<Vec<TempPath>> {
        progress.begin(phrase!("Writing files"), Some(writes.len()))?;
        fs::create_dir_all(self.root)?;
        let (disk, mut staged) = (Disk(self.root), Vec::new());
        for (path, planned) in writes {
            staged.push(match &planned.text {
                Some(text) => disk.stage(path, text.as_bytes())?,
                None => disk.stage(path, &store.file(&planned.hash)?)?,
            });
            progress.advance()?;
        }
        progress.begin(phrase!("Finishing"), None)?;
        Ok(staged)
    }

    fn may_replace(&self, path: &str, state: &State) -> bool {
        matches!(state, State::File(hash) if self.replaceable.contains(&(path.to_lowercase(), hash.clone())))
    }

    pub fn state(&self, path: &str) -> State {
        let disk = Disk(self.root);
        match self.root.join(path).try_exists() {
            _ if disk.is_behind_symlink(path) => State::Obstacle,
            Ok(false) => State::Missing,
            _ => disk.hash(path).map_or(State::Obstacle, State::File),
        }
    }
}
