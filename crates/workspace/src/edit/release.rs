//! Live, Held and Hidden, and releasing a held item.

use std::collections::BTreeMap;

use cuebook_core::{
    Error, ErrorKind, Result, bail, item::Item, listing::Listing, phrase, validate::validate,
};

use super::Edit;
use crate::{
    Author, ItemId, Mode, RevisionId,
    database::{Json, Query, Word},
};

impl Edit<'_> {
    /// Holding pins the item's last good revision as it is served now.
    pub fn set_mode(&mut self, id: ItemId, mode: Mode) -> Result<()> {
        if self.summary(id)?.mode == mode {
            return Ok(());
        }
        if mode == Mode::Held {
            self.settle()?;
        }
        self.db.run("UPDATE items SET mode = ? WHERE id = ?", (Word(mode), id))?;
        self.pin(id)
    }

    /// Serves a held item's draft, with what it uses as that is served now.
    pub fn release(&mut self, id: ItemId, note: &str) -> Result<()> {
        self.settle()?;
        let summary = self.summary(id)?;
        if let Some(refusal) = summary.refusal {
            let phrase = phrase!("The draft cannot be released").because(refusal.located());
            return Err(Error { kind: ErrorKind::Invalid, phrase });
        }
        self.serve(&summary, summary.draft, &self.content(summary.draft)?)?;
        if !note.trim().is_empty() {
            self.label(id, summary.draft, note)?;
        }
        self.pin(id)
    }

    /// Sets the mode and the served revision as an import states them. Nothing is settled on the
    /// way, so a held draft never goes out. Follow it with [`Edit::adopt_pins`].
    pub fn adopt_release(&mut self, id: ItemId, mode: Mode, served: Option<&Item>) -> Result<()> {
        self.db.run("UPDATE items SET mode = ? WHERE id = ?", (Word(mode), id))?;
        self.unsettled.push_back(id);
        let served = served.map(|item| self.servable_revision(id, item)).transpose()?;
        self.db.run("UPDATE items SET served = ? WHERE id = ?", (served, id)).map(drop)
    }

    /// Pins what a held item uses as it is served now, except for these states of other items.
    pub fn adopt_pins(&mut self, holder: ItemId, pins: &[(ItemId, &Item)]) -> Result<()> {
        self.settle()?;
        self.pin(holder)?;
        let mut revisions = BTreeMap::new();
        for (id, item) in pins {
            revisions.insert(*id, self.servable_revision(*id, item)?);
        }
        for revision in revisions.clone().into_values() {
            for (used, served) in self.served_dependencies(revision)? {
                revisions.entry(used).or_insert(served);
            }
        }
        for (id, revision) in revisions.into_iter().filter(|(id, _)| *id != holder) {
            let sql = "DELETE FROM pins WHERE holder = ? AND revision IN (SELECT id FROM revisions WHERE item = ?)";
            self.db.run(sql, (holder, id))?;
            self.keep(revision)?;
            self.db.run("INSERT INTO pins VALUES (?, ?)", (holder, revision))?;
        }
        Ok(())
    }

    /// The item's latest revision with this content, which is added if there is none.
    fn servable_revision(&self, id: ItemId, item: &Item) -> Result<RevisionId> {
        if item.kind() != self.summary(id)?.kind {
            bail!(Invalid, "An item cannot change its kind");
        }
        if let Some(refusal) = validate(item, |_| None).iter().find(|finding| finding.refuses()) {
            return Err(Error { kind: ErrorKind::Invalid, phrase: refusal.located() });
        }
        Listing::of(item, jiff::Timestamp::UNIX_EPOCH)?;
        self.check_storable(item)?;
        let sql = "SELECT id FROM revisions WHERE item = ? AND body = ? ORDER BY id DESC LIMIT 1";
        match self.db.value(sql, (id, Json(item)))? {
            Some(revision) => Ok(revision),
            None => self.add_revision(id, item, Author::Import, None, None),
        }
    }

    fn pin(&mut self, id: ItemId) -> Result<()> {
        let summary = self.summary(id)?;
        self.db.run("DELETE FROM pins WHERE holder = ?", [id])?;
        if let Some(served) = summary.served.filter(|_| summary.mode == Mode::Held) {
            self.keep(served)?;
            for (_, revision) in
                self.served_dependencies(served)?.into_iter().filter(|(used, _)| *used != id)
            {
                self.keep(revision)?;
                self.db.run("INSERT INTO pins VALUES (?, ?)", (id, revision))?;
            }
        }
        self.unsettled.push_back(id);
        Ok(())
    }
}
