//! The folder format: files to entries, and entries to files. docs/folder-format.md defines it.

mod body;
mod bounds;
mod checks;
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
    bounds::Bounds,
    names::{Names, portable},
    read_skill::{main_file, read_skill},
    recognise::has_own_keys,
    scan::{Scan, Seen},
    write::{Writer, info_text},
};

pub const INFO_FILE: &str = "workspace.yaml";

pub fn directory(kind: Kind) -> String {
    format!("{kind}s")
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
