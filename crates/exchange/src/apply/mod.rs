//! Bringing entries into a workspace, whatever files they were read from.

mod choices;
mod matching;
mod merging;
mod plan;

use std::{collections::HashMap, path::Path};

use cuebook_core::{
    ErrorKind, Phrase, Progress, Result, content_hash,
    item::{Item, Kind},
    phrase,
};
use cuebook_workspace::{Author, Edit, ItemId, Mode, links::read_file};

pub use self::choices::{Choice, Choices};
use self::{
    matching::assign_ids,
    plan::{Content, Step, plan},
};
use crate::{
    Outcome, ReportEntry,
    entry::{Entry, Incoming, Released},
    imported,
    report::refused,
    sync::checkout_of,
};

/// What holds for all the sources of one import.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub choices: &'a Choices,
    /// The folder that the workspace is synced with.
    pub tied: Option<&'a Path>,
}

impl Terms<'_> {
    /// Where the team keeps both the shared folder and the files that it imports.
    pub fn checkout(&self) -> Option<&Path> {
        checkout_of(self.tied?)
    }
}

pub struct Source<'a> {
    /// The origin under which an item records what it last agreed on with this source.
    pub name: &'a str,
    /// The workspace folder, as the user named it. Other tools' files have none, and only they are
    /// merged with edits: an export or a sync can bring a folder up to date instead.
    pub folder: Option<&'a Path>,
    pub terms: Terms<'a>,
}

impl Source<'_> {
    fn path_of(&self, new: &Incoming) -> String {
        self.folder.unwrap_or(Path::new("")).join(&new.path).display().to_string()
    }
}

/// Returns a report for each entry, in their order, which it sorts.
pub fn apply(
    edit: &mut Edit,
    source: &Source,
    entries: &mut [Incoming],
    progress: &Progress,
) -> Result<Vec<ReportEntry>> {
    // Of two that want one name or address the first gets it, so what was served goes first.
    entries.sort_by_key(|Incoming { entry, .. }| {
        (!matches!(entry.released, Released::Draft), entry.item.kind() != Kind::Snippet)
    });
    let ids = assign_ids(edit, source.name, entries)?;
    let mut steps = Vec::new();
    progress.begin(phrase!("Comparing"), Some(entries.len()))?;
    for (new, id) in entries.iter().zip(&ids) {
        let choice = source.terms.choices.of(&source.path_of(new), &new.entry.item.name);
        steps.push(plan(edit, source, *id, new, choice)?);
        progress.advance()?;
    }

    let (mut reports, mut releases) = (Vec::new(), Vec::new());
    progress.begin(phrase!("Taking in items"), Some(entries.len()))?;
    for ((new, id), step) in entries.iter().zip(&ids).zip(steps) {
        let (mut notes, mut diff) = (new.notes.clone(), Vec::new());
        let outcome = match or_refusal(store(edit, *id, new, &step))? {
            Err(why) => {
                notes.push(why);
                Outcome::Failed
            }
            Ok(outcome) => outcome,
        };
        match step {
            Step::Leave(_, why) => notes.insert(0, why),
            Step::Conflict(why, rows) => {
                notes.insert(0, why);
                diff = rows;
            }
            _ if outcome == Outcome::Failed => {}
            Step::Create => releases.push(reports.len()),
            Step::Update(changes) => {
                notes = changes.note().into_iter().chain(notes).collect();
                releases.extend(changes.release.then_some(reports.len()));
            }
        }
        if outcome.is_stored() {
            edit.set_origin(*id, source.name, &new.entry.fingerprint().to_string())?;
            if source.folder.is_none() {
                imported::keep_original(edit, *id, &new.entry.item)?;
            }
        }
        let (path, name) = (source.path_of(new), new.entry.item.name.clone());
        let item = edit.find(*id)?.map(|summary| summary.id);
        reports.push(ReportEntry { path, item, name, format: String::new(), outcome, notes, diff });
        progress.advance()?;
    }

    let note = |result| or_refusal(result).map(|done| done.err().map(|why| refused().because(why)));
    for &index in &releases {
        let released = release(edit, ids[index], &entries[index].entry, reports[index].outcome);
        reports[index].notes.extend(note(released)?);
        progress.check()?;
    }
    edit.settle_with(progress)?;
    let actual: HashMap<_, _> =
        entries.iter().zip(&ids).filter_map(|(new, id)| Some((new.entry.id?, *id))).collect();
    for index in releases.into_iter().filter(|index| entries[*index].entry.mode == Mode::Held) {
        let pins = entries[index].entry.pins.iter();
        let pins: Vec<_> = pins.map(|(id, item)| (*actual.get(id).unwrap_or(id), item)).collect();
        reports[index].notes.extend(note(edit.adopt_pins(ids[index], &pins))?);
        progress.check()?;
    }
    Ok(reports)
}

/// Sets a fault of one item apart from one of the disk, which has to end the whole transaction.
pub fn or_refusal<T>(outcome: Result<T>) -> Result<Result<T, Phrase>> {
    match outcome {
        Err(error) if error.kind == ErrorKind::Failed => Err(error),
        outcome => Ok(outcome.map_err(|error| error.phrase)),
    }
}

/// Notes why drafts are refused. Call it last: a later source may bring what an item lacks.
pub fn note_refusals(edit: &mut Edit, reports: &mut [ReportEntry]) -> Result<()> {
    edit.settle()?;
    for report in reports.iter_mut().filter(|report| report.outcome.is_stored()) {
        let Some(id) = report.item else { continue };
        let note = edit.summary(id)?.refusal.map(|finding| refused().because(finding.located()));
        let note = note.filter(|note| !report.notes.contains(note));
        report.notes.extend(note);
    }
    Ok(())
}

fn store(edit: &mut Edit, id: ItemId, new: &Incoming, step: &Step) -> Result<Outcome> {
    let Entry { item, filing, mode, checks, .. } = &new.entry;
    let changes = match step {
        Step::Leave(outcome, _) => return Ok(*outcome),
        Step::Conflict(..) => return Ok(Outcome::Conflict),
        Step::Create => None,
        Step::Update(changes) => Some(changes),
    };
    let has_news = changes.is_none_or(|changes| {
        changes.release || !matches!(changes.content, Content::Same | Content::Edited)
    });
    for file in new.files.iter().filter(|_| has_news) {
        let bytes = read_file(file).map_err(|e| e.with_kind(ErrorKind::Invalid))?;
        // A skill holds its text files itself.
        if new.entry.has_stored_file(&content_hash(&bytes)) {
            edit.store_file("", &bytes)?;
        }
    }
    match changes {
        None => edit.create(id, item, filing, Author::Import)?,
        Some(changes) => save(edit, id, item, &changes.content)?,
    }
    if changes.is_none_or(|changes| changes.mode) && *mode != Mode::Held {
        edit.set_mode(id, *mode)?;
    }
    if let Some(checks) = changes.map_or(Some(checks), |changes| changes.checks.as_ref()) {
        edit.set_checks(id, checks)?;
    }
    if changes.is_none_or(|changes| changes.mark) {
        imported::save(edit, id, &new.entry.imported)?;
    }
    let Some(changes) = changes else { return Ok(Outcome::Created) };
    if changes.filing {
        edit.set_filing(id, filing)?;
    }
    Ok(changes.outcome())
}

fn save(edit: &mut Edit, id: ItemId, theirs: &Item, content: &Content) -> Result<()> {
    let mine = edit.summary(id)?.draft;
    let new = match content {
        Content::Edited | Content::Absorbed => return Ok(()),
        Content::Merged(merged) => merged,
        // Saved even if it is the same, so that no rename in this import rewrites it.
        Content::Same | Content::Theirs | Content::Mine => theirs,
    };
    edit.save(id, mine, new, Author::Import)?;
    if matches!(content, Content::Mine) {
        edit.restore(id, mine)?;
    }
    Ok(())
}

pub fn release(edit: &mut Edit, id: ItemId, entry: &Entry, outcome: Outcome) -> Result<()> {
    if entry.mode != Mode::Held && !matches!(entry.released, Released::Earlier(_)) {
        return Ok(());
    }
    // A draft that lacks a snippet must not replace a release that works.
    let summary = edit.summary(id)?;
    if outcome == Outcome::Updated && matches!(entry.released, Released::Draft) {
        for name in entry.item.included_snippets() {
            if edit.named(Kind::Snippet, &name)?.is_none() {
                let served = summary.served.map(|served| edit.content(served)).transpose()?;
                return edit.adopt_release(id, entry.mode, served.as_ref());
            }
        }
    }
    edit.adopt_release(id, entry.mode, entry.served())
}
