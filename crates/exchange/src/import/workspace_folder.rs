//! Importing a folder in Cuebook's own format.

use std::path::PathBuf;

use cuebook_core::{Progress, Result, phrase};
use cuebook_workspace::{Edit, WorkspaceInfo, links::Access};

use crate::{
    Outcome, ReportEntry,
    apply::{Source, Terms, apply},
    folder::{Scan, Seen, path_inside},
    ledger::{Ledger, Record},
};

pub struct WorkspaceFolder {
    /// As the user named it.
    path: PathBuf,
    pub scan: Scan,
    pub ledger: Ledger,
    /// What the imported items link to, which importing them approves.
    pub links: Vec<PathBuf>,
}

impl WorkspaceFolder {
    pub fn read(path: PathBuf, access: &Access, progress: &Progress) -> Result<Self> {
        let scan = Scan::of(&path, access, progress)?;
        Ok(Self { path, ledger: Ledger::load(access, &scan.root)?, scan, links: Vec::new() })
    }

    pub fn source(&self) -> String {
        self.scan.root.to_string_lossy().into_owned()
    }

    pub fn apply(
        &mut self,
        edit: &mut Edit,
        imported_info: &mut Option<WorkspaceInfo>,
        terms: Terms,
        progress: &Progress,
    ) -> Result<Vec<ReportEntry>> {
        let name = &self.source();
        let Self { path, scan, ledger, links } = self;
        let info = import_info(edit, scan, ledger, imported_info)?;
        let source = Source { name, folder: Some(path), terms };
        let mut reports = apply(edit, &source, &mut scan.entries, progress)?;
        for (new, report) in scan.entries.iter().zip(&reports) {
            let Some(id) = report.item.filter(|_| report.outcome.is_stored()) else { continue };
            links.extend_from_slice(&new.links);
            let files =
                Vec::from_iter(new.files.iter().filter_map(|file| path_inside(&scan.root, file)));
            if new.entry.item.skill().is_some() {
                // Its files are part of it, so an export may replace or remove them.
                let seen = files.iter().filter_map(|file| Some((file, scan.seen.get(file)?)));
                ledger.files.extend(seen.map(|(file, seen)| (file.clone(), record(seen))));
            }
            let record = Record { imported: Some((id, files)), ..record(&scan.seen[&new.path]) };
            ledger.files.insert(new.path.clone(), record);
        }
        for report in info.into_iter().chain(scan.others.drain(..)) {
            reports.push(ReportEntry {
                path: path.join(&report.path).display().to_string(),
                ..report
            });
        }
        reports.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(reports)
    }
}

/// Details are taken if the workspace has none, or has an earlier import of the same ones. They
/// are reported only when they replace others, or are not taken.
fn import_info(
    edit: &mut Edit,
    scan: &Scan,
    ledger: &mut Ledger,
    imported: &mut Option<WorkspaceInfo>,
) -> Result<Option<ReportEntry>> {
    let Some((path, mut theirs)) = scan.info.clone() else { return Ok(None) };
    let report = |outcome, notes| Some(ReportEntry::of_file(&path, outcome, notes));
    let ours = edit.info()?;
    let agreed = ledger.info.as_ref().map(|(_, info)| info);
    let is_blank = ours.title.is_empty() && ours.instructions.is_empty();
    let is_related = agreed.is_some() || ours.name == theirs.name;
    let is_unedited = agreed == Some(&ours) || is_related && imported.as_ref() == Some(&ours);
    // Agents know the workspace by its name, so another folder does not change one in use.
    let is_in_use = !is_related && !edit.items()?.is_empty();
    if theirs.name.trim().is_empty() || is_in_use {
        theirs.name.clone_from(&ours.name);
    }
    if theirs != ours && !is_blank && !is_unedited {
        let outcome = if is_related { Outcome::Conflict } else { Outcome::Skipped };
        let why = phrase!(
            "The workspace keeps its own name, title and instructions. To take the file's, clear the title and instructions in the studio and import again"
        );
        return Ok(report(outcome, vec![why]));
    }
    if let Err(error) = edit.set_info(&theirs) {
        return Ok(report(Outcome::Failed, vec![error.phrase]));
    }
    let stored = edit.info()?;
    let replaced = stored != ours && !is_blank;
    ledger.files.insert(path.clone(), record(&scan.seen[&path]));
    if !is_in_use {
        ledger.info = Some((path.clone(), stored.clone()));
    }
    *imported = Some(stored);
    Ok(report(Outcome::Updated, Vec::new()).filter(|_| replaced))
}

fn record(seen: &Seen) -> Record {
    Record { hash: seen.hash.clone(), imported: None, has_extras: seen.has_extras }
}
