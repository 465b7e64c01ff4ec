//! Saving drafts as revisions.
//!
//! Every save is a new revision, so that the next one can name it as its base. What keeps the
//! history short is that a run of saves ends up as its last revision alone.

use cuebook_core::{Result, bail, item::Item, limits};

use super::Edit;
use crate::{
    Author, ItemId, RevisionId, Shape,
    database::{Json, Query, Word},
};

/// A pause this long, in seconds, ends a run of typing.
const PAUSE: i64 = 2 * 60;
/// So does typing for this long, so that a long sitting leaves steps to go back to.
const LONGEST_RUN: i64 = 15 * 60;
/// So does deleting this many bytes at once, which may have been a slip.
const LARGE_CUT: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Run {
    first: RevisionId,
    started: i64,
}

impl Edit<'_> {
    /// Saves a draft, valid or not, that was edited from the revision `base`. If another writer
    /// has saved since, both versions stay in the history and the new one records the clash.
    pub fn save(
        &mut self,
        id: ItemId,
        base: RevisionId,
        item: &Item,
        author: Author,
    ) -> Result<RevisionId> {
        let summary = self.summary(id)?;
        let current = self.content(summary.draft)?;
        self.saved.insert(id);
        if current == *item {
            return Ok(summary.draft);
        }
        if item.kind() != summary.kind {
            bail!(Invalid, "An item cannot change its kind");
        }
        self.check_storable(item)?;
        // A file brings its own checks.
        if let Some((old, new)) =
            item.renamed_argument(&current).filter(|_| author != Author::Import)
        {
            self.rename_in_checks(id, old, new)?;
        }
        let clash = Some(summary.draft).filter(|draft| *draft != base);
        if let Some(theirs) = clash {
            self.keep(theirs)?;
        }
        // The editor's undo can bring back a file, so the revision that has it must stay.
        let same_files = current.files().iter().all(|file| item.files().contains(file));
        let length = |item: &Item| item.texts().iter().map(|text| text.len()).sum::<usize>();
        let cuts_little = length(&current) < length(item) + LARGE_CUT;
        let run = self
            .open_run(summary.draft, author)?
            .filter(|_| same_files && cuts_little || author == Author::Script);
        let revision = self.add_draft(id, item, author, Some(base), run)?;
        // The clash is carried along the run, since the revision that met it is about to go.
        let sql = "UPDATE revisions SET clash = coalesce(?, (SELECT clash FROM revisions WHERE id = ? AND ?)) WHERE id = ?";
        self.db.run(sql, (clash, summary.draft, run.is_some(), revision))?;
        Ok(revision)
    }

    /// Makes an older revision the draft again, as a new revision.
    pub fn restore(&mut self, id: ItemId, revision: RevisionId) -> Result<RevisionId> {
        self.save(id, self.summary(id)?.draft, &self.content(revision)?, Author::Restore)
    }

    pub fn label(&mut self, id: ItemId, revision: RevisionId, label: &str) -> Result<()> {
        self.revision(revision)?;
        self.db.run(
            "UPDATE revisions SET label = ?, kept = 1 WHERE id = ?",
            (label.trim(), revision),
        )?;
        self.record_change(id)
    }

    /// Notes that the user has seen the draft's clash. The other version stays in the history.
    pub fn dismiss_clash(&mut self, id: ItemId) -> Result<()> {
        self.db.run("UPDATE revisions SET clash = NULL WHERE id = ?", [self.summary(id)?.draft])?;
        self.record_change(id)
    }

    /// Ends the run of typing that the revision is in, so that it stays in the history.
    pub fn keep(&self, revision: RevisionId) -> Result<()> {
        self.db.run("UPDATE revisions SET kept = 1 WHERE id = ?", [revision]).map(drop)
    }

    pub(super) fn check_storable(&self, item: &Item) -> Result<()> {
        let rows = item.resource().map_or(&[][..], |resource| &resource.known.rows);
        let cells: usize =
            rows.iter().flatten().map(|cell| cell.as_str().map_or(8, str::len)).sum();
        let icons: usize = item.icons.iter().map(|icon| icon.src.len()).sum();
        let texts: usize = item.texts().iter().map(|text| text.len()).sum();
        limits::check_text(
            texts.max(cells).max(icons + item.title.len() + item.description.len()),
        )?;
        for file in item.files() {
            if self.db.value::<i64>("SELECT 1 FROM blobs WHERE hash = ?", [&file.hash])?.is_none() {
                bail!(
                    Invalid,
                    "{name} is no longer in the workspace; add it again",
                    name = file.name
                );
            }
        }
        Ok(())
    }

    pub(super) fn add_draft(
        &mut self,
        id: ItemId,
        item: &Item,
        author: Author,
        base: Option<RevisionId>,
        run: Option<Run>,
    ) -> Result<RevisionId> {
        let revision = self.add_revision(id, item, author, base, run)?;
        let sql = "UPDATE items SET draft = ?, name = ?, title = ?, shape = ? WHERE id = ?";
        self.db.run(sql, (revision, &item.name, &item.title, Word(Shape::of(item)), id))?;
        self.index(id, item)?;
        self.unsettled.push_back(id);
        Ok(revision)
    }

    pub(super) fn add_revision(
        &self,
        id: ItemId,
        item: &Item,
        author: Author,
        base: Option<RevisionId>,
        run: Option<Run>,
    ) -> Result<RevisionId> {
        let sql = "
            INSERT INTO revisions (item, number, base, author, writer, run, run_started, saved_at, body)
            VALUES (
                ?1, (SELECT coalesce(max(number), 0) + 1 FROM revisions WHERE item = ?1), ?2, ?3, ?4,
                coalesce(?5, (SELECT seq + 1 FROM sqlite_sequence WHERE name = 'revisions'), 1),
                coalesce(?6, ?7), ?7, ?8)";
        let (first, started) = run.map(|run| (run.first, run.started)).unzip();
        self.db.run(
            sql,
            (id, base, Word(author), self.writer, first, started, self.now, Json(item)),
        )?;
        let revision = self.db.last_insert_rowid();

        let snippets = item.included_snippets().into_iter().map(|name| ("snippet", name));
        let resources = item.used_addresses().into_iter().map(|address| ("resource", address));
        let files = item.files().into_iter().map(|file| ("file", file.hash.clone()));
        for (kind, target) in snippets.chain(resources).chain(files) {
            self.db.run(
                "INSERT OR IGNORE INTO dependencies VALUES (?, ?, ?)",
                (revision, kind, target),
            )?;
        }
        Ok(revision)
    }

    /// Drops the revisions that the draft's run has left behind, and closes the gap in numbers.
    pub(super) fn fold_run(&self, id: ItemId) -> Result<()> {
        let sql = "
            SELECT old.id FROM items JOIN revisions new ON new.id = draft
            JOIN revisions old ON old.item = items.id AND old.run = new.run
            WHERE items.id = ? AND old.id != draft AND old.id IS NOT served AND NOT old.kept";
        let folded = self.db.column(sql, [id])?;
        if folded.is_empty() {
            return Ok(());
        }
        self.delete_revisions(&folded)?;
        let sql = "
            UPDATE revisions SET number = (
                SELECT coalesce(max(number), 0) + 1 FROM revisions older WHERE item = ?1 AND older.id < revisions.id)
            WHERE id = (SELECT draft FROM items WHERE id = ?1)";
        self.db.run(sql, [id]).map(drop)
    }

    /// Deletes the files that only these revisions have, too.
    pub(super) fn delete_revisions(&self, revisions: &[RevisionId]) -> Result<()> {
        for revision in revisions {
            let sql = "SELECT target FROM dependencies WHERE revision = ? AND kind = 'file'";
            let hashes: Vec<String> = self.db.column(sql, [revision])?;
            self.db.run("DELETE FROM revisions WHERE id = ?", [revision])?;
            for hash in hashes {
                let sql = "
                    DELETE FROM blobs WHERE hash = ?1
                    AND NOT EXISTS (SELECT 1 FROM dependencies WHERE kind = 'file' AND target = ?1)";
                self.db.run(sql, [hash])?;
            }
        }
        Ok(())
    }

    /// The run that a save by `author` on top of `draft` continues, if any.
    fn open_run(&self, draft: RevisionId, author: Author) -> Result<Option<Run>> {
        let sql = "SELECT run, run_started, saved_at, writer FROM revisions WHERE id = ? AND author = ? AND NOT kept";
        let last = self.db.first::<(_, i64, i64, uuid::Uuid)>(sql, (draft, Word(author)))?;
        Ok(last.and_then(|(first, started, saved_at, writer)| {
            let typing = writer == self.writer
                && self.now - saved_at < PAUSE
                && self.now - started < LONGEST_RUN;
            let continues = author == Author::Script || author == Author::Studio && typing;
            continues.then_some(Run { first, started })
        }))
    }
}
