//! Opening, creating, importing and exporting workspaces, and the user's preferences.

use std::{collections::BTreeMap, path::PathBuf};

use cuebook_core::{Phrase, Result, bail};
use cuebook_exchange::Report;
use cuebook_workspace::{ItemId, Workspace, WorkspaceInfo};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{samples, studio::Studio};

const PREFERENCES: &str = "preferences";

#[derive(Serialize, TS)]
pub struct CurrentWorkspace {
    path: PathBuf,
    info: WorkspaceInfo,
}

#[derive(Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    /// `None` follows the system, here and for the language.
    theme: Option<Theme>,
    language: Option<Language>,
    show_source: bool,
    /// Each pane's share of the width.
    panes: BTreeMap<String, f64>,
    /// By workspace path.
    last_item: BTreeMap<String, ItemId>,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum Theme {
    Light,
    Dark,
}

#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum Language {
    En,
    Zh,
}

pub fn current_workspace(studio: &Studio) -> Result<CurrentWorkspace> {
    let workspace = &studio.open()?.workspace;
    Ok(CurrentWorkspace {
        path: workspace.path().to_owned(),
        info: workspace.read(|store| store.info())?,
    })
}

pub fn set_workspace_info(studio: &Studio, info: WorkspaceInfo) -> Result<()> {
    studio.edit(|edit| edit.set_info(&info))
}

pub fn recent_workspaces(studio: &Studio) -> Result<Vec<PathBuf>> {
    studio.recent()
}

pub fn open_workspace(studio: &Studio, path: PathBuf) -> Result<()> {
    studio.switch_to(&path)
}

pub fn new_workspace(studio: &Studio, mut path: PathBuf) -> Result<()> {
    if path.extension().is_none_or(|extension| extension != "cuebook") {
        path.add_extension("cuebook");
    }
    if path.exists() {
        bail!(
            Conflict,
            "{path} exists already. Open it, or choose another name",
            path = path.display()
        );
    }
    Workspace::open_or_create(&path, &studio.home)?;
    studio.switch_to(&path)
}

/// Opens the user's copy of a sample, making it the first time.
pub fn open_sample(studio: &Studio, name: String) -> Result<()> {
    let path = studio.home.folder().join(format!("{name}.cuebook"));
    if !path.exists() {
        samples::create(&studio.home, &name, &path)?;
    }
    studio.switch_to(&path)
}

pub fn import_paths(studio: &Studio, paths: Vec<PathBuf>) -> Result<Report> {
    cuebook_exchange::import(&studio.open()?.workspace, &paths)
}

pub fn export_to(studio: &Studio, folder: PathBuf) -> Result<usize> {
    cuebook_exchange::export(&studio.open()?.workspace, &folder)
}

pub fn paging_warnings(studio: &Studio) -> Result<Vec<Phrase>> {
    studio.open()?.catalog.paging_warnings()
}

pub fn preferences(studio: &Studio) -> Result<Preferences> {
    Ok(studio.home.setting(PREFERENCES)?.unwrap_or_default())
}

pub fn set_preferences(studio: &Studio, preferences: Preferences) -> Result<()> {
    studio.home.set_setting(PREFERENCES, &preferences)
}
