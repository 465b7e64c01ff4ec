//! Listing and reading files as every import does.

use std::{fs, path::Path};

use cuebook_core::{Result, bail, content_hash, text};
use cuebook_workspace::links::read_file;

use super::stem;

/// Without dotfiles.
pub fn names_in(directory: &Path) -> Result<Vec<String>> {
    names_where(directory, |name| !name.starts_with('.'))
}

/// Sorted by stem, so that `a.md` comes before `a copy.md`.
pub fn names_where(directory: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(directory)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| is_wanted(name));
    names.sort_by(|a, b| (stem(a), a).cmp(&(stem(b), b)));
    Ok(names)
}

/// The hash of the file's bytes, and its text with every line ending in `\n`.
pub fn read_text(file: &Path) -> Result<(String, String)> {
    let bytes = read_file(file)?;
    let text = text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        bail!(Invalid, "It is not text. Save it as UTF-8");
    }
    Ok((content_hash(&bytes), text))
}

/// The `/`-separated path from `root`, if `location` is in it.
pub fn path_inside(root: &Path, location: &Path) -> Option<String> {
    let segments = location.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    Some(Vec::from_iter(segments).join("/"))
}
