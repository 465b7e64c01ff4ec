//! Opening and creating workspaces, and the user's preferences.

use std::{collections::BTreeMap, path::PathBuf};

use cuebook_core::{Phrase, Result, bail};
use cuebook_workspace::{ItemId, Workspace, WorkspaceInfo};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{samples, studio::Studio};

commands! {
    current_workspace() -> CurrentWorkspace;
    set_workspace_info(info: WorkspaceInfo) -> ();
    recent_workspaces() -> Vec<PathBuf>;
    open_workspace(path: PathBuf) -> ();
    new_workspace(path: PathBuf) -> ();
    open_sample(name: String) -> ();
    paging_warnings() -> Vec<Phrase>;
    preferences() -> Preferences;
    set_preferences(preferences: Preferences) -> ();
}

const PREFERENCES: &str = "preferences";

#[derive(Serialize, TS)]
struct CurrentWorkspace {
    path: PathBuf,
    info: WorkspaceInfo,
}

#[derive(Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
struct Preferences {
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

fn current_workspace(studio: &Studio) -> Result<CurrentWorkspace> {
    let workspace = &studio.open()?.workspace;
    Ok(CurrentWorkspace {
        path: workspace.path().to_owned(),
        info: workspace.read(|store| store.info())?,
    })
}

fn set_workspace_info(studio: &Studio, info: WorkspaceInfo) -> Result<()> {
    studio.edit(|edit| edit.set_info(&info))
}

fn recent_workspaces(studio: &Studio) -> Result<Vec<PathBuf>> {
    studio.recent()
}

fn open_workspace(studio: &Studio, path: PathBuf) -> Result<()> {
    studio.switch_to(&path)
}

fn new_workspace(studio: &Studio, mut path: PathBuf) -> Result<()> {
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
fn open_sample(studio: &Studio, name: String) -> Result<()> {
    let path = studio.home.folder().join(format!("{name}.cuebook"));
    if !path.exists() {
        samples::create(&studio.home, &name, &path)?;
    }
    studio.switch_to(&path)
}

fn paging_warnings(studio: &Studio) -> Result<Vec<Phrase>> {
    studio.open()?.catalog.paging_warnings()
}

fn preferences(studio: &Studio) -> Result<Preferences> {
    Ok(studio.home.setting(PREFERENCES)?.unwrap_or_default())
}

fn set_preferences(studio: &Studio, preferences: Preferences) -> Result<()> {
    studio.home.set_setting(PREFERENCES, &preferences)
}
