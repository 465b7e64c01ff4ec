//! Long work that is under way. The window names each job, so that it can follow and stop it.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use cuebook_core::Progress;
use cuebook_models::{Cancel, Step};
use parking_lot::Mutex;
use tauri::{AppHandle, Manager};
use uuid::Uuid;

use crate::{events::HostEvent, studio::Studio};

const REPORT_INTERVAL: Duration = Duration::from_millis(80);

#[derive(Default)]
pub struct Jobs(Mutex<HashMap<Uuid, Cancel>>);

pub struct Job {
    id: Uuid,
    app: AppHandle,
    pub cancel: Cancel,
}

impl Jobs {
    /// Made by whichever comes first, since a stop can overtake the start of its job.
    pub fn cancel_of(&self, job: Uuid) -> Cancel {
        self.0.lock().entry(job).or_default().clone()
    }
}

impl Job {
    pub fn start(studio: &Studio, id: Uuid) -> Self {
        Self { id, app: studio.app.clone(), cancel: studio.app.state::<Jobs>().cancel_of(id) }
    }

    pub fn report(&self, step: Step) {
        HostEvent::Model { job: self.id, step: Box::new(step) }.send(&self.app);
    }

    /// For work that counts its steps. The window hears of each stage at once, and then at times.
    pub fn into_progress(self) -> Progress {
        let mut last = None;
        Progress::new(move |headway| {
            let is_told = |(stage, at): &(_, Instant)| {
                *stage == headway.stage && at.elapsed() < REPORT_INTERVAL
            };
            if !last.as_ref().is_some_and(is_told) {
                HostEvent::Progress { job: self.id, headway: headway.clone() }.send(&self.app);
                last = Some((headway.stage.clone(), Instant::now()));
            }
            !self.cancel.is_cancelled()
        })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.app.state::<Jobs>().0.lock().remove(&self.id);
    }
}
