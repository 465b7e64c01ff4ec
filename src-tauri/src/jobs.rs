//! Work on a model that is under way. The window names each job, so that it can follow and stop it.

use std::collections::HashMap;

use cuebook_core::Result;
use cuebook_models::{Cancel, Client, Models, Step};
use parking_lot::Mutex;
use tauri::{AppHandle, Manager};
use uuid::Uuid;

use crate::{events::HostEvent, studio::Studio};

#[derive(Default)]
pub struct Jobs(Mutex<HashMap<Uuid, Cancel>>);

pub struct Job {
    id: Uuid,
    app: AppHandle,
    pub client: Client,
    pub cancel: Cancel,
}

impl Jobs {
    /// Made by whichever comes first, since a stop can overtake the start of its job.
    pub fn cancel_of(&self, job: Uuid) -> Cancel {
        self.0.lock().entry(job).or_default().clone()
    }
}

impl Job {
    pub fn start(studio: &Studio, id: Uuid, model: Uuid) -> Result<Self> {
        let client = Models(&studio.home).client(model)?;
        let cancel = studio.app.state::<Jobs>().cancel_of(id);
        Ok(Self { id, app: studio.app.clone(), client, cancel })
    }

    pub fn report(&self, step: Step) {
        HostEvent::Model { job: self.id, step: Box::new(step) }.send(&self.app);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.app.state::<Jobs>().0.lock().remove(&self.id);
    }
}
