//! Where a workspace stands with its folder.

use std::path::PathBuf;

use cuebook_core::Phrase;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[ts(rename = "SyncStatus")]
pub struct Status {
    pub folder: Option<PathBuf>,
    pub phase: Phase,
    /// Why nothing is being synced.
    pub reason: Option<Phrase>,
    pub conflicts: Vec<Conflict>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SyncPhase")]
pub enum Phase {
    #[default]
    Untied,
    Working,
    /// Apart from the conflicts.
    InStep,
    WaitingForGit,
    Missing,
    Failed,
}

/// A file that is left alone, with its item, until the user sees to it.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SyncConflict")]
pub struct Conflict {
    pub path: String,
    pub reason: Phrase,
    /// There are two versions to choose from. Otherwise the file has to be mended.
    pub has_sides: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SyncSide")]
pub enum Side {
    Mine,
    Theirs,
}
