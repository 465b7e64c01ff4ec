//! What the host tells the window unasked.

use std::{sync::Weak, thread, time::Duration};

use cuebook_core::{Error, Headway};
use cuebook_models::Step;
use cuebook_workspace::{ItemId, Update};
use serde::Serialize;
use tauri::{AppHandle, Emitter};
use ts_rs::TS;
use uuid::Uuid;

use crate::studio::Open;

const ACTIVITY_CHECK: Duration = Duration::from_secs(1);

#[derive(Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum HostEvent {
    /// The change feed: edits by this window and by any other process alike.
    Changed {
        items: Vec<ItemId>,
    },
    /// Another file has taken the workspace's place.
    Replaced,
    Warning {
        failure: Error,
    },
    Failed {
        failure: Error,
    },
    Activity,
    /// How far an import, an export or the like has come.
    Progress {
        job: Uuid,
        headway: Headway,
    },
    /// How far a job on a model has come.
    Model {
        job: Uuid,
        step: Box<Step>,
    },
}

impl HostEvent {
    pub fn send(self, app: &AppHandle) {
        // This fails only once the window has gone.
        app.emit("host", self).ok();
    }
}

impl From<Update> for HostEvent {
    fn from(update: Update) -> Self {
        match update {
            Update::Changed { items } => HostEvent::Changed { items: items.into_iter().collect() },
            Update::Replaced => HostEvent::Replaced,
            Update::Warning(failure) => HostEvent::Warning { failure },
            Update::Failed(failure) => HostEvent::Failed { failure },
        }
    }
}

/// A server that is killed writes nothing, so this has to look rather than wait.
pub fn report_activity(app: AppHandle, open: Weak<Open>) {
    thread::spawn(move || {
        while let Some(has_news) = open.upgrade().map(|open| open.activity.lock().has_news()) {
            if has_news.unwrap_or(false) {
                HostEvent::Activity.send(&app);
            }
            thread::sleep(ACTIVITY_CHECK);
        }
    });
}
