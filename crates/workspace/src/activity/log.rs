//! Reading the activity of one workspace.

use std::{
    fs::{self, File},
    path::Path,
};

use cuebook_core::Result;
use rusqlite::Connection;

use super::{Client, Event, FILE, FORMAT, lock_path};
use crate::{
    Home, ItemId,
    database::{Json, Query},
};

pub struct ActivityLog {
    db: Connection,
    home: Home,
    workspace: String,
    data_version: i64,
}

impl ActivityLog {
    pub fn open(home: &Home, workspace: &Path) -> Result<Self> {
        let (db, workspace) =
            (home.open_private(FILE, &FORMAT)?, workspace.to_string_lossy().into_owned());
        Ok(Self { db, home: home.clone(), workspace, data_version: -1 })
    }

    /// Whether anything was recorded, or a server has died, since the last call.
    pub fn has_news(&mut self) -> Result<bool> {
        let (version,) = self.db.one("PRAGMA data_version", [])?;
        let recorded = std::mem::replace(&mut self.data_version, version) != version;
        Ok(forget_dead(&self.db, &self.home)? || recorded)
    }

    pub fn clients(&self) -> Result<Vec<Client>> {
        forget_dead(&self.db, &self.home)?;
        let sql = "SELECT clients FROM processes WHERE workspace = ?";
        let processes: Vec<Json<Vec<Client>>> = self.db.column(sql, [&self.workspace])?;
        Ok(processes.into_iter().flat_map(|Json(clients)| clients).collect())
    }

    /// Newest first.
    pub fn events(&self, limit: usize) -> Result<Vec<Event>> {
        let sql = "SELECT event FROM events WHERE workspace = ? ORDER BY seq DESC LIMIT ?";
        Ok(self
            .db
            .column(sql, (&self.workspace, limit))?
            .into_iter()
            .map(|Json(event)| event)
            .collect())
    }

    pub fn last_fetch(&self, item: ItemId) -> Result<Option<Event>> {
        let sql = "SELECT event FROM fetches WHERE workspace = ? AND item = ?";
        Ok(self.db.value(sql, (&self.workspace, item))?.map(|Json(event)| event))
    }
}

/// Removes the processes that no longer hold their lock, and says whether there were any.
pub(super) fn forget_dead(db: &Connection, home: &Home) -> Result<bool> {
    let mut any = false;
    for process in db.column::<String>("SELECT process FROM processes", [])? {
        let path = lock_path(home, &process);
        if File::open(&path).map_or(true, |lock| lock.try_lock_shared().is_ok()) {
            db.run("DELETE FROM processes WHERE process = ?", [process])?;
            fs::remove_file(path).ok();
            any = true;
        }
    }
    Ok(any)
}
