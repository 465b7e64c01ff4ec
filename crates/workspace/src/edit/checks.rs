//! An item's checks and silenced rules, and the fixes of its problems.

use cuebook_core::{Error, ErrorKind, Result, checks::Checks, limits, lint::Fix, phrase};

use super::Edit;
use crate::{
    Author, ItemId, RevisionId, Store,
    database::{Json, Query},
};

impl Store<'_> {
    pub fn checks(&self, id: ItemId) -> Result<Checks> {
        let stored = self.db.value("SELECT body FROM checks WHERE item = ?", [id])?;
        Ok(stored.map(|Json(checks)| checks).unwrap_or_default())
    }
}

impl Edit<'_> {
    /// This makes no revision, and changes nothing that agents get.
    pub fn set_checks(&mut self, id: ItemId, checks: &Checks) -> Result<()> {
        self.summary(id)?;
        if *checks == Checks::default() {
            self.db.run("DELETE FROM checks WHERE item = ?", [id])?;
        } else {
            let body = serde_json::to_string(checks)?;
            limits::check_text(body.len())?;
            self.db.run("REPLACE INTO checks VALUES (?, ?)", (id, body))?;
        }
        self.record_change(id)
    }

    pub(super) fn rename_in_checks(&mut self, id: ItemId, old: &str, new: &str) -> Result<()> {
        let mut checks = self.checks(id)?;
        for example in checks.examples.iter_mut().filter(|e| !e.values.contains_key(new)) {
            let value = example.values.remove(old);
            example.values.extend(value.map(|value| (new.to_owned(), value)));
        }
        self.set_checks(id, &checks)
    }

    /// Saves the fixed draft as a revision of its own. Returns the one before, to undo it by.
    pub fn fix(&mut self, id: ItemId, fix: Fix) -> Result<RevisionId> {
        let before = self.summary(id)?;
        let mut item = self.content(before.draft)?;
        fix.apply(&mut item);
        if before.refusal.is_none()
            && let Some(refusal) = self.findings(id, &item)?.iter().find(|found| found.refuses())
        {
            let phrase = phrase!("The fix does not fit").because(refusal.located());
            return Err(Error { kind: ErrorKind::Invalid, phrase });
        }
        self.keep(before.draft)?;
        self.save(id, before.draft, &item, Author::Studio).map(|_| before.draft)
    }
}
