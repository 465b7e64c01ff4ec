//! Reading drafts, history and filing.

mod judge;
mod uses;

use cuebook_core::{
    Result, error,
    item::{Item, Kind},
};
use rusqlite::{Connection, Row};

pub(crate) use self::uses::{Addressed, by_precedence};
use crate::{
    Filing, ItemId, ItemSummary, Revision, RevisionId, WorkspaceInfo,
    database::{Json, Query, Word},
    search,
};

/// A view of the workspace inside one transaction.
pub struct Store<'a> {
    pub(crate) db: &'a Connection,
}

impl<'a> Store<'a> {
    pub(crate) fn new(db: &'a Connection) -> Self {
        Self { db }
    }

    pub fn info(&self) -> Result<WorkspaceInfo> {
        let (name, title, instructions) =
            self.db.one("SELECT name, title, instructions FROM workspace", [])?;
        Ok(WorkspaceInfo { name, title, instructions })
    }

    /// Every item, those in the trash too.
    pub fn items(&self) -> Result<Vec<ItemSummary>> {
        self.summaries("ORDER BY kind, name, key", [])
    }

    pub fn find(&self, id: ItemId) -> Result<Option<ItemSummary>> {
        Ok(self.summaries("WHERE id = ?", [id])?.pop())
    }

    pub fn summary(&self, id: ItemId) -> Result<ItemSummary> {
        self.find(id)?.ok_or_else(|| error!(NotFound, "This item has been deleted for good"))
    }

    /// The item outside the trash whose draft has this name; of several, the one that is served.
    pub fn named(&self, kind: Kind, name: &str) -> Result<Option<ItemSummary>> {
        let clauses = "WHERE kind = ? AND name = ? AND trashed_at IS NULL ORDER BY refusal IS NOT NULL, key LIMIT 1";
        Ok(self.summaries(clauses, (Word(kind), name))?.pop())
    }

    /// `base`, or the first of `base-2`, `base-3` and so on that no item of this kind has.
    pub fn free_name(&self, kind: Kind, base: &str) -> Result<String> {
        let mut name = base.to_owned();
        for number in 2.. {
            if self.named(kind, &name)?.is_none() {
                break;
            }
            name = format!("{base}-{number}");
        }
        Ok(name)
    }

    pub fn draft(&self, id: ItemId) -> Result<Item> {
        self.content(self.summary(id)?.draft)
    }

    pub fn content(&self, revision: RevisionId) -> Result<Item> {
        let body = self.db.value("SELECT body FROM revisions WHERE id = ?", [revision])?;
        body.map(|Json(item)| item).ok_or_else(no_such_revision)
    }

    pub fn revision(&self, id: RevisionId) -> Result<Revision> {
        self.revisions("WHERE id = ?", [id])?.pop().ok_or_else(no_such_revision)
    }

    pub fn item_of(&self, revision: RevisionId) -> Result<ItemId> {
        let item = self.db.value("SELECT item FROM revisions WHERE id = ?", [revision])?;
        item.ok_or_else(no_such_revision)
    }

    /// Newest first.
    pub fn history(&self, id: ItemId) -> Result<Vec<Revision>> {
        self.revisions("WHERE item = ? ORDER BY id DESC", [id])
    }

    pub fn file(&self, hash: &str) -> Result<Vec<u8>> {
        let bytes = self.db.value("SELECT bytes FROM blobs WHERE hash = ?", [hash])?;
        bytes.ok_or_else(|| error!(Failed, "An uploaded file is missing from the workspace"))
    }

    /// What [`crate::Edit::set_origin`] recorded.
    pub fn origin(&self, id: ItemId, source: &str) -> Result<Option<String>> {
        self.db.value("SELECT fingerprint FROM origins WHERE item = ? AND source = ?", (id, source))
    }

    /// Drafts that have every word of the query, best first.
    pub fn search(&self, query: &str, limit: usize) -> Result<Vec<ItemId>> {
        let Some(query) = search::all_words(query) else { return Ok(Vec::new()) };
        let sql = format!(
            "SELECT id FROM draft_search JOIN items ON key = draft_search.rowid
             WHERE draft_search MATCH ? AND trashed_at IS NULL
             ORDER BY bm25(draft_search, {}) LIMIT ?",
            search::WEIGHTS
        );
        self.db.column(&sql, (query, limit))
    }

    fn summaries(&self, clauses: &str, params: impl rusqlite::Params) -> Result<Vec<ItemSummary>> {
        let columns =
            "id, kind, shape, name, title, folder, tags, mode, draft, served, refusal, trashed_at";
        self.db.all(&format!("SELECT {columns} FROM items {clauses}"), params)
    }

    fn revisions(&self, clauses: &str, params: impl rusqlite::Params) -> Result<Vec<Revision>> {
        let columns = "id, number, author, saved_at, label, clash";
        self.db.all(&format!("SELECT {columns} FROM revisions {clauses}"), params)
    }
}

fn no_such_revision() -> cuebook_core::Error {
    error!(NotFound, "That revision is no longer in the history")
}

impl TryFrom<&Row<'_>> for ItemSummary {
    type Error = rusqlite::Error;

    fn try_from(row: &Row) -> rusqlite::Result<Self> {
        let (
            id,
            Word(kind),
            Word(shape),
            name,
            title,
            folder,
            Json(tags),
            Word(mode),
            draft,
            served,
            refusal,
            trashed_at,
        ) = row.try_into()?;
        let (filing, refusal) =
            (Filing { folder, tags }, Option::map(refusal, |Json(finding)| finding));
        Ok(Self { id, kind, shape, name, title, filing, mode, draft, served, refusal, trashed_at })
    }
}

impl TryFrom<&Row<'_>> for Revision {
    type Error = rusqlite::Error;

    fn try_from(row: &Row) -> rusqlite::Result<Self> {
        let (id, number, Word(author), saved_at, label, clash) = row.try_into()?;
        Ok(Self { id, number, author, saved_at, label, clash })
    }
}
