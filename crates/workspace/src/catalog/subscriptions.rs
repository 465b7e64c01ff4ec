//! Telling exactly when what a URI reads as has changed: by reading it again and comparing.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    sync::{
        Arc, Weak,
        atomic::{AtomicU64, Ordering},
    },
};

use cuebook_core::render::{Data, Options};
use jiff::Timestamp;
use parking_lot::Mutex;

use super::{Catalog, library::Shelf};
use crate::ItemId;

/// Shared by all of a URI's subscribers, and followed for as long as one of them holds it.
pub struct Subscription {
    version: AtomicU64,
    item: Option<ItemId>,
    /// A lock of its own, so that a slow read holds up no subscriber of another URI.
    last: Mutex<Option<Reading>>,
}

#[derive(Default)]
pub struct Subscriptions(HashMap<String, Weak<Subscription>>);

struct Reading {
    /// `None` if the read failed.
    digest: Option<u64>,
    sources: HashSet<ItemId>,
}

impl Subscription {
    /// Rises whenever the content changes, appears or disappears.
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Acquire)
    }

    /// The item that answered when the first subscriber came.
    pub fn item(&self) -> Option<ItemId> {
        self.item
    }
}

impl Catalog {
    /// Nothing has to be at `uri` yet.
    pub fn subscribe(&self, uri: &str) -> Arc<Subscription> {
        let subscription = self.shared_subscription(uri);
        subscription.last.lock().get_or_insert_with(|| self.take_reading(uri));
        subscription
    }

    fn shared_subscription(&self, uri: &str) -> Arc<Subscription> {
        let Subscriptions(all) = &mut *self.subscriptions.lock();
        if let Some(shared) = all.get(uri).and_then(Weak::upgrade) {
            return shared;
        }
        // Sweeping only when the map would grow keeps subscribing cheap.
        if all.len() == all.capacity() {
            all.retain(|_, subscription| subscription.strong_count() > 0);
        }
        let item = self.reader().and_then(|mut reader| reader.route(uri)).ok();
        let item = item.and_then(|matching| Some(matching.first()?.id));
        let subscription =
            Arc::new(Subscription { version: AtomicU64::new(0), item, last: Mutex::default() });
        all.insert(uri.to_owned(), Arc::downgrade(&subscription));
        subscription
    }

    /// `rerouted` means that any URI may now lead to another item.
    pub(super) fn check_subscriptions(&self, changed: &HashSet<ItemId>, rerouted: bool) {
        let mut held = Vec::new();
        self.subscriptions.lock().0.retain(|uri, subscription| {
            subscription.upgrade().map(|shared| held.push((uri.clone(), shared))).is_some()
        });
        for (uri, subscription) in held {
            let Some(last) = &mut *subscription.last.lock() else { continue };
            if rerouted || last.digest.is_none() || !last.sources.is_disjoint(changed) {
                let reading = self.take_reading(&uri);
                if reading.digest != last.digest {
                    subscription.version.fetch_add(1, Ordering::Release);
                }
                *last = reading;
            }
        }
    }

    fn take_reading(&self, uri: &str) -> Reading {
        let shelf = Shelf::new(self, None);
        // With the clock stopped, the passing of time is no change.
        let digest =
            shelf.read_from(uri, Options::at(Timestamp::UNIX_EPOCH)).ok().map(|(_, contents)| {
                let mut hasher = DefaultHasher::new();
                for part in contents {
                    let (Data::Text { text, .. } | Data::Blob { base64: text }) = part.data;
                    (part.uri, part.mime_type, text).hash(&mut hasher);
                }
                hasher.finish()
            });
        Reading { digest, sources: shelf.sources() }
    }
}
