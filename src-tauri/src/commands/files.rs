//! Files on this computer: choosing, uploading and linking them.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use cuebook_core::{
    Result,
    address::Address,
    bail,
    item::{Content, SkillFile, StoredFile},
    limits, mime,
    render::data_url,
    table::{self, Table},
    text,
};
use cuebook_workspace::{ItemId, LinkStatus};
use serde::Deserialize;
use tauri_plugin_dialog::DialogExt;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    choose_path(purpose: Purpose) -> Option<PathBuf>;
    upload_file(path: PathBuf) -> StoredFile;
    upload_skill_file(path: PathBuf) -> SkillFile;
    icon_url(path: PathBuf) -> String;
    allow_path(path: PathBuf) -> PathBuf;
    link_status(id: ItemId, content: Content) -> Option<LinkStatus>;
    link_overview() -> HashMap<ItemId, Result<usize>>;
    parse_table(text: String, uri: String) -> Table;
    read_table(path: PathBuf, uri: String) -> Table;
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum Purpose {
    File,
    Image,
    Audio,
    Table,
    Folder,
    Workspace,
    NewWorkspace,
    NewPage,
}

/// Shows the system's dialog. `None` if it was cancelled.
fn choose_path(studio: &Studio, purpose: Purpose) -> Result<Option<PathBuf>> {
    let dialog = studio.app.dialog().file();
    let only = |extensions: &[&str]| {
        studio.app.dialog().file().add_filter(extensions.join(", "), extensions)
    };
    let chosen = match purpose {
        Purpose::File => dialog.blocking_pick_file(),
        Purpose::Folder => match std::env::home_dir().filter(|_| cfg!(target_os = "linux")) {
            // GTK would start on the recent files, where it takes no typed folder.
            Some(home) => dialog.set_directory(home).blocking_pick_folder(),
            None => dialog.blocking_pick_folder(),
        },
        Purpose::Image => only(&["png", "jpg", "jpeg", "gif", "webp", "svg"]).blocking_pick_file(),
        Purpose::Audio => only(&["wav", "mp3", "ogg", "flac", "m4a"]).blocking_pick_file(),
        Purpose::Table => only(&["csv", "tsv", "txt"]).blocking_pick_file(),
        Purpose::Workspace => only(&["cuebook"]).blocking_pick_file(),
        Purpose::NewPage => only(&["html"]).set_file_name("prompts.html").blocking_save_file(),
        Purpose::NewWorkspace => {
            only(&["cuebook"]).set_file_name("prompts.cuebook").blocking_save_file()
        }
    };
    Ok(chosen.map(|chosen| chosen.into_path()).transpose()?)
}

fn upload_file(studio: &Studio, path: PathBuf) -> Result<StoredFile> {
    let bytes = read(studio, &path)?;
    studio.edit(|edit| {
        edit.store_file(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes)
    })
}

fn upload_skill_file(studio: &Studio, path: PathBuf) -> Result<SkillFile> {
    let bytes = read(studio, &path)?;
    limits::check_skill(1, bytes.len() as u64)?;
    let file = SkillFile::of(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    if let Some(stored) = file.stored() {
        studio.edit(|edit| edit.store_file(&stored.name, &bytes))?;
    }
    Ok(file)
}

fn icon_url(studio: &Studio, path: PathBuf) -> Result<String> {
    let bytes = read(studio, &path)?;
    if bytes.len() > limits::ICON_BYTES {
        bail!(
            Invalid,
            "An icon is sent with every list, so it may be at most {limit} KB",
            limit = limits::ICON_BYTES / 1024
        );
    }
    Ok(data_url(mime::of_file(&path.to_string_lossy(), &bytes), &bytes))
}

/// Choosing a path in the studio, or pressing Allow, is the user's approval of it.
fn allow_path(studio: &Studio, path: PathBuf) -> Result<PathBuf> {
    studio.open()?.workspace.allow(&path)
}

fn link_status(studio: &Studio, id: ItemId, content: Content) -> Result<Option<LinkStatus>> {
    studio.open()?.catalog.link_status(id, &content)
}

fn link_overview(studio: &Studio) -> Result<HashMap<ItemId, Result<usize>>> {
    studio.open()?.catalog.link_overview()
}

fn parse_table(_: &Studio, text: String, uri: String) -> Result<Table> {
    table::parse(&text, &Address::parse(&uri)?.variables().collect::<Vec<_>>())
}

fn read_table(studio: &Studio, path: PathBuf, uri: String) -> Result<Table> {
    parse_table(studio, text::decode(&read(studio, &path)?), uri)
}

fn read(studio: &Studio, path: &Path) -> Result<Vec<u8>> {
    studio.open()?.workspace.access().read_chosen(path)
}
