//! Writing the workspace out: as a folder, as an agent's own files, or as a web page.

use std::path::PathBuf;

use cuebook_core::Result;
use cuebook_exchange::{NATIVE_FORMATS, NativeFormat, Report};
use uuid::Uuid;

use crate::{jobs::Job, studio::Studio};

commands! {
    export_to(job: Uuid, folder: PathBuf) -> usize;
    native_formats() -> Vec<(String, String)>;
    export_for(job: Uuid, agent: String, folder: PathBuf) -> Report;
    share_page(job: Uuid, path: PathBuf) -> usize;
}

fn export_to(studio: &Studio, job: Uuid, folder: PathBuf) -> Result<usize> {
    let progress = Job::start(studio, job).into_progress();
    cuebook_exchange::export(&studio.open()?.workspace, &folder, &progress)
}

/// Each agent's id and name.
fn native_formats(_: &Studio) -> Result<Vec<(String, String)>> {
    Ok(NATIVE_FORMATS.iter().map(|format| (format.agent.into(), format.title.into())).collect())
}

fn export_for(studio: &Studio, job: Uuid, agent: String, folder: PathBuf) -> Result<Report> {
    let (progress, open) = (Job::start(studio, job).into_progress(), studio.open()?);
    NativeFormat::of(&agent)?.export(&open.workspace, &open.catalog, &folder, &progress)
}

fn share_page(studio: &Studio, job: Uuid, path: PathBuf) -> Result<usize> {
    let (progress, open) = (Job::start(studio, job).into_progress(), studio.open()?);
    cuebook_agents::share(&open.workspace, &open.catalog, &path, &progress)
}
