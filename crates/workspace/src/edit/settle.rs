//! Deciding which revision of each touched item is served, and keeping the catalog to match.

use cuebook_core::{
    Progress, Result,
    address::{Address, canonical},
    item::{Body, Field, Item, Kind},
    listing::Listing,
    phrase,
    validate::{Finding, Severity},
};

use super::Edit;
use crate::{
    Author, ItemId, ItemSummary, Mode, RevisionId,
    database::{Json, Query, Word},
};

/// An item's row in the catalog, as far as others can tell: its name, address, listing and rows.
type Entry = (String, Option<String>, Option<String>, Option<String>);

impl Edit<'_> {
    /// Brings what is served up to date with the edits so far. Committing does this too; call it
    /// to read an item's refusal inside the same transaction.
    pub fn settle(&mut self) -> Result<()> {
        self.settle_with(&Progress::default())
    }

    pub fn settle_with(&mut self, progress: &Progress) -> Result<()> {
        progress.begin(phrase!("Checking items"), Some(self.unsettled.len()))?;
        while let Some(id) = self.unsettled.pop_front() {
            progress.advance()?;
            if let Some(summary) = self.find(id)? {
                self.settle_item(&summary)?;
                self.fold_run(id)?;
                self.record_change(id)?;
            }
        }
        Ok(())
    }

    fn settle_item(&mut self, summary: &ItemSummary) -> Result<()> {
        let (id, draft) = (summary.id, self.content(summary.draft)?);
        let visible = summary.mode != Mode::Hidden && summary.trashed_at.is_none();
        let mut findings = self.findings_alone(id, &draft)?;
        findings.retain(Finding::refuses);
        // What is wrong matters more than what is not written yet.
        let mut refusal = findings.into_iter().min_by_key(|f| f.severity == Severity::Incomplete);
        let (mut blocked_by, mut listing) = (None, None);
        if refusal.is_none() {
            match self.listing(&draft, summary.draft) {
                Ok(listed) => listing = Some(listed),
                Err(error) => refusal = Some(Finding::error(Field::Rows, error.phrase)),
            }
        }
        while refusal.is_none()
            && visible
            && let Some(clash) = self.clash(id, &draft)?
        {
            if summary.mode == Mode::Live && self.waits_for(clash.with, id)? {
                // They are trading names or addresses, so one has to step aside for a moment.
                self.write_entry(&self.summary(clash.with)?, None)?;
                self.unsettled.push_back(clash.with);
            } else {
                (blocked_by, refusal) = (Some(clash.with), Some(clash.finding));
            }
        }

        let current = match summary.served {
            _ if refusal.is_none() && summary.mode != Mode::Held => {
                self.serve(summary, summary.draft, &draft)?;
                listing.map(|listing| (summary.draft, draft, listing))
            }
            Some(served) if visible => {
                let item = self.content(served)?;
                // Its name may have been taken while it was hidden or in the trash.
                let clash = self.clash(id, &item)?.map(|clash| clash.with);
                blocked_by = blocked_by.or(clash);
                let listing = self.listing(&item, served)?;
                clash.is_none().then_some((served, item, listing))
            }
            _ => None,
        };
        let sql = "UPDATE items SET refusal = ?, blocked_by = ? WHERE id = ?";
        self.db.run(sql, (refusal.map(Json), blocked_by, id))?;
        self.write_entry(summary, current.filter(|_| visible))
    }

    /// Makes `revision` the served one, and has the item's users follow if that renames it.
    pub(super) fn serve(
        &mut self,
        summary: &ItemSummary,
        revision: RevisionId,
        item: &Item,
    ) -> Result<()> {
        self.db.run("UPDATE items SET served = ? WHERE id = ?", (revision, summary.id))?;
        let Some(old) =
            summary.served.filter(|old| *old != revision && summary.kind != Kind::Prompt)
        else {
            return Ok(());
        };
        let old = self.content(old)?;
        match (&old.body, &item.body) {
            (Body::Snippet(_), _) if old.name != item.name => {
                self.rewrite_users(summary.id, &old, |user| {
                    user.follow_snippet(&old.name, &item.name)
                })
            }
            (Body::Skill(_), _) if old.name != item.name => {
                let files =
                    |name| Address::parse(&(cuebook_core::skill::uri(name, "") + "{+path}"));
                let (was, is) = (files(&old.name)?, files(&item.name)?);
                self.rewrite_users(summary.id, &old, |user| user.follow_address(&was, &is))
            }
            (Body::Resource(was), Body::Resource(is)) if was.uri != is.uri => {
                let (was, is) = (Address::parse(&was.uri)?, Address::parse(&is.uri)?);
                self.rewrite_users(summary.id, &old, |user| user.follow_address(&was, &is))
            }
            _ => Ok(()),
        }
    }

    fn rewrite_users(
        &mut self,
        renamed: ItemId,
        old: &Item,
        rewrite: impl Fn(&mut Item),
    ) -> Result<()> {
        // While this item was hidden, another may have taken its place; the users are then that one's.
        if self
            .clash(renamed, old)?
            .is_some_and(|clash| old.kind() != Kind::Resource || clash.finding.field == Field::Uri)
        {
            return Ok(());
        }
        for id in self.users_of(old)? {
            if self.saved.contains(&id) {
                continue;
            }
            let user = self.summary(id)?;
            let rewritten = |revision| -> Result<Option<Item>> {
                let before = self.content(revision)?;
                let mut after = before.clone();
                rewrite(&mut after);
                Ok((after != before).then_some(after))
            };
            // A last good revision has to follow too. A held one has the old name pinned.
            let last_good =
                user.served.filter(|served| *served != user.draft && user.mode != Mode::Held);
            let served = last_good.map(rewritten).transpose()?.flatten();
            let draft = rewritten(user.draft)?;
            if let Some(item) = &served {
                let revision = self.add_revision(id, item, Author::Rename, last_good, None)?;
                self.db.run("UPDATE items SET served = ? WHERE id = ?", (revision, id))?;
            }
            if draft.is_some() || served.is_some() {
                let draft = draft.map_or_else(|| self.content(user.draft), Ok)?;
                self.add_draft(id, &draft, Author::Rename, Some(user.draft), None)?;
            }
        }
        Ok(())
    }

    /// Whether a chain of live, served items, each refused only for the next, leads to `target`.
    fn waits_for(&self, start: ItemId, target: ItemId) -> Result<bool> {
        let sql = "
            WITH RECURSIVE chain (id) AS (
                VALUES (?1)
                UNION
                SELECT blocked_by FROM chain JOIN items USING (id) WHERE mode = 'live' AND blocked_by IS NOT NULL
            )
            SELECT 1 FROM chain JOIN catalog ON item = id WHERE id = ?2";
        Ok(self.db.value::<i64>(sql, (start, target))?.is_some())
    }

    fn listing(&self, item: &Item, revision: RevisionId) -> Result<Listing> {
        let saved_at = jiff::Timestamp::from_second(self.revision(revision)?.saved_at)?;
        Listing::of(item, saved_at)
    }

    fn entry(&self, id: ItemId) -> Result<Option<Entry>> {
        self.db.first("SELECT name, address, listing, rows FROM catalog WHERE item = ?", [id])
    }

    fn write_entry(
        &mut self,
        summary: &ItemSummary,
        served: Option<(RevisionId, Item, Listing)>,
    ) -> Result<()> {
        let (id, kind) = (summary.id, summary.kind);
        let before = self.entry(id)?;
        self.db.run("DELETE FROM catalog WHERE item = ?", [id])?;
        if let Some((revision, item, listing)) = served {
            let resource = item.resource();
            let uri = resource.filter(|r| !r.has_variables()).map(|r| canonical(&r.uri));
            let template = resource.filter(|r| r.has_variables()).map(|r| Address::parse(&r.uri));
            let prefix = template.transpose()?.map(|address| address.prefix());
            let linked = resource.is_some_and(|r| r.content.link().is_some());
            let mut manifest = None;
            let (listing, rows) = match listing {
                Listing::Prompt(prompt) => (Some(serde_json::to_string(&prompt)?), None),
                Listing::Resource { own, rows } => {
                    (Some(serde_json::to_string(&own)?), (!rows.is_empty()).then_some(Json(rows)))
                }
                Listing::Skill { skill, files } => {
                    manifest = Some(Json(skill));
                    (Some(serde_json::to_string(&files[0])?), Some(Json(files)))
                }
                Listing::Unlisted => (None, None),
            };
            let address = resource.map(|r| &r.uri);
            let row = (
                Word(kind),
                &item.name,
                id,
                revision,
                address,
                uri,
                prefix,
                linked,
                listing,
                rows,
                manifest,
            );
            self.db.run("INSERT INTO catalog VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        let after = self.entry(id)?;
        if before == after {
            return Ok(());
        }

        match kind {
            Kind::Prompt => {
                self.db.run("UPDATE workspace SET prompts_version = prompts_version + 1", [])?
            }
            Kind::Resource | Kind::Skill => {
                self.db.run("UPDATE workspace SET resources_version = resources_version + 1", [])?
            }
            Kind::Snippet => 0,
        };
        let key = |entry: &Option<Entry>| {
            entry.as_ref().map(|(name, address, ..)| (name.clone(), address.clone()))
        };
        if key(&before) != key(&after) {
            self.unsettled.extend(
                self.db.column::<ItemId>("SELECT id FROM items WHERE blocked_by = ?", [id])?,
            );
            for (name, ..) in before.into_iter().chain(after).filter(|_| kind == Kind::Snippet) {
                let users = self.users_of(&Item::new(name, Body::Snippet(Default::default())))?;
                self.unsettled.extend(users);
            }
        }
        Ok(())
    }
}
