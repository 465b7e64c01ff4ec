//! Setting each item beside its file, and what the two last agreed on.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use cuebook_core::{ErrorKind, Phrase, Progress, Result, item::Item, phrase};
use cuebook_workspace::{ItemId, Store, links::Access};

use super::{
    Conflict, git,
    matching::assign_ids,
    state::{Agreement, INFO, OnDisk, State},
};
use crate::{
    Outcome,
    disk::Disk,
    entry::{Incoming, Released},
    folder::{INFO_FILE, Names, Scan, Seen},
};

pub struct Case {
    pub id: ItemId,
    pub agreed: Agreement,
    pub ours: Option<State>,
    pub theirs: Option<OnDisk>,
    /// What the file says to serve while its draft is broken.
    pub last_good: Option<Item>,
    /// What the file links to, and may.
    pub links: Vec<PathBuf>,
    /// Its file is broken or has conflict markers, so neither side may change.
    pub is_blocked: bool,
}

#[derive(Default)]
pub struct Survey {
    pub cases: Vec<Case>,
    /// Files that cannot be taken as they are.
    pub faults: Vec<Conflict>,
    /// With every path in use reserved.
    pub names: Names,
    pub change: i64,
}

impl Case {
    pub fn load(store: &Store, id: ItemId, agreed: Agreement) -> Result<Self> {
        // A new item gets a file once it has a name to call it by.
        let is_unnamed = |state: &State| state.place().is_some_and(|(_, name)| name.is_empty());
        let ours = State::load(store, id)?.filter(|s| agreed.ours.is_some() || !is_unnamed(s));
        let links = Vec::new();
        Ok(Self { id, agreed, ours, theirs: None, last_good: None, links, is_blocked: false })
    }

    pub fn their_state(&self) -> Option<&State> {
        self.theirs.as_ref().map(|file| &file.state)
    }

    /// Where its file is, or was, or would go.
    pub fn path(&self) -> String {
        match (&self.theirs, self.ours.as_ref().and_then(State::item)) {
            (Some(file), _) => file.path.clone(),
            _ if !self.agreed.path.is_empty() => self.agreed.path.clone(),
            (_, Some(ours)) => Names::default().for_item(&ours.item, &ours.filing.folder),
            _ => INFO_FILE.to_owned(),
        }
    }
}

impl Survey {
    /// `None` if the folder is gone, or has lost every file that it had.
    pub fn of(
        store: &Store,
        tie: ItemId,
        disk: Disk,
        access: &Access,
        progress: &Progress,
    ) -> Result<Option<Self>> {
        progress.begin(phrase!("Reading files"), None)?;
        let mut scan = match Scan::of(disk.0, access, progress) {
            _ if !disk.0.is_dir() => return Ok(None),
            Err(error) if error.kind == ErrorKind::Invalid => Scan::default(),
            scan => scan?,
        };
        scan.others.retain(|other| other.outcome == Outcome::Failed);
        let mut agreements: HashMap<_, Agreement> = store.agreements(tie)?.into_iter().collect();
        let had_files = agreements.values().any(|agreed| agreed.theirs.is_some());
        if had_files && scan.seen.is_empty() && scan.others.is_empty() {
            return Ok(None);
        }

        let items = store.items()?;
        let ids = assign_ids(&mut scan.entries, &items, &agreements);
        let local: HashMap<_, _> = scan
            .entries
            .iter()
            .zip(&ids)
            .filter_map(|(new, id)| Some((new.entry.id?, *id)))
            .collect();
        let all = items.iter().map(|item| &item.id).chain(agreements.keys()).chain(&ids);
        let all: BTreeSet<_> = all.copied().chain([INFO]).collect();
        let mut files: HashMap<_, _> = ids.into_iter().zip(scan.entries).collect();

        let mut survey = Self { change: store.last_change()?, ..Self::default() };
        scan.seen.keys().for_each(|path| survey.names.reserve(path));
        let mut faults = BTreeMap::new();
        for failed in scan.others {
            // A symlink that leads outside is not read, even to look for markers.
            let is_marked =
                !disk.0.join(&failed.path).is_symlink() && has_markers(disk, &failed.path);
            faults.insert(failed.path, failed.notes.into_iter().next().filter(|_| !is_marked));
        }
        progress.begin(phrase!("Comparing"), Some(all.len()))?;
        for id in all {
            progress.advance()?;
            let mut case = Case::load(store, id, agreements.remove(&id).unwrap_or_default())?;
            if let Some(mut new) = files.remove(&id) {
                new.entry.pins.iter_mut().for_each(|(id, _)| *id = *local.get(id).unwrap_or(id));
                let seen = &scan.seen[&new.path];
                add_file(&mut case, new, seen, disk);
            } else if let (Some((path, info)), Some(State::Info(ours))) = (&scan.info, &case.ours) {
                let mut info = info.clone();
                if info.name.trim().is_empty() {
                    info.name.clone_from(&ours.name);
                }
                case.theirs = Some(on_disk(State::Info(info), path, &scan.seen[path]));
            }
            let marked = marked_files(&case, disk);
            let left_out = left_out_files(&case, disk);
            case.is_blocked = !marked.is_empty()
                || !left_out.is_empty()
                || case.theirs.is_none() && is_under(&faults, &case.path());
            faults.extend(marked.into_iter().map(|path| (path, None)));
            let why = || {
                phrase!(
                    "Git ignores this file of a skill, or it leads out of the folder, so it cannot be shared"
                )
            };
            faults.extend(left_out.into_iter().map(|path| (path, Some(why()))));
            survey.cases.push(case);
        }
        survey.faults.extend(faults.into_iter().map(|(path, reason)| Conflict {
            path,
            has_sides: reason.is_none(),
            reason: reason.unwrap_or_else(|| phrase!("Git left conflict markers in it")),
        }));
        Ok(Some(survey))
    }
}

fn add_file(case: &mut Case, new: Incoming, seen: &Seen, disk: Disk) {
    let mut file = OnDisk { id: new.entry.id, ..on_disk(State::of(&new.entry), &new.path, seen) };
    let sources = new.files.iter().map(|source| disk.path_of(source));
    file.hashes.extend(sources.filter_map(|path| disk.hash(&path).map(|hash| (path, hash))));
    (case.theirs, case.links) = (Some(file), new.links);
    if let Released::Earlier(item) = new.entry.released {
        case.last_good = Some(*item);
    }
}

fn on_disk(state: State, path: &str, seen: &Seen) -> OnDisk {
    let hashes = BTreeMap::from([(path.to_owned(), seen.hash.clone())]);
    OnDisk { state, path: path.to_owned(), id: None, hashes, has_extras: seen.has_extras }
}

/// Markers in a body parse as text, so each file that is new or changed is searched for them.
fn marked_files(case: &Case, disk: Disk) -> Vec<String> {
    let known = |path: &str| case.agreed.theirs.as_ref()?.hashes.get(path);
    let hashes = case.theirs.iter().flat_map(|file| &file.hashes);
    let marked = hashes.filter(|(path, hash)| known(path) != Some(hash) && has_markers(disk, path));
    marked.map(|(path, _)| path.clone()).collect()
}

/// Files of a skill that were synced and still exist, but were not read. They are not deleted.
fn left_out_files(case: &Case, disk: Disk) -> Vec<String> {
    let (Some(before), Some(now)) = (&case.agreed.theirs, &case.theirs) else { return Vec::new() };
    let is_skill = now.state.item().is_some_and(|state| state.item.skill().is_some());
    let Some((folder, _)) = now.path.rsplit_once('/').filter(|_| is_skill) else {
        return Vec::new();
    };
    let unread = before.hashes.keys().filter(|path| !now.hashes.contains_key(*path));
    let is_there =
        |path: &&String| Path::new(path).starts_with(folder) && disk.0.join(path).is_file();
    unread.filter(is_there).cloned().collect()
}

fn has_markers(disk: Disk, path: &str) -> bool {
    disk.text(path).is_some_and(|text| git::sides(&text, false).is_some())
}

/// A directory that cannot be read hides the files in it; it has not lost them.
fn is_under(faults: &BTreeMap<String, Option<Phrase>>, path: &str) -> bool {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.into_iter().any(|end| faults.contains_key(&path[..end]))
}
