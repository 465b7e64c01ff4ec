//! Planning an import, running it and taking it back.

use std::path::PathBuf;

use cuebook_core::{Progress, Result, bail};
use cuebook_exchange::{Choice, IMPORTERS, Import, Importer, Library, Report, Undo, Undone};
use cuebook_server::Remote;
use parking_lot::Mutex;
use serde::Deserialize;
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;
use uuid::Uuid;

use crate::{jobs::Job, studio::Studio};

commands! {
    import_formats() -> Vec<(String, String)>;
    import_libraries() -> Vec<Library>;
    choose_import_files() -> Vec<PathBuf>;
    plan_import(job: Uuid, source: ImportSource) -> Report;
    run_import(job: Uuid, source: ImportSource, choices: Vec<ChosenRow>) -> Report;
    undo_import(job: Uuid) -> Undone;
}

#[derive(Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
enum ImportSource {
    Files { paths: Vec<PathBuf>, format: Option<String> },
    Server { address: String, token: Option<String> },
}

#[derive(Deserialize, TS)]
struct ChosenRow {
    path: String,
    name: String,
    choice: Choice,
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

fn plan_import(studio: &Studio, job: Uuid, source: ImportSource) -> Result<Report> {
    let progress = Job::start(studio, job).into_progress();
    let import = prepare(source.clone(), &progress)?;
    let plan = import.plan(&studio.open()?.workspace, &progress)?;
    *PLANNED.lock() = Some((source, import));
    Ok(plan)
}

fn run_import(
    studio: &Studio,
    job: Uuid,
    source: ImportSource,
    choices: Vec<ChosenRow>,
) -> Result<Report> {
    let (progress, open) = (Job::start(studio, job).into_progress(), studio.open()?);
    let planned = PLANNED.lock().take().filter(|(planned, _)| *planned == source);
    let mut import =
        planned.map_or_else(|| prepare(source, &progress), |(_, import)| Ok(import))?;
    import.choices.rows =
        choices.into_iter().map(|row| ((row.path, row.name), row.choice)).collect();
    let (report, undo) = import.run(&open.workspace, &progress)?;
    open.server.feed().nudge();
    *LAST_RUN.lock() = Some((open.workspace.path().to_owned(), undo));
    Ok(report)
}

fn undo_import(studio: &Studio, job: Uuid) -> Result<Undone> {
    let progress = Job::start(studio, job).into_progress();
    let (open, mut last) = (studio.open()?, LAST_RUN.lock());
    let Some((_, undo)) = last.as_ref().filter(|(path, _)| path == open.workspace.path()) else {
        bail!(NotFound, "There is no import to undo");
    };
    let undone = undo.apply(&open.workspace, &progress)?;
    *last = None;
    open.server.feed().nudge();
    Ok(undone)
}

fn prepare(source: ImportSource, progress: &Progress) -> Result<Import> {
    Ok(match source {
        ImportSource::Files { paths, format } => {
            let format = format.as_deref().map(Importer::with_id).transpose()?;
            Import { paths, format, ..Import::default() }
        }
        ImportSource::Server { address, token } => {
            let capture = cuebook_server::capture(&Remote { address, token }, progress)?;
            Import { capture: Some(capture), ..Import::default() }
        }
    })
}
