//! The resource and template lists as a model gets them, ranked by their own fields alone.

use std::collections::HashSet;

use cuebook_core::{
    Result, address::canonical, checks::text_of_read, listing::ListedResource, tokens,
    words::is_filler,
};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use super::Catalog;
use crate::{
    ItemId,
    database::{Json, Query},
    search::{self, MARK, spaced},
};

const SCHEMA: &str = "
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, item BLOB, listing TEXT, name TEXT, uri TEXT,
        is_template INTEGER, is_fixed INTEGER,
        is_composed INTEGER,                        -- other items have a say in its content
        list_tokens INTEGER, read_tokens INTEGER);  -- null until they are asked for
    CREATE INDEX entries_by_item ON entries (item);
    CREATE INDEX entries_in_order ON entries (is_template, name);
    CREATE INDEX entries_fixed ON entries (uri) WHERE is_fixed;
    CREATE INDEX entries_counted ON entries (id) WHERE is_composed AND read_tokens IS NOT NULL;
    -- A fixed URI answers before a template, so it alone is listed there.
    CREATE VIEW listed AS SELECT * FROM entries AS own
    WHERE own.is_fixed OR NOT EXISTS (SELECT 1 FROM entries WHERE is_fixed AND uri = own.uri);
    CREATE VIRTUAL TABLE words USING fts5 (names, title, description, tokenize = 'porter unicode61')";

pub struct Ranking(Connection);

/// An entry of `resources/list` or of the templates list.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    pub item: ItemId,
    pub resource: ListedResource,
    pub is_template: bool,
    /// It is the item itself, not one of its rows or files.
    pub is_own: bool,
    /// Its score as a share of the best one; 0 without a question.
    pub strength: f64,
    /// Runs of text, each marked if it matches the question.
    pub title: Vec<(bool, String)>,
    pub description: Vec<(bool, String)>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListCost {
    pub entries: usize,
    pub list_tokens: usize,
    /// Of reading every entry.
    pub read_tokens: usize,
}

/// What one served resource adds to the two lists.
pub(super) struct Listed {
    template: Option<ListedResource>,
    pub entries: Vec<ListedResource>,
    is_composed: bool,
}

impl Catalog {
    /// The entries that share a word with the question, best first. For a blank one, the list.
    pub fn rank(&self, question: &str, skip: usize, limit: usize) -> Result<Vec<Candidate>> {
        let words = question.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_filler(word));
        let query = search::any_word(&words.collect::<Vec<_>>().join(" "));
        type Row = (ItemId, Json<ListedResource>, bool, bool, f64, String, String);
        let rows: Vec<Row> = self.ranked(|db| match query {
            Some(query) => {
                let sql = "
                    SELECT item, listing, is_template, is_template OR is_fixed, -bm25(words, 1.0, 2.0, 2.0) AS score,
                        highlight(words, 1, ?2, ?2), highlight(words, 2, ?2, ?2)
                    FROM words CROSS JOIN listed ON id = words.rowid
                    WHERE words MATCH ?1 ORDER BY score DESC, name LIMIT ?3";
                db.all(sql, (query, MARK.to_string(), skip + limit))
            }
            None if question.trim().is_empty() => {
                let sql = "SELECT item, listing, is_template, is_template OR is_fixed, 0.0, '', '' FROM listed ORDER BY is_template, name LIMIT ?";
                db.all(sql, [skip + limit])
            }
            None => Ok(Vec::new()),
        })?;
        let best = rows.first().map_or(0.0, |row| row.4).max(f64::MIN_POSITIVE);
        let candidate =
            |(item, Json(resource), is_template, is_own, score, title, description): Row| {
                Candidate {
                    title: search::runs(&resource.title, &title),
                    description: search::runs(&resource.description, &description),
                    strength: score / best,
                    is_own,
                    item,
                    resource,
                    is_template,
                }
            };
        Ok(rows.into_iter().skip(skip).map(candidate).collect())
    }

    /// The tokens of the text at `uri`; 0 for binary content and for what cannot be read.
    pub fn read_tokens(&self, uri: &str) -> usize {
        self.read(uri).map_or(0, |contents| tokens::estimate(&text_of_read(contents)))
    }

    pub fn list_cost(&self) -> Result<ListCost> {
        let sql = "SELECT id, listing, is_template FROM entries WHERE read_tokens IS NULL";
        let uncounted: Vec<(i64, Json<ListedResource>, bool)> =
            self.ranked(|db| db.all(sql, []))?;
        // Counted outside the lock, so that a question need not wait for it.
        let counted =
            Vec::from_iter(uncounted.into_iter().map(|(id, Json(entry), is_template)| {
                let read = if is_template { 0 } else { self.read_tokens(&entry.uri) };
                (tokens::estimate(&as_listed(&entry)), read, id)
            }));
        self.ranked(|db| {
            for row in counted {
                db.run("UPDATE entries SET list_tokens = ?, read_tokens = ? WHERE id = ?", row)?;
            }
            let sql = "SELECT count(*), coalesce(sum(list_tokens), 0), coalesce(sum(read_tokens), 0) FROM listed";
            let (entries, list_tokens, read_tokens) = db.one(sql, [])?;
            Ok(ListCost { entries, list_tokens, read_tokens })
        })
    }

    pub(super) fn entries_of(&self, id: ItemId) -> Result<Option<Listed>> {
        let sql = "
            SELECT listing, rows, prefix IS NOT NULL, linked,
                EXISTS (SELECT 1 FROM dependencies WHERE revision = catalog.revision AND kind != 'file')
            FROM catalog WHERE item = ? AND kind = 'resource'";
        let row =
            self.reader()?.db.first::<(Json<ListedResource>, Option<_>, bool, _, _)>(sql, [id])?;
        let Some((Json(own), rows, is_template, is_linked, is_composed)) = row else {
            return Ok(None);
        };
        let entries = match rows {
            Some(Json(rows)) => rows,
            None if is_linked => self.linked_listing(id)?.to_vec(),
            None => Vec::from_iter((!is_template).then(|| own.clone())),
        };
        Ok(Some(Listed { template: is_template.then_some(own), entries, is_composed }))
    }

    fn ranked<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut slot = self.ranking.lock();
        // Taken out meanwhile, so that a ranking whose update fails is built anew next time.
        let ranking = slot.take();
        self.refresh()?;
        drop(self.links()?);
        let changed = self.reader()?.backlog.ranking.replace(HashSet::new());
        let (ranking, changed): (_, Vec<ItemId>) = match ranking.zip(changed) {
            Some((ranking, changed)) => (ranking, changed.into_iter().collect()),
            None => {
                let db = Connection::open_in_memory()?;
                db.execute_batch(SCHEMA)?;
                let sql = "SELECT item FROM catalog WHERE kind = 'resource'";
                (Ranking(db), self.reader()?.db.column(sql, [])?)
            }
        };
        let db = ranking.0.unchecked_transaction()?;
        if !changed.is_empty() {
            db.run("UPDATE entries SET read_tokens = NULL WHERE is_composed AND read_tokens IS NOT NULL", [])?;
        }
        for id in changed {
            replace(&db, id, self.entries_of(id)?)?;
        }
        let outcome = read(&db);
        db.commit()?;
        *slot = Some(ranking);
        outcome
    }
}

fn replace(db: &Connection, item: ItemId, listed: Option<Listed>) -> Result<()> {
    db.run("DELETE FROM words WHERE rowid IN (SELECT id FROM entries WHERE item = ?)", [item])?;
    db.run("DELETE FROM entries WHERE item = ?", [item])?;
    let Some(Listed { template, entries, is_composed }) = listed else { return Ok(()) };
    let is_fixed = template.is_none();
    let all = template.iter().map(|own| (own, true)).chain(entries.iter().map(|e| (e, false)));
    for (entry, is_template) in all {
        let ListedResource { name, uri, title, description, .. } = entry;
        let sql = "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)";
        db.run(sql, (item, Json(entry), name, canonical(uri), is_template, is_fixed, is_composed))?;
        let [names, title, description] = [&format!("{name} {uri}"), title, description]
            .map(|text| spaced(&text.replace(MARK, " ")));
        let sql = "INSERT INTO words (rowid, names, title, description) VALUES (?, ?, ?, ?)";
        db.run(sql, (db.last_insert_rowid(), names, title, description))?;
    }
    Ok(())
}

/// The fields that agents pass on to a model, as JSON.
fn as_listed(entry: &ListedResource) -> String {
    let ListedResource { uri, name, title, description, mime_type, .. } = entry;
    let fields = [
        ("uri", uri),
        ("name", name),
        ("title", title),
        ("description", description),
        ("mimeType", mime_type),
    ];
    let filled = fields.into_iter().filter(|(_, text)| !text.is_empty());
    serde_json::Value::from_iter(filled.map(|(key, text)| (key, text.as_str()))).to_string()
}
