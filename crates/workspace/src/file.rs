//! A connection to whatever file is at the workspace's path now.

use std::{
    fs::{self, Metadata},
    io,
    ops::Deref,
    path::Path,
    time::SystemTime,
};

use cuebook_core::{Context, Result, address, bail, phrase};
use rusqlite::{Connection, MAIN_DB};
use uuid::Uuid;

use crate::{
    Home,
    database::{Format, Query, Seed, use_write_ahead_log},
    links::Access,
    log,
};

const FORMAT: Format = Format {
    application_id: i32::from_be_bytes(*b"CueB"),
    migrations: &[include_str!("migrations/001_workspace.sql")],
};

pub struct WorkspaceFile {
    pub access: Access,
    db: Connection,
    stamp: Option<Stamp>,
}

/// From metadata alone: opening and closing the file would drop this process's locks on it.
#[derive(PartialEq)]
struct Stamp {
    identity: Identity,
    size: u64,
    modified: SystemTime,
}

#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = Option<SystemTime>;

impl Stamp {
    /// `None` if nothing is at `path`.
    fn of(path: &Path) -> Result<Option<Self>> {
        let file = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        Ok(Some(Self { identity: identity(&file), size: file.len(), modified: file.modified()? }))
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> Identity {
    file.created().ok()
}

impl Deref for WorkspaceFile {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.db
    }
}

impl WorkspaceFile {
    pub fn open(path: &Path, home: &Home, seed: Option<&Seed>) -> Result<Self> {
        let stamp = Stamp::of(path)?;
        let (db, id) = connect(path, seed)?;
        Ok(Self { access: Access::new(home.clone(), id, dunce::canonicalize(path)?), db, stamp })
    }

    /// Connects again if the file was touched, and says whether it was. Metadata cannot tell a
    /// commit from a copy over the file. A deleted file stays readable as it last was.
    pub fn follow(&mut self) -> Result<bool> {
        let stamp = Stamp::of(&self.access.file)?;
        if stamp.is_none() || stamp == self.stamp {
            return Ok(false);
        }
        let path = &self.access.file;
        if stamp.as_ref().map(|now| now.identity) != self.stamp.as_ref().map(|old| old.identity) {
            // The two files share an index, and closing the old one later would drop its locks.
            self.db = Connection::open_in_memory()?;
        }
        let (db, id) =
            connect(path, None).context(|| phrase!("Cannot read {path}", path = path.display()))?;
        self.access.set_workspace(id);
        (self.db, self.stamp) = (db, stamp);
        Ok(true)
    }

    pub fn prepare_to_write(&mut self) -> Result<()> {
        if self.db.is_readonly(MAIN_DB)? {
            // It may have been made writable since.
            self.stamp = None;
        }
        self.follow()?;
        self.check_present()?;
        if self.db.is_readonly(MAIN_DB)? {
            // Fails with what keeps it from being written.
            connect_with_log(&self.access.file, None)?;
        }
        Ok(())
    }

    pub fn check_present(&self) -> Result<()> {
        if !self.access.file.try_exists()? {
            bail!(Failed, "The file was moved or deleted. Put it back, or restore a backup");
        }
        Ok(())
    }

    /// Completes the file after a commit. Fails if it is no longer the workspace.
    pub fn confirm_write(&mut self) -> Result<()> {
        log::empty(&self.db)?;
        let now = Stamp::of(&self.access.file)?;
        if now.as_ref().map(|now| now.identity) != self.stamp.as_ref().map(|old| old.identity) {
            bail!(Failed, "The file was replaced during the save. Try again");
        }
        self.stamp = now;
        Ok(())
    }
}

/// The connection, and the id of the workspace in the file.
pub fn connect(path: &Path, seed: Option<&Seed>) -> Result<(Connection, Uuid)> {
    log::discard_index_if_stale(path);
    let db = connect_with_log(path, seed).or_else(|_| connect_with_log(path, seed)).or_else(
        |error| {
            // A read-only or full disk has no room for a log, but a file without one can still be read.
            // That takes no locks, so it is only for a failure that repeats.
            let uri = format!("file:{}?immutable=1", address::encode(&path.to_string_lossy()));
            log::is_empty(path).then(|| FORMAT.open(uri.as_ref(), None).ok()).flatten().ok_or(error)
        },
    )?;
    let (id,) = db.one("SELECT id FROM workspace", [])?;
    Ok((db, id))
}

fn connect_with_log(path: &Path, seed: Option<&Seed>) -> Result<Connection> {
    let db = FORMAT.open(path, seed)?;
    use_write_ahead_log(&db)?;
    Ok(db)
}
