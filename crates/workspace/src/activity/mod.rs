//! Which agents are connected and what they fetched, across every server process of this user.
//!
//! The log is bounded, is kept outside the workspace file, and holds no argument values.

mod log;
mod recorder;

use std::{borrow::Cow, path::PathBuf, sync::Arc};

use cuebook_core::Phrase;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::{
    log::ActivityLog,
    recorder::{Presence, Recorder},
};
use crate::{Home, ItemId, database::Format};

const FILE: &str = "activity.sqlite";
const FORMAT: Format = Format {
    application_id: i32::from_be_bytes(*b"CueA"),
    migrations: &[include_str!("../migrations/001_activity.sql")],
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ActivityEvent")]
pub struct Event {
    /// Unix seconds.
    pub at: i64,
    pub agent: Arc<str>,
    /// A request's or a notification's method.
    pub method: Cow<'static, str>,
    pub item: Option<ItemId>,
    pub revision: Option<u32>,
    pub error: Option<Phrase>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Client {
    pub agent: Arc<str>,
    pub transport: Transport,
    /// The items that it subscribes to.
    pub watching: Vec<ItemId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Transport {
    Stdio,
    Http,
}

fn lock_path(home: &Home, process: &str) -> PathBuf {
    home.folder().join("running").join(process)
}
