//! An item with all that travels with it, apart from any file format.

use std::{fmt, path::PathBuf};

use cuebook_core::{Phrase, Result, checks::Checks, content_hash, item::Item};
use cuebook_workspace::{Filing, ItemId, ItemSummary, Mode, Store};
use serde::Serialize;

use crate::imported;

pub struct Entry {
    pub id: Option<ItemId>,
    pub item: Item,
    pub filing: Filing,
    pub mode: Mode,
    pub checks: Checks,
    pub released: Released,
    /// For a held item: the states of other items that it is served with, where those moved on.
    pub pins: Vec<(ItemId, Item)>,
    /// See [`imported`].
    pub imported: String,
}

/// The held revision, or else the last good one.
pub enum Released {
    Draft,
    Earlier(Box<Item>),
    Nothing,
}

/// An entry as it was read from somewhere.
pub struct Incoming {
    pub path: String,
    pub entry: Entry,
    /// Where the bytes of its stored files are.
    pub files: Vec<PathBuf>,
    /// Links that importing it approves.
    pub links: Vec<PathBuf>,
    pub notes: Vec<Phrase>,
}

/// A hash of an entry, in parts that can change without each other.
#[derive(PartialEq)]
pub struct Fingerprint {
    pub content: String,
    pub filing: String,
    pub mode: String,
    pub release: String,
    pub checks: String,
}

impl Entry {
    pub fn load(store: &Store, summary: &ItemSummary) -> Result<Self> {
        let item = store.content(summary.draft)?;
        let released = match summary.served {
            None => Released::Nothing,
            Some(served) if served == summary.draft => Released::Draft,
            Some(served) => match store.content(served)? {
                served if served == item => Released::Draft,
                served => Released::Earlier(Box::new(served)),
            },
        };
        let mut pins = Vec::new();
        for (pinned, served) in store.outdated_pins(summary.id)? {
            let (id, pinned) = (store.item_of(pinned)?, store.content(pinned)?);
            if pinned != store.content(served)? {
                pins.push((id, pinned));
            }
        }
        pins.sort_by(|(a, one), (b, other)| (&one.name, a).cmp(&(&other.name, b)));
        let (filing, mode) = (summary.filing.clone(), summary.mode);
        let (checks, imported) = (store.checks(summary.id)?, imported::load(store, summary.id)?);
        Ok(Self { id: Some(summary.id), item, checks, filing, mode, released, pins, imported })
    }

    pub fn served(&self) -> Option<&Item> {
        match &self.released {
            Released::Draft => Some(&self.item),
            Released::Earlier(item) => Some(item),
            Released::Nothing => None,
        }
    }

    pub fn has_stored_file(&self, hash: &str) -> bool {
        let pinned = self.pins.iter().map(|(_, item)| item);
        let items = pinned.chain([&self.item]).chain(self.served());
        items.flat_map(Item::files).any(|file| file.hash == hash)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let pins: Vec<_> = self.pins.iter().map(|(_, item)| item).collect();
        Fingerprint {
            content: hash(&self.item),
            filing: hash(&self.filing),
            mode: hash(&self.mode),
            checks: hash(&self.checks),
            release: hash(&(self.mode == Mode::Held).then_some((self.served(), pins))),
        }
    }
}

impl Fingerprint {
    /// The state in which the item and `source` last agreed.
    pub fn agreed(store: &Store, id: ItemId, source: &str) -> Result<Option<Self>> {
        Ok(store.origin(id, source)?.and_then(|text| {
            let parts: Vec<String> = text.split(' ').map(Into::into).collect();
            let [content, filing, mode, release, checks] = parts.try_into().ok()?;
            Some(Self { content, filing, mode, release, checks })
        }))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {} {}", self.content, self.filing, self.mode, self.release, self.checks)
    }
}

pub fn hash(value: &impl Serialize) -> String {
    content_hash(&serde_json::to_vec(value).expect("items are stored as JSON"))
}
