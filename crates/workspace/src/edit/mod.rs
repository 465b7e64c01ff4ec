//! Changing the workspace. Edits only record drafts and wishes; [`Edit::settle`] then works out
//! what is served, before the same transaction commits.

mod agreements;
mod checks;
mod files;
mod release;
mod revisions;
mod settle;

use std::{
    collections::{HashSet, VecDeque},
    ops::Deref,
};

use cuebook_core::{Result, bail, item::Item, limits};
use rusqlite::Connection;
use uuid::Uuid;

use crate::{
    Author, Filing, ItemId, Store, WorkspaceInfo,
    database::{Json, Query, Word},
    search::Document,
};

/// A write transaction. It reads as a [`Store`] too.
pub struct Edit<'a> {
    store: Store<'a>,
    writer: Uuid,
    now: i64,
    unsettled: VecDeque<ItemId>,
    /// Items that the caller saved. A rename leaves them alone: they already say what they mean.
    saved: HashSet<ItemId>,
    /// Counted at the first `create`, then kept up.
    item_count: Option<usize>,
}

impl<'a> Deref for Edit<'a> {
    type Target = Store<'a>;

    fn deref(&self) -> &Store<'a> {
        &self.store
    }
}

impl<'a> Edit<'a> {
    pub(crate) fn new(db: &'a Connection, writer: Uuid) -> Self {
        Self {
            store: Store::new(db),
            writer,
            now: jiff::Timestamp::now().as_second(),
            unsettled: VecDeque::new(),
            saved: HashSet::new(),
            item_count: None,
        }
    }

    pub fn set_info(&mut self, info: &WorkspaceInfo) -> Result<()> {
        if info.name.trim().is_empty() {
            bail!(Invalid, "A workspace needs a name");
        }
        limits::check_text(info.instructions.len())?;
        let sql = "UPDATE workspace SET name = ?, title = ?, instructions = ?";
        self.db.run(sql, (info.name.trim(), &info.title, &info.instructions)).map(drop)
    }

    /// Adds an item, valid or not, under an id that is not in use.
    pub fn create(
        &mut self,
        id: ItemId,
        item: &Item,
        filing: &Filing,
        author: Author,
    ) -> Result<()> {
        let count = match self.item_count {
            Some(count) => count,
            None => {
                self.db
                    .one::<(usize,)>("SELECT count(*) FROM items WHERE trashed_at IS NULL", [])?
                    .0
            }
        };
        if count >= limits::ITEMS {
            bail!(Invalid, "A workspace holds at most {limit} items", limit = limits::ITEMS);
        }
        self.check_storable(item)?;
        self.item_count = Some(count + 1);
        let Filing { folder, tags } = tidy(filing);
        let sql = "INSERT INTO items (id, kind, folder, tags) VALUES (?, ?, ?, ?)";
        self.db.run(sql, (id, Word(item.kind()), folder, Json(tags)))?;
        self.saved.insert(id);
        self.add_draft(id, item, author, None, None).map(drop)
    }

    /// Copies an item under a free name. A resource's copy waits for an address of its own.
    pub fn duplicate(&mut self, id: ItemId) -> Result<ItemId> {
        let (summary, mut item, copy) = (self.summary(id)?, self.draft(id)?, Uuid::new_v4());
        item.name = self.free_name(item.kind(), &format!("{}-copy", item.name))?;
        if !item.title.is_empty() {
            item.title += " (copy)";
        }
        if let cuebook_core::item::Body::Resource(resource) = &mut item.body {
            resource.uri.clear();
        }
        self.create(copy, &item, &summary.filing, Author::Copy)?;
        // A question can pick only one of the two.
        let checks = cuebook_core::checks::Checks { questions: Vec::new(), ..self.checks(id)? };
        self.set_checks(copy, &checks)?;
        if summary.mode != crate::Mode::Live {
            // What is held back or hidden must not go out through its copy.
            self.set_mode(copy, crate::Mode::Hidden)?;
        }
        Ok(copy)
    }

    pub fn set_filing(&mut self, id: ItemId, filing: &Filing) -> Result<()> {
        let (old, new) = (self.summary(id)?.filing, tidy(filing));
        self.db.run(
            "UPDATE items SET folder = ?, tags = ? WHERE id = ?",
            (&new.folder, Json(&new.tags), id),
        )?;
        if old.tags != new.tags {
            self.index(id, &self.draft(id)?)?;
        }
        self.record_change(id)
    }

    pub fn trash(&mut self, id: ItemId) -> Result<()> {
        self.db.run("UPDATE items SET trashed_at = ? WHERE id = ?", (self.now, id))?;
        self.unsettled.push_back(id);
        Ok(())
    }

    pub fn untrash(&mut self, id: ItemId) -> Result<()> {
        self.db.run("UPDATE items SET trashed_at = NULL WHERE id = ?", [id])?;
        self.unsettled.push_back(id);
        Ok(())
    }

    /// Deletes an item that is in the trash, with its history, for good.
    pub fn purge(&mut self, id: ItemId) -> Result<()> {
        if self.summary(id)?.trashed_at.is_none() {
            bail!(Invalid, "Only an item in the trash can be deleted for good");
        }
        self.settle()?;
        self.delete_revisions(&self.db.column("SELECT id FROM revisions WHERE item = ?", [id])?)?;
        self.db.run(
            "DELETE FROM draft_search WHERE rowid = (SELECT key FROM items WHERE id = ?)",
            [id],
        )?;
        self.db.run("DELETE FROM items WHERE id = ?", [id])?;
        self.record_change(id)
    }

    /// Records the state in which `source`, such as a folder, and the item last agreed. An empty
    /// one removes the record.
    pub fn set_origin(&mut self, id: ItemId, source: &str, fingerprint: &str) -> Result<()> {
        if fingerprint.is_empty() {
            let sql = "DELETE FROM origins WHERE item = ? AND source = ?";
            return self.db.run(sql, (id, source)).map(drop);
        }
        self.db.run("REPLACE INTO origins VALUES (?, ?, ?)", (id, source, fingerprint)).map(drop)
    }

    /// Has every reader look at the linked files again.
    pub fn touch_links(&mut self) -> Result<()> {
        self.db
            .run("REPLACE INTO changes (item) SELECT item FROM catalog WHERE linked", [])
            .map(drop)
    }

    /// Tells the change feed. Every edit but [`Edit::set_origin`] does so by itself.
    pub fn record_change(&self, id: ItemId) -> Result<()> {
        self.db.run("REPLACE INTO changes (item) VALUES (?)", [id]).map(drop)
    }

    fn index(&self, id: ItemId, draft: &Item) -> Result<()> {
        let (key, Json(tags)): (i64, Json<Vec<String>>) =
            self.db.one("SELECT key, tags FROM items WHERE id = ?", [id])?;
        let Document { names, description, body } = Document::of(draft, &tags);
        let sql = "REPLACE INTO draft_search (rowid, names, description, body) VALUES (?, ?, ?, ?)";
        self.db.run(sql, (key, names, description, body)).map(drop)
    }
}

fn tidy(filing: &Filing) -> Filing {
    let segments = filing.folder.split('/').map(str::trim).filter(|segment| !segment.is_empty());
    let mut seen = HashSet::new();
    let tags =
        filing.tags.iter().map(|tag| tag.trim()).filter(|tag| !tag.is_empty() && seen.insert(*tag));
    Filing { folder: segments.collect::<Vec<_>>().join("/"), tags: tags.map(Into::into).collect() }
}
