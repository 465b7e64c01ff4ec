//! Served revisions, compiled, and the cache that holds those lately asked for.

use std::{
    collections::{HashSet, VecDeque},
    sync::{Arc, Weak},
};

use cuebook_core::{item::Kind, limits::MB, render::Renderer};
use jiff::Timestamp;
use quick_cache::{Weighter, unsync::Cache};

use crate::{ItemId, RevisionId};

/// About 10,000 prompts of a kilobyte. Only those that were fetched take room.
const CACHE_BYTES: u64 = 32 * MB as u64;
/// Only this many keep their templates compiled, which takes several times the room of the item.
const KEPT_COMPILED: usize = 128;

pub struct Served {
    pub id: ItemId,
    pub number: u32,
    pub renderer: Renderer,
    pub(super) saved_at: Timestamp,
    /// The items whose change outdates this: itself, its snippets and its holder.
    pub(super) sources: Vec<ItemId>,
    /// It is held, and has pinned what it uses.
    pub(super) is_holder: bool,
    pub(super) bytes: usize,
}

#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Named(Kind, String),
    Pinned { holder: ItemId, revision: RevisionId },
}

pub struct ServedCache {
    by_key: Cache<Key, Arc<Served>, BySize>,
    /// Those whose templates are compiled, the oldest first.
    compiled: VecDeque<Weak<Served>>,
}

#[derive(Clone)]
struct BySize;

impl Weighter<Key, Arc<Served>> for BySize {
    fn weight(&self, _: &Key, served: &Arc<Served>) -> u64 {
        (2 * served.bytes + size_of::<Served>()) as u64
    }
}

impl ServedCache {
    pub fn new() -> Self {
        Self { by_key: Cache::with_weighter(CACHE_BYTES, BySize), compiled: VecDeque::new() }
    }

    pub fn get(&mut self, key: &Key) -> Option<Arc<Served>> {
        let served = self.by_key.get(key)?.clone();
        if served.renderer.is_shed() {
            self.make_room_to_compile(&served);
        }
        Some(served)
    }

    pub fn insert(&mut self, key: Key, served: &Arc<Served>) {
        self.by_key.insert(key, served.clone());
        self.make_room_to_compile(served);
    }

    pub fn forget_users_of(&mut self, changed: &HashSet<ItemId>) {
        self.by_key.retain(|_, served| !served.sources.iter().any(|id| changed.contains(id)));
    }

    fn make_room_to_compile(&mut self, served: &Arc<Served>) {
        self.compiled.push_back(Arc::downgrade(served));
        if self.compiled.len() > KEPT_COMPILED
            && let Some(oldest) = self.compiled.pop_front().and_then(|oldest| oldest.upgrade())
        {
            oldest.renderer.shed();
        }
    }
}
