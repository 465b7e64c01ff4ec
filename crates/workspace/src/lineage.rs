//! Telling a later state of the file from a copy that went its own way.
//!
//! Counters would reach the same numbers in both copies. So commits, revisions and list versions
//! are numbered by the clock, in microseconds: the same number then means the same thing.

use cuebook_core::Result;
use rusqlite::Connection;

use crate::database::Query;

/// A reader that has missed more commits than this starts afresh, as after a replacement.
const REMEMBERED: usize = 1000;

pub type CommitId = i64;

pub struct Commit {
    id: CommitId,
    list_versions: (i64, i64),
    rows_changed: u64,
}

impl Commit {
    pub fn begin(db: &Connection) -> Result<Self> {
        let id = jiff::Timestamp::now().as_microsecond().max(latest(db)? + 1);
        db.run("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'revisions'", [id])?;
        let list_versions =
            db.one("SELECT prompts_version, resources_version FROM workspace", [])?;
        Ok(Self { id, list_versions, rows_changed: db.total_changes() })
    }

    pub fn is_empty(&self, db: &Connection) -> bool {
        db.total_changes() == self.rows_changed
    }

    pub fn record(self, db: &Connection) -> Result<()> {
        let sql = "
            UPDATE workspace SET prompts_version = iif(prompts_version = ?2, ?2, ?1),
                resources_version = iif(resources_version = ?3, ?3, ?1)";
        db.run(sql, (self.id, self.list_versions.0, self.list_versions.1))?;
        db.run("INSERT INTO commits (id) VALUES (?)", [self.id])?;
        db.run("DELETE FROM commits WHERE seq <= last_insert_rowid() - ?", [REMEMBERED]).map(drop)
    }
}

pub fn latest(db: &Connection) -> Result<CommitId> {
    Ok(db.value("SELECT id FROM commits ORDER BY seq DESC LIMIT 1", [])?.unwrap_or_default())
}

pub fn descends_from(db: &Connection, commit: CommitId) -> Result<bool> {
    Ok(db.value::<i64>("SELECT 1 FROM commits WHERE id = ?", [commit])?.is_some())
}
