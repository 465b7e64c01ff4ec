//! The folder format: files to entries, and entries to files. docs/folder-format.md defines it.

mod body;
mod bounds;
mod checks;
mod names;
mod read;
mod read_resource;
mod scan;
mod write;
mod write_resource;

use cuebook_core::item::Kind;

pub use self::{
    bounds::Bounds,
    names::Names,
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
