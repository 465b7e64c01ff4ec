//! Importing workspace folders.

use std::path::{Path, PathBuf};

use cuebook_core::{Result, phrase};
use cuebook_workspace::{Edit, Workspace, WorkspaceInfo, links::Access};

use crate::{
    Outcome, Report, ReportEntry,
    apply::{apply, note_refusals},
    folder::{Scan, Seen},
    ledger::{Ledger, Record},
};

/// Where this computer remembers the details that an import last gave the workspace.
const IMPORTED_INFO: &str = "imported info";

/// Imports the folders in one transaction. A bad file is reported; a bad path is an error.
pub fn import(workspace: &Workspace, paths: &[PathBuf]) -> Result<Report> {
    let access = workspace.access();
    let mut folders = Vec::new();
    for path in paths {
        let scan = Scan::of(path, access)?;
        folders.push((path, Ledger::load(access, &scan.root)?, scan));
    }
    let mut imported_info = access.recall(IMPORTED_INFO)?.flatten();
    let entries = workspace.edit(|edit| {
        let mut all = Vec::new();
        for (path, ledger, scan) in &mut folders {
            let mut reports = Vec::from_iter(import_info(edit, scan, ledger, &mut imported_info)?);
            reports.extend(import_items(edit, access, scan, ledger)?);
            reports.append(&mut scan.others);
            reports.sort_by(|a, b| a.path.cmp(&b.path));
            for report in &mut reports {
                report.path = path.join(&report.path).display().to_string();
            }
            all.extend(reports);
        }
        note_refusals(edit, &mut all)?;
        Ok(all)
    })?;
    access.remember(IMPORTED_INFO, &imported_info)?;
    for (_, ledger, scan) in &folders {
        ledger.save(access, &scan.root)?;
    }
    Ok(Report { entries })
}

fn import_items(
    edit: &mut Edit,
    access: &Access,
    scan: &mut Scan,
    ledger: &mut Ledger,
) -> Result<Vec<ReportEntry>> {
    let reports = apply(edit, &scan.root.to_string_lossy(), &mut scan.entries)?;
    let mut approved = false;
    for (new, report) in scan.entries.iter().zip(&reports) {
        let Some(id) = report.item.filter(|_| report.outcome.is_stored()) else { continue };
        for link in new.links.iter().filter(|link| access.check(link).is_err()) {
            access.approve(link)?;
            approved = true;
        }
        let files = new.files.iter().filter_map(|file| inside(&scan.root, file)).collect();
        let record = Record { imported: Some((id, files)), ..record(&scan.seen[&new.path]) };
        ledger.files.insert(new.path.clone(), record);
    }
    if approved {
        edit.touch_links()?;
    }
    Ok(reports)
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

fn inside(root: &Path, file: &Path) -> Option<String> {
    let segments: Option<Vec<_>> =
        file.strip_prefix(root).ok()?.iter().map(|s| s.to_str()).collect();
    Some(segments?.join("/"))
}
