//! The two sides of an item, in a form that can be compared and kept.

use std::collections::BTreeMap;

use cuebook_core::{Result, checks::Checks, item::Item};
use cuebook_workspace::{Filing, ItemId, Mode, Store, WorkspaceInfo};
use serde::{Deserialize, Serialize};

use crate::{
    disk::Disk,
    entry::{Entry, Released},
    merge::{parts, whole},
};

/// The workspace's own details are synced like an item, under this id.
pub const INFO: ItemId = ItemId::nil();

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum State {
    Info(WorkspaceInfo),
    Item(Box<ItemState>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ItemState {
    pub item: Item,
    pub filing: Filing,
    pub checks: Checks,
    pub release: Release,
    #[serde(default)]
    pub imported: String,
}

/// Only a held item has more than its mode.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub mode: Mode,
    pub served: Option<Item>,
    pub pins: Vec<(ItemId, Item)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OnDisk {
    pub state: State,
    pub path: String,
    /// The id that the file states. Another clone may have given it.
    pub id: Option<ItemId>,
    /// Of the file, and of those that it copies in.
    pub hashes: BTreeMap<String, String>,
    pub has_extras: bool,
}

/// Each side as it was when the two were last in step. They can differ: the workspace tidies.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub ours: Option<State>,
    pub theirs: Option<OnDisk>,
    /// It outlasts the file, so that one that comes back finds its item in the trash.
    pub path: String,
    /// The branch that was left while the item had edits that were not written out.
    pub stranded_on: Option<String>,
}

impl State {
    /// `None` if both sides changed the same part.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Option<Self> {
        Some(match (base, ours, theirs) {
            (Self::Info(base), Self::Info(ours), Self::Info(theirs)) => {
                Self::Info(parts(base, ours, theirs)?)
            }
            (Self::Item(base), Self::Item(ours), Self::Item(theirs)) => {
                Self::Item(Box::new(ItemState {
                    item: parts(&base.item, &ours.item, &theirs.item)?,
                    filing: parts(&base.filing, &ours.filing, &theirs.filing)?,
                    checks: parts(&base.checks, &ours.checks, &theirs.checks)?,
                    // Agents must not get a blend that nobody released.
                    release: whole(&base.release, &ours.release, &theirs.release)?.clone(),
                    // Nobody could settle a conflict between two hashes.
                    imported: whole(&base.imported, &ours.imported, &theirs.imported)
                        .unwrap_or(&theirs.imported)
                        .clone(),
                }))
            }
            _ => return None,
        })
    }

    /// `None` for an item that is in the trash, or gone.
    pub fn load(store: &Store, id: ItemId) -> Result<Option<Self>> {
        if id == INFO {
            return Ok(Some(Self::Info(store.info()?)));
        }
        let summary = store.find(id)?.filter(|summary| summary.trashed_at.is_none());
        summary.map(|summary| Ok(Self::of(&Entry::load(store, &summary)?))).transpose()
    }

    pub fn of(entry: &Entry) -> Self {
        let Entry { item, filing, checks, mode, pins, .. } = entry;
        let release = match *mode {
            Mode::Held => {
                Release { mode: Mode::Held, served: entry.served().cloned(), pins: pins.clone() }
            }
            mode => Release { mode, ..Release::default() },
        };
        let (item, filing, checks) = (item.clone(), filing.clone(), checks.clone());
        Self::Item(Box::new(ItemState {
            item,
            filing,
            checks,
            release,
            imported: entry.imported.clone(),
        }))
    }

    pub fn item(&self) -> Option<&ItemState> {
        match self {
            Self::Item(state) => Some(state),
            Self::Info(_) => None,
        }
    }

    /// What decides where the file goes.
    pub fn place(&self) -> Option<(&str, &str)> {
        self.item().map(|state| (&*state.filing.folder, &*state.item.name))
    }
}

impl ItemState {
    /// `last_good` is what an item that is not held serves in place of a broken draft.
    pub fn entry(&self, id: Option<ItemId>, last_good: Option<Item>) -> Entry {
        let Self { item, filing, checks, release: Release { mode, served, pins }, imported } =
            self.clone();
        let released = match if mode == Mode::Held { served } else { last_good } {
            Some(served) if served != item => Released::Earlier(Box::new(served)),
            None if mode == Mode::Held => Released::Nothing,
            _ => Released::Draft,
        };
        Entry { id, item, filing, mode, checks, released, pins, imported }
    }
}

impl OnDisk {
    pub fn is_unchanged(&self, disk: Disk) -> bool {
        self.hashes.iter().all(|(path, hash)| disk.hash(path).as_ref() == Some(hash))
    }
}

impl Agreement {
    pub fn their_state(&self) -> Option<&State> {
        self.theirs.as_ref().map(|file| &file.state)
    }
}
