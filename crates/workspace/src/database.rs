//! Opening and migrating SQLite files, and storing serde values in their columns.

use std::{path::Path, thread, time::Duration};

use cuebook_core::{Error, Result, bail, error};
use rusqlite::{
    Connection, ErrorCode, OpenFlags, ToSql, TransactionBehavior,
    types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::{
    Serialize,
    de::{DeserializeOwned, value::StrDeserializer},
};

/// Long enough to wait out another process's import of the largest workspace.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

pub type Seed<'a> = dyn Fn(&Connection) -> Result<()> + 'a;

pub struct Format {
    pub application_id: i32,
    /// The format's version is the number of these. A released one is never edited.
    pub migrations: &'static [&'static str],
}

impl Format {
    /// Opens a file of this format, bringing an older one up to date. With `seed`, a missing or
    /// empty file is created and seeded. Any other file is refused before anything is written.
    pub fn open(&self, path: &Path, seed: Option<&Seed>) -> Result<Connection> {
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX
            | OpenFlags::SQLITE_OPEN_URI;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, seed.is_some());
        let mut db = Connection::open_with_flags(path, flags).map_err(explain)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        db.set_prepared_statement_cache_capacity(64);
        if self.version(&db, seed.is_some())? < self.migrations.len() {
            let transaction =
                db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(explain)?;
            // Another process may have migrated it while this one waited for the lock.
            let version = self.version(&transaction, seed.is_some())?;
            for migration in &self.migrations[version..] {
                transaction.execute_batch(migration).map_err(explain)?;
            }
            if let Some(seed) = seed.filter(|_| version == 0) {
                seed(&transaction)?;
            }
            transaction.pragma_update(None, "application_id", self.application_id)?;
            transaction.pragma_update(None, "user_version", self.migrations.len())?;
            transaction.commit().map_err(explain)?;
        }
        // A received file's triggers and views get no say over functions with side effects.
        db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF")?;
        Ok(db)
    }

    fn version(&self, db: &Connection, may_be_empty: bool) -> Result<usize> {
        let header = db.query_row(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
             FROM pragma_application_id, pragma_user_version",
            [],
            |row| <(i32, usize, usize)>::try_from(row),
        );
        match header {
            Ok((0, 0, 0)) if may_be_empty => Ok(0),
            Ok((id, version, _)) if id == self.application_id => {
                let supported = self.migrations.len();
                if version > supported {
                    bail!(
                        Invalid,
                        "It has format {version}, and this Cuebook reads up to {supported}. Update Cuebook; the file was left untouched",
                        version,
                        supported,
                    );
                }
                Ok(version)
            }
            Err(error) if error.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
                Err(explain(error))
            }
            _ => bail!(Invalid, "It is not a Cuebook workspace"),
        }
    }
}

/// SQLite's error in words that say what to do, if it comes from the disk or the file.
pub fn explain(error: rusqlite::Error) -> Error {
    let index_has_no_room = error
        .sqlite_error()
        .is_some_and(|error| error.extended_code.get() == rusqlite::ffi::SQLITE_IOERR_SHMSIZE);
    match error.sqlite_error_code() {
        Some(code) if code == ErrorCode::DiskFull || index_has_no_room => {
            error!(Failed, "The disk is full. Free some space")
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            error!(Failed, "The file or its folder is read-only. Allow writing, or work on a copy")
        }
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => damaged(),
        Some(ErrorCode::DatabaseBusy) => {
            error!(Failed, "Another program is keeping the file locked. Close it, and try again")
        }
        Some(ErrorCode::SystemIoFailure) => {
            error!(Failed, "The disk reported an error. It may be full, over a quota or unplugged")
        }
        _ => error.into(),
    }
}

pub fn damaged() -> Error {
    error!(Failed, "The file is damaged. Restore a backup in the studio")
}

/// Of two processes that switch at once, SQLite fails one without calling its busy handler.
pub fn use_write_ahead_log(db: &Connection) -> Result<()> {
    let switch = || db.pragma_update(None, "journal_mode", "wal");
    for _ in 0..100 {
        match switch() {
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome.map_err(explain),
        }
    }
    Ok(switch()?)
}

/// A column that holds a value as JSON.
pub struct Json<T>(pub T);

/// A column that holds a fieldless enum by its serde name.
pub struct Word<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign<'_>) -> rusqlite::Result<()> {
        let json = serde_json::to_string(&self.0);
        json.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl<T: Serialize> ToSql for Word<T> {
    fn to_sql(&self, column: Assign<'_>) -> rusqlite::Result<()> {
        let word = serde_json::to_value(&self.0).unwrap_or_default();
        word.as_str().to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Word<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let word = StrDeserializer::<serde::de::value::Error>::new(value.as_str()?);
        T::deserialize(word).map(Self).map_err(FromSqlError::other)
    }
}

/// Cached statements whose rows are read as tuples.
pub trait Query {
    fn run(&self, sql: &str, params: impl rusqlite::Params) -> Result<usize>;
    fn all<T: FromRow>(&self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<T>>;

    fn first<T: FromRow>(&self, sql: &str, params: impl rusqlite::Params) -> Result<Option<T>> {
        Ok(self.all(sql, params)?.into_iter().next())
    }

    fn one<T: FromRow>(&self, sql: &str, params: impl rusqlite::Params) -> Result<T> {
        Ok(self.first(sql, params)?.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }

    fn column<T: FromSql>(&self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<T>> {
        Ok(self.all::<(T,)>(sql, params)?.into_iter().map(|row| row.0).collect())
    }

    fn value<T: FromSql>(&self, sql: &str, params: impl rusqlite::Params) -> Result<Option<T>> {
        Ok(self.first::<(T,)>(sql, params)?.map(|row| row.0))
    }
}

pub trait FromRow: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error> {}

impl<T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>> FromRow for T {}

impl Query for Connection {
    fn run(&self, sql: &str, params: impl rusqlite::Params) -> Result<usize> {
        self.prepare_cached(sql)
            .and_then(|mut statement| statement.execute(params))
            .map_err(explain)
    }

    fn all<T: FromRow>(&self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<T>> {
        let mut statement = self.prepare_cached(sql).map_err(explain)?;
        let rows = statement.query_map(params, |row| T::try_from(row));
        rows.and_then(Iterator::collect).map_err(explain)
    }
}
