//! Recording from a server. A request only appends to memory; a thread does the writing.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    fs::{self, File},
    path::Path,
    sync::Arc,
    thread,
    time::Duration,
};

use cuebook_core::Result;
use parking_lot::{Condvar, Mutex};
use rusqlite::{Connection, TransactionBehavior};

use super::{Client, Event, FILE, FORMAT, lock_path};
use crate::{
    Home, ItemId,
    database::{Json, Query},
};

const KEPT_EVENTS: i64 = 5000;
/// Of a burst, only this many are written; each item's last fetch always is.
const EVENTS_PER_WRITE: usize = 200;
const WRITE_INTERVAL: Duration = Duration::from_millis(250);
/// The next write waits this much longer for each item in the last, so the log stays a small
/// share of the work however many items are being fetched.
const PAUSE_PER_FETCH: Duration = Duration::from_micros(200);

/// Dropping it writes what is left.
pub struct Recorder {
    shared: Arc<Shared>,
    writer: Option<thread::JoinHandle<()>>,
}

/// Shows a client as connected until dropped.
pub struct Presence {
    shared: Arc<Shared>,
    key: u64,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    has_work: Condvar,
    closing: Condvar,
}

#[derive(Default)]
struct State {
    events: VecDeque<Event>,
    fetches: HashMap<ItemId, Event>,
    clients: BTreeMap<u64, Client>,
    next_key: u64,
    dirty: bool,
    closed: bool,
}

struct Writer {
    home: Home,
    workspace: String,
    process: String,
    open: Option<(Connection, File)>,
}

impl Recorder {
    pub fn start(home: &Home, workspace: &Path) -> Self {
        let shared = Arc::<Shared>::default();
        let (workspace, process) =
            (workspace.to_string_lossy().into_owned(), uuid::Uuid::new_v4().to_string());
        let (writer, for_writer) =
            (Writer { home: home.clone(), workspace, process, open: None }, shared.clone());
        Self { shared, writer: Some(thread::spawn(move || writer.run(&for_writer))) }
    }

    pub fn record(&self, event: Event) {
        self.shared.change(|state| {
            if let Some(item) =
                event.item.filter(|_| event.revision.is_some() && event.error.is_none())
            {
                state.fetches.insert(item, event.clone());
            }
            if state.events.len() == EVENTS_PER_WRITE {
                state.events.pop_front();
            }
            state.events.push_back(event);
        });
    }

    pub fn connect(&self, client: Client) -> Presence {
        self.shared.change(|state| {
            state.next_key += 1;
            state.clients.insert(state.next_key, client);
            Presence { shared: self.shared.clone(), key: state.next_key }
        })
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.shared.change(|state| state.closed = true);
        self.shared.closing.notify_one();
        self.writer.take().map(thread::JoinHandle::join);
    }
}

impl Presence {
    pub fn set_watching(&self, items: Vec<ItemId>) {
        self.shared
            .change(|state| state.clients.get_mut(&self.key).map(|client| client.watching = items));
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.shared.change(|state| state.clients.remove(&self.key));
    }
}

impl Shared {
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        if !std::mem::replace(&mut state.dirty, true) {
            self.has_work.notify_one();
        }
        change(&mut state)
    }
}

impl Writer {
    fn run(mut self, shared: &Shared) {
        let (mut reported, mut interval) = (false, WRITE_INTERVAL);
        loop {
            let mut state = shared.state.lock();
            shared.has_work.wait_while(&mut state, |state| !state.dirty);
            shared.closing.wait_while_for(&mut state, |state| !state.closed, interval);
            state.dirty = false;
            let (events, fetches) =
                (std::mem::take(&mut state.events), std::mem::take(&mut state.fetches));
            let (clients, closed) =
                (state.clients.values().cloned().collect::<Vec<_>>(), state.closed);
            drop(state);
            interval = WRITE_INTERVAL + PAUSE_PER_FETCH * fetches.len() as u32;

            let has_news = !events.is_empty() || !clients.is_empty() || self.open.is_some();
            // Serving goes on without a log.
            if has_news
                && let Err(error) = self.write(events, fetches, clients)
                && !std::mem::replace(&mut reported, true)
            {
                eprintln!("cuebook: activity is not being recorded: {error}");
            }
            if closed {
                return self.leave();
            }
        }
    }

    fn write(
        &mut self,
        events: VecDeque<Event>,
        fetches: HashMap<ItemId, Event>,
        clients: Vec<Client>,
    ) -> Result<()> {
        let open = self.open.take().map_or_else(|| self.arrive(), Ok)?;
        let (db, _) = self.open.insert(open);
        let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for event in events {
            db.run(
                "INSERT INTO events (workspace, event) VALUES (?, ?)",
                (&self.workspace, Json(event)),
            )?;
        }
        db.run("DELETE FROM events WHERE seq <= (SELECT max(seq) FROM events) - ?", [KEPT_EVENTS])?;
        for (item, event) in fetches {
            db.run("REPLACE INTO fetches VALUES (?, ?, ?)", (&self.workspace, item, Json(event)))?;
        }
        db.run(
            "REPLACE INTO processes VALUES (?, ?, ?)",
            (&self.process, &self.workspace, Json(clients)),
        )?;
        Ok(db.commit()?)
    }

    /// The system drops the lock however this process ends, so liveness needs no heartbeat.
    fn arrive(&self) -> Result<(Connection, File)> {
        let db = self.home.open_private(FILE, &FORMAT)?;
        db.pragma_update(None, "synchronous", "normal")?;
        super::log::forget_dead(&db, &self.home)?;
        let path = lock_path(&self.home, &self.process);
        path.parent().map(fs::create_dir_all).transpose()?;
        let lock = File::create(path)?;
        lock.lock()?;
        Ok((db, lock))
    }

    fn leave(self) {
        if let Some((db, lock)) = self.open {
            drop(lock);
            super::log::forget_dead(&db, &self.home).ok();
        }
    }
}
