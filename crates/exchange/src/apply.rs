//! Bringing entries into a workspace, whatever files they were read from.

use std::collections::HashMap;

use cuebook_core::{
    ErrorKind, Phrase, Progress, Result, checks::Checks, content_hash, item::Kind, phrase,
};
use cuebook_workspace::{Author, Edit, Filing, ItemId, ItemSummary, Mode, Store, links::read_file};

use crate::{
    Outcome, ReportEntry,
    entry::{Entry, Fingerprint, Incoming, Released},
    matching::assign_ids,
    report::refused,
};

/// What to do with an entry, decided before anything is written.
enum Step {
    Create,
    Update(Changes),
    Leave(Outcome, Phrase),
}

/// The parts of an entry that replace the workspace's.
#[derive(Default, PartialEq)]
struct Changes {
    content: bool,
    filing: bool,
    mode: bool,
    release: bool,
    checks: Option<Checks>,
}

/// Returns a report for each entry, in their order, which it sorts.
pub fn apply(
    edit: &mut Edit,
    source: &str,
    entries: &mut [Incoming],
    progress: &Progress,
) -> Result<Vec<ReportEntry>> {
    // Of two that want one name or address the first gets it, so what was served goes first.
    entries.sort_by_key(|Incoming { entry, .. }| {
        (!matches!(entry.released, Released::Draft), entry.item.kind() != Kind::Snippet)
    });
    let ids = assign_ids(edit, source, entries)?;
    let mut steps = Vec::new();
    progress.begin(phrase!("Comparing"), Some(entries.len()))?;
    for (new, id) in entries.iter().zip(&ids) {
        steps.push(plan(edit, source, *id, &new.entry)?);
        progress.advance()?;
    }

    let (mut reports, mut releases) = (Vec::new(), Vec::new());
    progress.begin(phrase!("Taking in items"), Some(entries.len()))?;
    for ((new, id), step) in entries.iter().zip(&ids).zip(steps) {
        let mut notes = new.notes.clone();
        let outcome = match or_refusal(store(edit, *id, new, &step))? {
            Err(why) => {
                notes.push(why);
                Outcome::Failed
            }
            Ok(outcome) => outcome,
        };
        match step {
            Step::Leave(_, why) => notes.push(why),
            _ if outcome == Outcome::Failed => {}
            Step::Update(Changes { release: false, .. }) => {}
            Step::Create | Step::Update(_) => releases.push(reports.len()),
        }
        if outcome.is_stored() {
            edit.set_origin(*id, source, &new.entry.fingerprint().to_string())?;
        }
        let (path, name) = (new.path.clone(), new.entry.item.name.clone());
        let item = edit.find(*id)?.map(|summary| summary.id);
        reports.push(ReportEntry { path, item, name, format: String::new(), outcome, notes });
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

fn plan(store: &Store, source: &str, id: ItemId, entry: &Entry) -> Result<Step> {
    let Some(summary) = store.find(id)? else { return Ok(Step::Create) };
    let (theirs, ours) = (entry.fingerprint(), Entry::load(store, &summary)?.fingerprint());
    let agreed = Fingerprint::agreed(store, id, source)?;
    let was =
        |part: fn(&Fingerprint) -> &String, side| agreed.as_ref().map(part) == Some(part(side));
    if summary.trashed_at.is_some() {
        let is_news = theirs.content != ours.content && !was(|f| &f.content, &theirs);
        return Ok(Step::Leave(
            if is_news { Outcome::Conflict } else { Outcome::Skipped },
            phrase!("It is in the trash. To import it, restore it or delete it for good first"),
        ));
    }
    let content = theirs.content != ours.content;
    if content && !was(|f| &f.content, &ours) && is_edited(store, &summary)? {
        let why = phrase!(
            "It was edited in the studio, and is left as it is. To keep both changes, make the file's in the studio too. To take the file instead, restore the revision last imported or exported under History, and import again"
        );
        return Ok(Step::Leave(Outcome::Conflict, why));
    }
    let is_fed = store.revision(summary.draft)?.author == Author::Script;
    if content && is_fed && was(|f| &f.content, &theirs) {
        let why = phrase!("The file is as it was, so the content that a script has set stays");
        return Ok(Step::Leave(Outcome::Skipped, why));
    }
    // Filing, hiding and holding make no revision. They stand until the file says something new.
    let is_new = |part: fn(&Fingerprint) -> &String, is_stated: bool| {
        part(&theirs) != part(&ours) && !was(part, &theirs) && (is_stated || agreed.is_some())
    };
    let mode = is_new(|f| &f.mode, entry.mode != Mode::Live);
    let stays_held = summary.mode == Mode::Held && is_new(|f| &f.release, true);
    // Checks have no history to fall back on, so where both sides changed them, both are kept.
    let kept = if was(|f| &f.checks, &ours) { Checks::default() } else { store.checks(id)? };
    let has_new_checks = is_new(|f| &f.checks, entry.checks != Checks::default());
    Ok(Step::Update(Changes {
        checks: has_new_checks.then(|| entry.checks.clone().merged_with(kept)),
        content,
        filing: is_new(|f| &f.filing, entry.filing != Filing::default()),
        mode,
        release: entry.mode == Mode::Held && (mode || stays_held),
    }))
}

fn is_edited(store: &Store, summary: &ItemSummary) -> Result<bool> {
    Ok(!matches!(store.revision(summary.draft)?.author, Author::Import | Author::Script))
}

fn store(edit: &mut Edit, id: ItemId, new: &Incoming, step: &Step) -> Result<Outcome> {
    let Entry { item, filing, mode, checks, .. } = &new.entry;
    let changes = match step {
        Step::Leave(outcome, _) => return Ok(*outcome),
        Step::Create => None,
        Step::Update(changes) => Some(changes),
    };
    for file in new.files.iter().filter(|_| changes.is_none_or(|c| c.content || c.release)) {
        let bytes = read_file(file).map_err(|e| e.with_kind(ErrorKind::Invalid))?;
        // A skill holds its text files itself.
        if new.entry.has_stored_file(&content_hash(&bytes)) {
            edit.store_file("", &bytes)?;
        }
    }
    match changes {
        None => edit.create(id, item, filing, Author::Import)?,
        // Saved even if it is the same, so that no rename in this import rewrites it.
        Some(_) => drop(edit.save(id, edit.summary(id)?.draft, item, Author::Import)?),
    }
    if changes.is_none_or(|changes| changes.mode) && *mode != Mode::Held {
        edit.set_mode(id, *mode)?;
    }
    if let Some(checks) = changes.map_or(Some(checks), |changes| changes.checks.as_ref()) {
        edit.set_checks(id, checks)?;
    }
    let Some(changes) = changes else { return Ok(Outcome::Created) };
    if changes.filing {
        edit.set_filing(id, filing)?;
    }
    Ok(if *changes == Changes::default() { Outcome::Unchanged } else { Outcome::Updated })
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
