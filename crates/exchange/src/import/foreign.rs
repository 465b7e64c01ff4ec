//! Importing what is not in Cuebook's own format, and so has no ids and may repeat names.

use std::{
    collections::{HashMap, HashSet},
    io::Write,
    path::{Path, PathBuf},
};

use cuebook_core::{
    Phrase, Progress, Result,
    capture::{Capture, Captured},
    content_hash,
    item::Item,
    phrase,
};
use cuebook_workspace::{Edit, Filing, Mode, Store, links::resolve};
use tempfile::{NamedTempFile, TempPath};

use super::identity::{PLACE, identify};
use crate::{
    Outcome, ReportEntry,
    apply::{Source, Terms, apply},
    entry::{Entry, Incoming, Released},
    imported,
};

/// The origin under which all such items record what they last agreed on.
pub const SOURCE: &str = "other tools";
/// The origin that holds the path of an item's file.
const FILE: &str = "file";

pub struct Found {
    /// Tells the same prompt again in a later import. A hash, since a URL may hold a secret.
    pub place: String,
    format: &'static str,
    pub new: Incoming,
}

#[derive(Default)]
pub struct Foreign {
    /// What the user chose, resolved.
    roots: Vec<PathBuf>,
    found: Vec<Found>,
    /// Files that gave no item.
    others: Vec<ReportEntry>,
    /// Hold a server's binary content until it is stored.
    files: Vec<TempPath>,
}

impl Found {
    pub fn new(
        place: &str,
        path: String,
        format: &'static str,
        item: Item,
        filing: Filing,
        notes: Vec<Phrase>,
    ) -> Self {
        let (mode, released) = (Mode::Live, Released::Draft);
        let (checks, pins, imported) = Default::default();
        let entry = Entry { id: None, item, filing, mode, checks, released, pins, imported };
        let new = Incoming { path, entry, files: Vec::new(), links: Vec::new(), notes };
        Self::of(place, format, new)
    }

    pub fn of(place: &str, format: &'static str, mut new: Incoming) -> Self {
        new.entry.imported = imported::mark(&new.entry.item);
        Self { place: content_hash(place.as_bytes()), format, new }
    }
}

impl Foreign {
    pub fn add(&mut self, root: PathBuf, found: Vec<Found>, others: Vec<ReportEntry>) {
        self.roots.push(root);
        self.found.extend(found);
        self.others.extend(others);
    }

    pub fn add_capture(&mut self, capture: &Capture) -> Result<()> {
        for (label, captured) in &capture.items {
            let Captured { item, files, notes } = match captured {
                Ok(captured) => captured,
                Err(error) => {
                    self.leave(label, Outcome::Failed, &error.phrase);
                    continue;
                }
            };
            let place = format!("{}\n{}\n{label}", capture.address, item.kind());
            let filing = Filing { folder: capture.name.clone(), tags: Vec::new() };
            let mut found =
                Found::new(&place, label.clone(), "", item.clone(), filing, notes.clone());
            for bytes in files {
                let mut file = NamedTempFile::new()?;
                file.write_all(bytes)?;
                found.new.files.push(file.path().to_owned());
                self.files.push(file.into_temp_path());
            }
            self.found.push(found);
        }
        for (label, why) in &capture.skipped {
            self.leave(label, Outcome::Skipped, why);
        }
        Ok(())
    }

    pub fn apply(
        mut self,
        edit: &mut Edit,
        terms: Terms,
        progress: &Progress,
    ) -> Result<Vec<ReportEntry>> {
        // A file may have been named twice: by itself, and by its folder.
        let mut seen = HashSet::new();
        self.found.retain(|found| seen.insert(found.place.clone()));
        identify(edit, &mut self.found, progress)?;
        let (mut entries, mut details) = (Vec::new(), HashMap::new());
        for Found { place, format, new } in self.found {
            details.insert(new.entry.id, (place, format));
            entries.push(new);
        }
        let source = Source { name: SOURCE, folder: None, terms };
        let mut reports = apply(edit, &source, &mut entries, progress)?;
        for (new, report) in entries.iter().zip(&mut reports) {
            let Some((place, format)) = details.remove(&new.entry.id) else { continue };
            report.format = format.to_owned();
            if let Some(id) = report.item.filter(|_| report.outcome.is_stored()) {
                edit.set_origin(id, PLACE, &place)?;
                // A server's items have no format, and no file.
                let file = (!format.is_empty()).then(|| resolve(new.path.as_ref())).transpose()?;
                edit.set_origin(id, FILE, &file.unwrap_or_default().to_string_lossy())?;
            }
        }
        reports.append(&mut self.others);
        reports.extend(orphans(edit, &self.roots)?);
        reports.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(reports)
    }

    fn leave(&mut self, label: &str, outcome: Outcome, why: &Phrase) {
        let report = ReportEntry::of_file(label, outcome, vec![why.clone()]);
        self.others.push(ReportEntry { name: label.to_owned(), ..report });
    }
}

/// The items whose files were below `roots`, and are there no longer.
fn orphans(store: &Store, roots: &[PathBuf]) -> Result<Vec<ReportEntry>> {
    let is_gone = |file: &Path| roots.iter().any(|root| file.starts_with(root)) && !file.exists();
    let mut orphans = Vec::new();
    for item in store.items()?.into_iter().filter(|item| item.trashed_at.is_none()) {
        if let Some(file) = store.origin(item.id, FILE)?.filter(|file| is_gone(file.as_ref())) {
            let why = phrase!(
                "The file is gone, but “{name}” stays until you delete it",
                name = item.name
            );
            let report = ReportEntry::of_file(&file, Outcome::Gone, vec![why]);
            orphans.push(ReportEntry { item: Some(item.id), name: item.name, ..report });
        }
    }
    Ok(orphans)
}
