//! Finding descriptions that read the same, without comparing pairs.
//!
//! Two are twins if they have the same significant words, or if a long one only adds a word to the
//! other. Each is filed under the hash of its words, and of its words less each one in turn, so
//! that finding a twin takes a lookup per word.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use crate::{item::Kind, words};

/// In a shorter description, one more word is a real difference.
const LONG: usize = 8;

#[derive(Default)]
pub struct Twins<K> {
    places: HashMap<K, Vec<Place>>,
    filed: HashMap<Place, BTreeSet<K>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Whole(u64),
    LessOne(u64),
}

impl Place {
    /// Where the twins of something filed here are.
    fn matches(self) -> Vec<Self> {
        match self {
            Place::Whole(hash) => vec![self, Place::LessOne(hash)],
            Place::LessOne(hash) => vec![Place::Whole(hash)],
        }
    }
}

impl<K: Copy + Ord + Hash> Twins<K> {
    /// Files a description, or with `None` forgets one. Returns the keys that may have gained
    /// their first twin or lost their last.
    pub fn set(&mut self, key: K, description: Option<(Kind, &str)>) -> Vec<K> {
        let new = description.map_or_else(Vec::new, |(kind, text)| places(kind, text));
        let old = self.places.insert(key, new.clone()).unwrap_or_default();
        if old == new {
            return Vec::new();
        }
        for place in &old {
            if self.filed.get_mut(place).is_some_and(|keys| keys.remove(&key) && keys.is_empty()) {
                self.filed.remove(place);
            }
        }
        for place in &new {
            self.filed.entry(*place).or_default().insert(key);
        }
        // In a crowd, one more or less changes nothing for the others.
        let few = |place: &&Place| self.filed.get(place).is_none_or(|keys| keys.len() <= 2);
        self.near(old.iter().chain(&new).filter(few)).collect()
    }

    pub fn of(&self, key: K) -> Option<K> {
        self.near(self.places.get(&key)?.iter()).find(|other| *other != key)
    }

    fn near<'a>(&self, places: impl Iterator<Item = &'a Place>) -> impl Iterator<Item = K> {
        let matches = places.flat_map(|place| place.matches());
        matches.filter_map(|place| self.filed.get(&place)).flatten().copied()
    }
}

fn places(kind: Kind, description: &str) -> Vec<Place> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let words = words::significant(description);
    let hashes: Vec<u64> = words.iter().map(|word| hasher.hash_one((kind, word))).collect();
    let Some(whole) = hashes.iter().copied().reduce(|a, b| a ^ b) else { return Vec::new() };
    let less_one =
        hashes.iter().filter(|_| hashes.len() >= LONG).map(|h| Place::LessOne(whole ^ h));
    std::iter::once(Place::Whole(whole)).chain(less_one).collect()
}
