//! The folder format: files to entries, and entries to files. docs/folder-format.md defines it.

mod body;
mod bounds;
mod checks;
mod files;
mod names;
mod read;
mod read_resource;
mod read_skill;
mod recognise;
mod scan;
mod skill_document;
mod write;
mod write_resource;
mod write_skill;

use cuebook_core::item::Kind;

pub use self::{
    body::opens_conflict,
    bounds::Bounds,
    files::{names_where, path_inside, read_text},
    names::{Names, portable},
    read_skill::{main_file, read_skill},
    recognise::{has_own_keys, holds_workspace, workspace_around, workspace_inside},
    scan::{Scan, Seen},
    write::{Writer, info_text},
};

pub const INFO_FILE: &str = "workspace.yaml";

pub fn is_info_file(name: &str) -> bool {
    [INFO_FILE, "workspace.yml"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn directory(kind: Kind) -> String {
    format!("{kind}s")
}

/// The kind of item that a top-level directory of this name holds.
pub fn kind_in(name: &str) -> Option<Kind> {
    Kind::ALL.into_iter().find(|kind| directory(*kind).eq_ignore_ascii_case(name))
}

/// Export uses the first.
fn extensions(kind: Kind) -> [&'static str; 2] {
    if kind == Kind::Resource { ["yaml", "yml"] } else { ["md", "markdown"] }
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folder that a file's place stands for: `a/b` for `prompts/a/b/name.md`.
fn folder_of(path: &str) -> &str {
    let inside = path.split_once('/').map_or("", |(_, inside)| inside);
    inside.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn links_a_folder(uri: &str) -> bool {
    uri.ends_with("{+path}")
}
