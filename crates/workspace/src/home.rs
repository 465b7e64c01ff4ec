//! What belongs to this user and computer, and so stays out of the workspace file.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use cuebook_core::{Context, Result, bail, error, phrase};
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use rusqlite::Connection;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::database::{Format, Json, Query, use_write_ahead_log};

const FORMAT: Format = Format {
    application_id: i32::from_be_bytes(*b"CueH"),
    migrations: &[include_str!("migrations/001_home.sql")],
};

const BACKUPS: &str = "backups";

#[derive(Clone)]
pub struct Home {
    folder: PathBuf,
    /// Opened on first use: most stdio servers never need it.
    state: Arc<Mutex<Option<Connection>>>,
}

impl Home {
    /// `CUEBOOK_HOME`, or else a `cuebook` folder in the system's place for application data.
    pub fn of_user() -> Result<Self> {
        let chosen = std::env::var_os("CUEBOOK_HOME").filter(|path| !path.is_empty());
        let folder =
            chosen.map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("cuebook")));
        let folder =
            folder.ok_or_else(|| error!(Failed, "There is no home folder; set CUEBOOK_HOME"))?;
        Ok(Self::at(folder))
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { folder: crate::links::resolve(&folder).unwrap_or(folder), state: Arc::default() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn default_workspace(&self) -> PathBuf {
        self.folder.join("cuebook.cuebook")
    }

    pub fn backups(&self) -> PathBuf {
        self.folder.join(BACKUPS)
    }

    pub fn setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let value = self.state()?.value("SELECT value FROM settings WHERE key = ?", [key])?;
        Ok(value.map(|Json(value)| value))
    }

    pub fn set_setting(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.state()?.run("REPLACE INTO settings VALUES (?, ?)", (key, Json(value))).map(drop)
    }

    /// The bearer token for HTTP: `CUEBOOK_TOKEN`, or else one made on first use.
    pub fn token(&self) -> Result<String> {
        if let Some(token) = chosen_token() {
            return Ok(token);
        }
        let state = self.state()?;
        state.run("INSERT OR IGNORE INTO settings VALUES ('token', ?)", [Json(new_token())])?;
        let (Json(token),) = state.one("SELECT value FROM settings WHERE key = 'token'", [])?;
        Ok(token)
    }

    pub fn rotate_token(&self) -> Result<()> {
        if chosen_token().is_some() {
            bail!(Invalid, "CUEBOOK_TOKEN sets the token, so change it there");
        }
        self.set_setting("token", &new_token())
    }

    /// The files at the top of the folder, and the backups.
    pub(crate) fn owns(&self, path: &Path) -> bool {
        path.strip_prefix(&self.folder).is_ok_and(|inside| {
            inside.starts_with(BACKUPS) || inside.iter().count() == 1 && !path.is_dir()
        })
    }

    pub(crate) fn approve(&self, workspace: Uuid, path: &str) -> Result<()> {
        self.state()?
            .run("INSERT OR IGNORE INTO approvals VALUES (?, ?)", (workspace, path))
            .map(drop)
    }

    pub(crate) fn is_approved(&self, workspace: Uuid, path: &Path) -> Result<bool> {
        let sql = "SELECT 1 FROM approvals WHERE workspace = ? AND path = ?";
        Ok(self.state()?.value::<i64>(sql, (workspace, path.to_str()))?.is_some())
    }

    /// Opens one of this user's own databases, which nobody else may read.
    pub(crate) fn open_private(&self, name: &str, format: &Format) -> Result<Connection> {
        let path = self.folder.join(name);
        let open = || {
            fs::create_dir_all(&self.folder)?;
            let mut options = fs::OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            // Only ever a new file: closing a handle on one in use would drop SQLite's locks.
            match options.write(true).create_new(true).open(&path) {
                Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                    return Err(error.into());
                }
                created => drop(created),
            }
            let db = format.open(&path, Some(&|_| Ok(())))?;
            use_write_ahead_log(&db).map(|()| db)
        };
        open().context(|| phrase!("Cannot open {path}", path = path.display()))
    }

    fn state(&self) -> Result<MappedMutexGuard<'_, Connection>> {
        let mut state = self.state.lock();
        let db = state.take().map_or_else(|| self.open_private("state.sqlite", &FORMAT), Ok)?;
        Ok(MutexGuard::map(state, |state| state.insert(db)))
    }
}

fn chosen_token() -> Option<String> {
    std::env::var("CUEBOOK_TOKEN").ok().filter(|token| !token.is_empty())
}

/// 244 bits from the operating system's generator.
fn new_token() -> String {
    format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple())
}
