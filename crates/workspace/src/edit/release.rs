//! Live, Held and Hidden, and releasing a held item.

use cuebook_core::{Error, ErrorKind, Result, phrase};

use super::Edit;
use crate::{
    ItemId, Mode,
    database::{Query, Word},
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
