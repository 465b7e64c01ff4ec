//! Importing, exporting and folder sync.

mod sync;

use std::path::PathBuf;

use cuebook_core::{Result, bail, diff::DiffRow};
use cuebook_exchange::{
    IMPORTERS, Import, Importer, Library, Report, Undo, Undone,
    sync::{Side, Status},
};
use cuebook_server::Remote;
use parking_lot::Mutex;
use serde::Deserialize;
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;

use self::sync::{settle_conflict, sync_diff, sync_status, tie_folder, untie_folder};
use crate::{events::HostEvent, studio::Studio};

commands! {
    import_formats() -> Vec<(String, String)>;
    import_libraries() -> Vec<Library>;
    choose_import_files() -> Vec<PathBuf>;
    plan_import(source: ImportSource) -> Report;
    run_import(source: ImportSource) -> Report;
    undo_import() -> Undone;
    export_to(folder: PathBuf) -> usize;
    sync_status() -> Status;
    tie_folder(folder: PathBuf) -> ();
    untie_folder() -> ();
    sync_diff(path: String) -> Vec<DiffRow>;
    settle_conflict(path: String, keep: Side) -> ();
}

#[derive(Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
enum ImportSource {
    Files { paths: Vec<PathBuf>, format: Option<String> },
    Server { address: String, token: Option<String> },
}

/// The last plan's import, so that running it does not ask a server all over again.
static PLANNED: Mutex<Option<(ImportSource, Import)>> = Mutex::new(None);
/// With the workspace that was imported into.
static LAST_RUN: Mutex<Option<(PathBuf, Undo)>> = Mutex::new(None);

/// Ids with their titles.
fn import_formats(_: &Studio) -> Result<Vec<(String, String)>> {
    Ok(IMPORTERS.iter().map(|importer| (importer.id.into(), importer.title.into())).collect())
}

fn import_libraries(studio: &Studio) -> Result<Vec<Library>> {
    let home = cuebook_agents::Environment::of_process()?.home;
    Ok(cuebook_exchange::libraries(&home, studio.open()?.workspace.access()))
}

/// Empty if the dialog was cancelled.
fn choose_import_files(studio: &Studio) -> Result<Vec<PathBuf>> {
    let chosen = studio.app.dialog().file().blocking_pick_files();
    chosen.into_iter().flatten().map(|file| Ok(file.into_path()?)).collect()
}

fn plan_import(studio: &Studio, source: ImportSource) -> Result<Report> {
    let import = prepare(source.clone())?;
    let plan = import.plan(&studio.open()?.workspace)?;
    *PLANNED.lock() = Some((source, import));
    Ok(plan)
}

fn run_import(studio: &Studio, source: ImportSource) -> Result<Report> {
    let planned = PLANNED.lock().take().filter(|(planned, _)| *planned == source);
    let import = planned.map_or_else(|| prepare(source), |(_, import)| Ok(import))?;
    let open = studio.open()?;
    let (report, undo) = import.run(&open.workspace, |done, total| {
        if done % total.div_ceil(100) == 0 {
            HostEvent::Importing { done, total }.send(&studio.app);
        }
    })?;
    open.server.feed().nudge();
    *LAST_RUN.lock() = Some((open.workspace.path().to_owned(), undo));
    Ok(report)
}

fn undo_import(studio: &Studio) -> Result<Undone> {
    let (open, mut last) = (studio.open()?, LAST_RUN.lock());
    let Some((_, undo)) = last.as_ref().filter(|(path, _)| path == open.workspace.path()) else {
        bail!(NotFound, "There is no import to undo");
    };
    let undone = undo.apply(&open.workspace)?;
    *last = None;
    open.server.feed().nudge();
    Ok(undone)
}

fn prepare(source: ImportSource) -> Result<Import> {
    Ok(match source {
        ImportSource::Files { paths, format } => {
            let format = format.as_deref().map(Importer::with_id).transpose()?;
            Import { paths, format, capture: None }
        }
        ImportSource::Server { address, token } => {
            let capture = cuebook_server::capture(&Remote { address, token })?;
            Import { capture: Some(capture), ..Import::default() }
        }
    })
}

fn export_to(studio: &Studio, folder: PathBuf) -> Result<usize> {
    cuebook_exchange::export(&studio.open()?.workspace, &folder)
}
