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
use cuebook_workspace::{Edit, Filing, ItemId, ItemSummary, Mode, Store};
use tempfile::{NamedTempFile, TempPath};

use super::identity::{FILE, PLACE, file_of, identify};
use crate::{
    Outcome, ReportEntry,
    apply::{Source, Terms, apply},
    entry::{Entry, Incoming, Released},
    folder::path_inside,
    imported,
    sync::checkout_of,
};

/// The origin under which all such items record what they last agreed on.
pub const SOURCE: &str = "other tools";

pub struct Found {
    /// Tells the same prompt again in a later import. A hash, since a URL may hold a secret.
    pub place: String,
    /// A server's items have none.
    pub file: Option<PathBuf>,
    /// Its file's format holds one prompt.
    pub is_alone: bool,
    pub exported_from: Option<ItemId>,
    pub format: &'static str,
    pub new: Incoming,
}

#[derive(Default)]
pub struct Foreign {
    /// What the user chose, resolved.
    roots: HashSet<PathBuf>,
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
        new.entry.imported = imported::hash(&new.entry.item);
        Self {
            place: content_hash(place.as_bytes()),
            file: None,
            is_alone: false,
            exported_from: None,
            format,
            new,
        }
    }

    pub fn in_file(mut self, file: &Path, is_alone: bool) -> Self {
        let inside = checkout_of(file).and_then(|checkout| path_inside(checkout, file));
        if let Some(path) = inside {
            self.new.entry.imported += &format!(" {path}");
        }
        Self { file: Some(file.to_owned()), is_alone, ..self }
    }
}

impl Foreign {
    pub fn add(&mut self, root: PathBuf, found: Vec<Found>, others: Vec<ReportEntry>) {
        self.roots.insert(root);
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
        self.leave_exports(edit)?;
        let checkout = terms.checkout();
        identify(edit, &mut self.found, checkout, progress)?;
        let (mut entries, mut details) = (Vec::new(), HashMap::new());
        for found in self.found {
            if is_private_copy(edit, &found, checkout)? {
                let why = phrase!(
                    "It is a copy of the team's file, which “{name}” follows",
                    name = found.new.entry.item.name
                );
                self.others.push(ReportEntry::of_file(
                    &found.new.path,
                    Outcome::Skipped,
                    vec![why],
                ));
                continue;
            }
            details.insert(found.new.entry.id, (found.place, found.file, found.format));
            entries.push(found.new);
        }
        let source = Source { name: SOURCE, folder: None, terms };
        let mut reports = apply(edit, &source, &mut entries, progress)?;
        for (new, report) in entries.iter().zip(&mut reports) {
            let Some((place, file, format)) = details.remove(&new.entry.id) else { continue };
            report.format = format.to_owned();
            if let Some(id) = report.item.filter(|_| report.outcome.is_stored()) {
                edit.set_origin(id, PLACE, &place)?;
                edit.set_origin(id, FILE, &file.unwrap_or_default().to_string_lossy())?;
            }
        }
        reports.append(&mut self.others);
        reports.extend(orphans(edit, &self.roots, checkout)?);
        reports.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(reports)
    }

    fn leave_exports(&mut self, store: &Store) -> Result<()> {
        for found in std::mem::take(&mut self.found) {
            match found.exported_from.map(|id| store.find(id)).transpose()?.flatten() {
                Some(ItemSummary { name, .. }) => {
                    let why = vec![phrase!("Cuebook exported it from “{name}”", name)];
                    self.others.push(ReportEntry::of_file(&found.new.path, Outcome::Skipped, why));
                }
                None => self.found.push(found),
            }
        }
        Ok(())
    }

    fn leave(&mut self, label: &str, outcome: Outcome, why: &Phrase) {
        let report = ReportEntry::of_file(label, outcome, vec![why.clone()]);
        self.others.push(ReportEntry { name: label.to_owned(), ..report });
    }
}

/// Whether the entry's item follows another file, which the team has in its `checkout`.
fn is_private_copy(store: &Store, found: &Found, checkout: Option<&Path>) -> Result<bool> {
    let Some((id, team)) = found.new.entry.id.zip(checkout) else { return Ok(false) };
    let own = file_of(store, id, checkout)?;
    Ok(own.is_some_and(|own| {
        own.starts_with(team) && found.file.as_ref() != Some(&own) && own.exists()
    }))
}

/// The items whose files were below `roots`, and are there no longer.
fn orphans(
    store: &Store,
    roots: &HashSet<PathBuf>,
    checkout: Option<&Path>,
) -> Result<Vec<ReportEntry>> {
    let is_gone = |file: &PathBuf| file.ancestors().any(|up| roots.contains(up)) && !file.exists();
    let mut orphans = Vec::new();
    for ItemSummary { id, name, trashed_at, .. } in store.items()? {
        if let Some(file) =
            file_of(store, id, checkout)?.filter(|f| trashed_at.is_none() && is_gone(f))
        {
            let why = phrase!("The file is gone, but “{name}” stays until you delete it", name);
            let report = ReportEntry::of_file(&file.to_string_lossy(), Outcome::Gone, vec![why]);
            orphans.push(ReportEntry { item: Some(id), name, ..report });
        }
    }
    Ok(orphans)
}
