//! Stopping a command that was given a `job`.

use cuebook_core::Result;
use tauri::Manager;
use uuid::Uuid;

use crate::{jobs::Jobs, studio::Studio};

commands! {
    stop_job(job: Uuid) -> ();
}

fn stop_job(studio: &Studio, job: Uuid) -> Result<()> {
    studio.app.state::<Jobs>().cancel_of(job).cancel();
    Ok(())
}
