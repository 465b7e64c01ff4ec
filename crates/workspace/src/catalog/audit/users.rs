//! Which items asked for which snippets and addresses, whether or not those exist.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::ItemId;

/// A key is a canonical URI, the fixed start of a template, or a [`snippet_key`].
#[derive(Default)]
pub struct Users(BTreeMap<String, HashSet<ItemId>>);

/// No other key starts with it, or is its start.
pub fn snippet_key(name: &str) -> String {
    format!("\0{name}\0")
}

impl Users {
    pub fn add(&mut self, id: ItemId, keys: &BTreeSet<String>) {
        for key in keys {
            self.0.entry(key.clone()).or_default().insert(id);
        }
    }

    pub fn remove(&mut self, id: ItemId, keys: &BTreeSet<String>) {
        for key in keys {
            if self.0.get_mut(key).is_some_and(|users| users.remove(&id) && users.is_empty()) {
                self.0.remove(key);
            }
        }
    }

    /// Those whose key starts with this one, or the other way round.
    pub fn of(&self, key: &str) -> Vec<ItemId> {
        let longer = self.0.range(key.to_owned()..).take_while(|(other, _)| other.starts_with(key));
        let shorter = key.char_indices().filter_map(|(end, _)| self.0.get(&key[..end]));
        longer.map(|(_, users)| users).chain(shorter).flatten().copied().collect()
    }
}
