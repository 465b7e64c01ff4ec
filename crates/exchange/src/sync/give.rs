//! Writing the workspace's changes out to the folder.

use std::collections::{BTreeMap, HashSet};

use cuebook_core::{
    Result, bail, content_hash,
    item::{SkillFile, StoredFile},
};
use cuebook_workspace::{ItemId, Store};

use super::{
    state::{Agreement, OnDisk, State},
    survey::Case,
};
use crate::{
    disk::Disk,
    folder::{Names, Writer, info_text},
};

/// Where the format puts stored files. One that is elsewhere is its author's, and is never removed.
const FILES: &str = "files/";

pub struct Giver<'a> {
    pub store: &'a Store<'a>,
    pub tie: ItemId,
    pub disk: Disk<'a>,
    pub names: &'a mut Names,
    /// The files of the items written so far, which no agreement records yet.
    pub in_use: HashSet<String>,
}

impl Giver<'_> {
    /// Returns the new agreement, or `None` if either side has moved on since the survey.
    pub fn give(&mut self, case: &Case) -> Result<Option<Agreement>> {
        let (disk, old) = (self.disk, case.theirs.as_ref());
        if State::load(self.store, case.id)? != case.ours
            || old.is_some_and(|f| !f.is_unchanged(disk))
        {
            return Ok(None);
        }
        let (mut path, mut theirs) = (case.path(), None);
        if let Some(state) = &case.ours {
            path = self.place(case, state);
            let id = old.and_then(|file| file.id).unwrap_or(case.id);
            let (text, mut hashes) = self.text(case, state, id, &path)?;
            for (path, file) in beside(disk, state, &path) {
                if disk.hash(&path) == Some(file.hash()) {
                    continue;
                }
                if disk.has(&path) && old.is_none_or(|old| !old.hashes.contains_key(&path)) {
                    bail!(Conflict, "Another file is in the way of {path}", path);
                }
                match file.text() {
                    Some(text) => disk.write(&path, text.as_bytes())?,
                    None => disk.write(&path, &self.store.file(&file.hash())?)?,
                }
            }
            for (path, hash) in &hashes {
                if disk.hash(path).as_ref() != Some(hash) {
                    disk.write(path, &self.store.file(hash)?)?;
                }
            }
            // Moved first and written after, so that a kill never leaves two files for one item.
            if let Some(old) = old.filter(|old| old.path != path) {
                disk.rename(&old.path, &path)?;
            }
            disk.write(&path, text.as_bytes())?;
            hashes.insert(path.clone(), content_hash(text.as_bytes()));
            let (state, id) = (state.clone(), state.item().map(|_| id));
            theirs = Some(OnDisk { state, path: path.clone(), id, hashes, has_extras: false });
        } else if let Some(old) = old {
            disk.remove(&old.path)?;
        }
        let was_beside = old.map(|old| beside(disk, &old.state, &old.path)).unwrap_or_default();
        for used in old.iter().flat_map(|old| old.hashes.keys()) {
            let is_used = theirs.as_ref().is_some_and(|file| file.hashes.contains_key(used));
            if !is_used
                && (used.starts_with(FILES) || was_beside.contains_key(used))
                && self.is_own(case, used)
            {
                disk.remove(used)?;
            }
        }
        self.in_use.extend(theirs.iter().flat_map(|file| file.hashes.keys().cloned()));
        Ok(Some(Agreement { ours: case.ours.clone(), theirs, path, stranded_on: None }))
    }

    /// A file stays where its author put it, until the item is renamed or filed elsewhere.
    fn place(&mut self, case: &Case, state: &State) -> String {
        let Some(ours) = state.item() else { return case.path() };
        let wanted = |names: &mut Names| names.for_item(&ours.item, &ours.filing.folder);
        if let Some(old) = &case.theirs
            && (old.state.place() == state.place()
                || wanted(&mut Names::default()).to_lowercase() == old.path.to_lowercase())
        {
            return old.path.clone();
        }
        loop {
            let path = wanted(self.names);
            if !self.disk.has(&path) {
                return path;
            }
        }
    }

    /// With the hashes of the stored files that it names, by path.
    fn text(
        &mut self,
        case: &Case,
        state: &State,
        id: ItemId,
        path: &str,
    ) -> Result<(String, BTreeMap<String, String>)> {
        let files = beside(self.disk, state, path).into_iter();
        let mut hashes: BTreeMap<_, _> = files.map(|(path, file)| (path, file.hash())).collect();
        let ours = match state {
            State::Info(info) => return Ok((info_text(info), hashes)),
            State::Item(ours) => ours,
        };
        let served = self.store.summary(case.id)?.served;
        let mut entry = ours.entry(Some(id), served.map(|id| self.store.content(id)).transpose()?);
        for (pinned, _) in &mut entry.pins {
            let agreed: Option<Agreement> = self.store.agreement(self.tie, *pinned)?;
            *pinned = agreed.and_then(|agreed| agreed.theirs?.id).unwrap_or(*pinned);
        }
        let root = self.disk.0;
        let mut place_file = |file: &StoredFile| {
            let path = self.place_file(case, file, &hashes);
            hashes.insert(path.clone(), file.hash.clone());
            path
        };
        let text = Writer { root, path, place_file: &mut place_file }.entry(&entry);
        Ok((text, hashes))
    }

    /// Where these bytes already are, else over the version that they replace, else a new path.
    fn place_file(
        &mut self,
        case: &Case,
        file: &StoredFile,
        placed: &BTreeMap<String, String>,
    ) -> String {
        let old =
            case.theirs.iter().flat_map(|old| old.hashes.iter().filter(|(p, _)| **p != old.path));
        let old: Vec<_> =
            old.filter(|(path, _)| std::path::Path::new(path).is_relative()).collect();
        let is_free = |path: &String| placed.get(path).is_none_or(|hash| *hash == file.hash);
        let same =
            placed.iter().chain(old.clone()).find(|(p, hash)| **hash == file.hash && is_free(p));
        let replaced = || {
            old.iter().copied().find(|(path, _)| {
                path.rsplit('/').next() == Some(&file.name)
                    && is_free(path)
                    && self.is_own(case, path)
            })
        };
        if let Some((path, _)) = same.or_else(replaced) {
            return path.clone();
        }
        let disk = self.disk;
        self.names.for_file(&file.name, |path| {
            !disk.has(path) || disk.hash(path).as_ref() == Some(&file.hash)
        })
    }

    /// No other item copies this file in, or links to it.
    fn is_own(&self, case: &Case, path: &str) -> bool {
        !self.in_use.contains(path)
            && self.store.others_mention(self.tie, case.id, path).is_ok_and(|is_shared| !is_shared)
    }
}

/// The files in the item's own directory, if it has one.
pub fn beside<'s>(disk: Disk, state: &'s State, path: &str) -> BTreeMap<String, &'s SkillFile> {
    let writer = Writer { root: disk.0, path, place_file: &mut |_: &StoredFile| String::new() };
    state.item().into_iter().flat_map(|state| writer.files_beside(&state.item)).collect()
}
