//! Ranked search over what is served, rows and linked files included.
//!
//! Linked files differ from one computer to the next, so this index is not in the workspace. Each
//! process builds its own at the first search, in a temporary file, and then keeps it current.

use std::collections::HashSet;

use cuebook_core::{
    Result,
    item::Item,
    listing::{ListedPrompt, ListedResource},
    render::Data,
};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::Catalog;
use crate::{
    ItemId,
    database::{Json, Query},
    search::{self, Document},
};

#[derive(Debug, Serialize, Deserialize)]
pub enum Hit {
    Prompt(ListedPrompt),
    Resource(ListedResource),
    Template(ListedResource),
}

pub struct Index(Connection);

impl Catalog {
    /// The best matches for any word of the query; for a query without words, the first entries.
    pub fn search(&self, query: &str, limit: usize) -> Result<Vec<Hit>> {
        let mut slot = self.index.lock();
        // Taken out meanwhile, so that an index whose update fails is built anew next time.
        let index = self.current_index(slot.take())?;
        let Index(db) = slot.insert(index);
        let hits = match search::any_word(query) {
            Some(query) => {
                let sql = format!(
                    "SELECT hit FROM words JOIN entries ON entries.rowid = words.rowid
                     WHERE words MATCH ? ORDER BY bm25(words, {}) LIMIT ?",
                    search::WEIGHTS
                );
                db.column(&sql, (query, limit))?
            }
            None => db.column("SELECT hit FROM entries LIMIT ?", [limit])?,
        };
        Ok(hits.into_iter().map(|Json(hit)| hit).collect())
    }

    fn current_index(&self, index: Option<Index>) -> Result<Index> {
        let linked = self.linked_listings()?;
        let changed = self.reader()?.backlog.index.replace(HashSet::new());
        let (index, changed): (_, Vec<ItemId>) = match index.zip(changed) {
            Some((index, changed)) => (index, changed.into_iter().collect()),
            None => (Index::new()?, self.reader()?.db.column("SELECT item FROM catalog", [])?),
        };
        let transaction = index.0.unchecked_transaction()?;
        for id in changed {
            index.remove(id)?;
            let sql = "
                SELECT listing, rows, body FROM catalog JOIN revisions ON revisions.id = revision
                WHERE catalog.item = ? AND listing IS NOT NULL";
            let row = self.reader()?.db.first::<(String, Option<_>, Json<Item>)>(sql, [id])?;
            let Some((listing, rows, Json(item))) = row else { continue };
            let whole = Document::of(&item, &[]);
            let Some(resource) = item.resource() else {
                // A skill is found by any of its files, and is read from its SKILL.md on.
                let hit = match item.skill() {
                    Some(_) => Hit::Resource(serde_json::from_str(&listing)?),
                    None => Hit::Prompt(serde_json::from_str(&listing)?),
                };
                index.add(id, &hit, whole)?;
                continue;
            };
            let own: ListedResource = serde_json::from_str(&listing)?;
            let mut entries = rows.map_or_else(Vec::new, |Json(rows)| rows);
            match linked.get(&id) {
                _ if resource.has_variables() => index.add(id, &Hit::Template(own), whole)?,
                None if !item.texts().is_empty() => index.add(id, &Hit::Resource(own), whole)?,
                None => entries.push(own),
                Some(_) => {}
            }
            entries.extend(linked.get(&id).into_iter().flat_map(|files| files.iter().cloned()));
            for entry in entries {
                let names = [&*entry.name, &entry.title, &entry.uri];
                let document = Document::new(&names, &entry.description, &self.text_at(&entry));
                index.add(id, &Hit::Resource(entry), document)?;
            }
        }
        transaction.commit()?;
        Ok(index)
    }

    /// What cannot be read as text is still found by its name and description.
    fn text_at(&self, entry: &ListedResource) -> String {
        let readable = cuebook_core::mime::is_text(&entry.mime_type, &[]);
        let contents = readable.then(|| self.read(&entry.uri).ok()).flatten().unwrap_or_default();
        match contents.into_iter().next().map(|contents| contents.data) {
            Some(Data::Text { text, .. }) => text,
            _ => String::new(),
        }
    }
}

impl Index {
    fn new() -> Result<Self> {
        let db = Connection::open("")?;
        db.execute_batch(
            "CREATE TABLE entries (item BLOB, hit TEXT);
             CREATE INDEX entries_by_item ON entries (item);
             CREATE VIRTUAL TABLE words USING fts5 (
                 names, description, body, content = '', contentless_delete = 1, tokenize = 'porter unicode61')",
        )?;
        Ok(Self(db))
    }

    fn add(&self, item: ItemId, hit: &Hit, document: Document) -> Result<()> {
        self.0.run("INSERT INTO entries VALUES (?, ?)", (item, Json(hit)))?;
        let sql = "INSERT INTO words (rowid, names, description, body) VALUES (?, ?, ?, ?)";
        self.0
            .run(
                sql,
                (self.0.last_insert_rowid(), document.names, document.description, document.body),
            )
            .map(drop)
    }

    fn remove(&self, item: ItemId) -> Result<()> {
        self.0.run(
            "DELETE FROM words WHERE rowid IN (SELECT rowid FROM entries WHERE item = ?)",
            [item],
        )?;
        self.0.run("DELETE FROM entries WHERE item = ?", [item]).map(drop)
    }
}
