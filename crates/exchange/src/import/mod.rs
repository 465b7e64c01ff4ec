//! One import: of workspace folders, other tools' files and what was copied from a server.

mod foreign;
mod identity;
mod libraries;
mod naming;
mod undo;
mod walk;
mod workspace_folder;

use std::path::{Path, PathBuf};

use cuebook_core::{Progress, Result, capture::Capture, error, phrase};
use cuebook_workspace::{
    Edit, Workspace, WorkspaceInfo,
    links::{Access, resolve},
};

pub(crate) use self::identity::file_of;
use self::{foreign::Foreign, undo::Before, walk::Walk, workspace_folder::WorkspaceFolder};
pub use self::{
    libraries::{Library, libraries},
    undo::{Undo, Undone},
};
use crate::{
    Choices, Importer, Report,
    apply::{Terms, note_refusals},
    sync::tied_folder,
};

/// Where this computer remembers the details that an import last gave the workspace.
const IMPORTED_INFO: &str = "imported info";

#[derive(Default)]
pub struct Import {
    pub paths: Vec<PathBuf>,
    /// Without one, each file's format is recognised.
    pub format: Option<&'static Importer>,
    pub capture: Option<Capture>,
    pub choices: Choices,
}

/// All that an import has read.
struct Batch<'a> {
    folders: Vec<WorkspaceFolder>,
    foreign: Foreign,
    imported_info: Option<WorkspaceInfo>,
    choices: &'a Choices,
    tied: Option<PathBuf>,
}

/// Imports files and folders as they are recognised.
pub fn import(workspace: &Workspace, paths: &[PathBuf]) -> Result<Report> {
    let import = Import { paths: paths.to_vec(), ..Import::default() };
    Ok(import.run(workspace, &Progress::default())?.0)
}

/// Imports a folder in Cuebook's own format, whatever else its files may look like.
pub fn import_folder(workspace: &Workspace, folder: &Path) -> Result<Report> {
    let (access, progress) = (workspace.access(), &Progress::default());
    let import = Import::default();
    let mut batch = import.read(access, progress)?;
    batch.folders.push(WorkspaceFolder::read(folder.to_owned(), access, progress)?);
    Ok(batch.run(workspace, progress)?.0)
}

impl Import {
    /// What [`Import::run`] would report. It does the same work, and rolls it back.
    pub fn plan(&self, workspace: &Workspace, progress: &Progress) -> Result<Report> {
        let (mut batch, mut plan) = (self.read(workspace.access(), progress)?, None);
        let rolled_back = workspace.edit(|edit| {
            plan = Some(batch.apply(edit, progress)?);
            Err(error!(Failed, "This is only a plan"))
        });
        plan.map_or(rolled_back, Ok)
    }

    /// Imports in one transaction, which a cancel rolls back. A bad file is reported; a bad path
    /// is an error.
    pub fn run(&self, workspace: &Workspace, progress: &Progress) -> Result<(Report, Undo)> {
        self.read(workspace.access(), progress)?.run(workspace, progress)
    }

    fn read(&self, access: &Access, progress: &Progress) -> Result<Batch<'_>> {
        progress.begin(phrase!("Reading files"), None)?;
        let (mut folders, mut foreign) = (Vec::new(), Foreign::default());
        let tied = tied_folder(access)?;
        for path in &self.paths {
            let walk = Walk::of(path, self.format, access, progress)?;
            for folder in walk.workspace_folders {
                // A repository may hold the folder that this workspace is synced with.
                if folder == *path || Some(resolve(&folder)?) != tied {
                    folders.push(WorkspaceFolder::read(folder, access, progress)?);
                }
            }
            foreign.add(resolve(path)?, walk.found, walk.others);
        }
        if let Some(capture) = &self.capture {
            foreign.add_capture(capture)?;
        }
        Ok(Batch {
            folders,
            foreign,
            imported_info: access.recall(IMPORTED_INFO)?.flatten(),
            choices: &self.choices,
            tied,
        })
    }
}

impl Batch<'_> {
    fn run(mut self, workspace: &Workspace, progress: &Progress) -> Result<(Report, Undo)> {
        let access = workspace.access();
        let done = workspace.edit(|edit| {
            let before = Before::take(edit, access, &self, progress)?;
            let report = self.apply(edit, progress)?;
            let undo = Undo::new(edit, before, &report)?;
            // The last chance to cancel, since no rollback takes an approval back.
            progress.begin(phrase!("Finishing"), None)?;
            let links = self.folders.iter().flat_map(|folder| &folder.links);
            let mut approved = false;
            for link in links.filter(|link| access.check(link).is_err()) {
                access.approve(link)?;
                approved = true;
            }
            if approved {
                edit.touch_links()?;
            }
            Ok((report, undo))
        })?;
        access.remember(IMPORTED_INFO, &self.imported_info)?;
        for folder in &self.folders {
            folder.ledger.save(access, &folder.scan.root)?;
        }
        Ok(done)
    }

    fn apply(&mut self, edit: &mut Edit, progress: &Progress) -> Result<Report> {
        let terms = Terms { choices: self.choices, tied: self.tied.as_deref() };
        let mut entries = Vec::new();
        for folder in &mut self.folders {
            entries.extend(folder.apply(edit, &mut self.imported_info, terms, progress)?);
        }
        entries.extend(std::mem::take(&mut self.foreign).apply(edit, terms, progress)?);
        note_refusals(edit, &mut entries)?;
        Ok(Report { entries })
    }
}
