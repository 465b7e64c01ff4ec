//! Changing the folder without harm to anything that the workspace does not hold.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    io::Write,
    path::Path,
};

use cuebook_core::{Context, Result, bail, limits, phrase};
use cuebook_workspace::{Store, content_hash, links::read_file};
use tempfile::TempPath;

use super::plan::Plan;
use crate::ledger::{Ledger, Record};

/// How many of the files in the way an error names.
const NAMED: usize = 5;

pub struct Disk<'a> {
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

impl<'a> Disk<'a> {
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
    pub fn carry_out(&self, store: &Store, plan: &Plan) -> Result<BTreeMap<String, Record>> {
        let (mut writes, mut removals, mut in_the_way) = (Vec::new(), Vec::new(), Vec::new());
        let mut records = BTreeMap::new();
        for (path, planned) in &plan.files {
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
                    state if self.may_replace(path, &state) => removals.push(self.root.join(path)),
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

        // Everything is written aside first, so that a full disk leaves the folder as it was.
        let mut staged = Vec::new();
        for (path, planned) in writes {
            let bytes = match &planned.text {
                Some(text) => text.clone().into_bytes(),
                None => store.file(&planned.hash)?,
            };
            let target = self.root.join(path);
            staged.push((stage(&target, &bytes).context(|| phrase!("{path}", path))?, target));
        }
        removals.iter().try_for_each(fs::remove_file)?;
        for (file, target) in staged {
            file.persist(target)?;
        }
        for removed in &removals {
            let mut above = removed.ancestors().skip(1).take_while(|path| *path != self.root);
            // Only an empty directory can be removed, so the first that fails ends the climb.
            above.try_for_each(fs::remove_dir).ok();
        }
        Ok(records)
    }

    fn may_replace(&self, path: &str, state: &State) -> bool {
        matches!(state, State::File(hash) if self.replaceable.contains(&(path.to_lowercase(), hash.clone())))
    }

    pub fn state(&self, path: &str) -> State {
        let file = self.root.join(path);
        if file.ancestors().take_while(|path| *path != self.root).any(Path::is_symlink) {
            return State::Obstacle;
        }
        match file.try_exists() {
            Ok(false) => State::Missing,
            _ => {
                read_file(&file).map_or(State::Obstacle, |bytes| State::File(content_hash(&bytes)))
            }
        }
    }
}

fn stage(target: &Path, bytes: &[u8]) -> Result<TempPath> {
    let directory = target.parent().expect("it is inside the folder");
    fs::create_dir_all(directory)?;
    // Opened plainly, it gets the permissions of any new file instead of private ones.
    let mut file =
        tempfile::Builder::new().make_in(directory, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Ok(old) = fs::metadata(target) {
        file.as_file().set_permissions(old.permissions())?;
    } else if bytes.starts_with(b"#!") {
        make_executable(file.as_file())?;
    }
    Ok(file.into_temp_path())
}

/// A skill's instructions may run its scripts by name.
#[cfg(unix)]
pub fn make_executable(file: &fs::File) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = file.metadata()?.permissions().mode();
    Ok(file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))?)
}

#[cfg(not(unix))]
pub fn make_executable(_: &fs::File) -> Result<()> {
    Ok(())
}
