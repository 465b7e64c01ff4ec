//! Telling a workspace folder from others, even one that has no workspace.yaml.

use std::path::{Path, PathBuf};

use cuebook_core::{item::Kind, skill::MAIN_FILE, text::split_front_matter};

use super::{
    extensions,
    files::{names_in, read_text},
    is_info_file, kind_in,
};

pub fn holds_workspace(root: &Path) -> bool {
    names_in(root).is_ok_and(|names| has_layout(&names))
}

/// Whether a workspace.yaml, or any of the layout's folders, is among a folder's names.
pub(super) fn has_layout(names: &[String]) -> bool {
    names.iter().any(|name| is_info_file(name) || kind_in(name).is_some())
}

/// A workspace folder directly inside `root`, if that is none itself. `root` is then a repository,
/// even if what it holds is called `prompts`.
pub fn workspace_inside(root: &Path) -> Option<PathBuf> {
    let has_info =
        |path: &Path| names_in(path).is_ok_and(|all| all.iter().any(|n| is_info_file(n)));
    let names = names_in(root).ok().filter(|_| !has_info(root))?;
    names.iter().map(|name| root.join(name)).find(|child| has_info(child))
}

/// Whether a file in the layout's folders has a key of Cuebook's.
pub fn has_own_keys(root: &Path) -> bool {
    names_in(root)
        .unwrap_or_default()
        .iter()
        .any(|name| kind_in(name).is_some_and(|kind| has_key(kind, &root.join(name))))
}

fn has_key(kind: Kind, path: &Path) -> bool {
    if path.is_symlink() {
        return false;
    }
    if let Ok(names) = names_in(path) {
        return names.iter().any(|name| has_key(kind, &path.join(name)));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_item = match kind {
        Kind::Skill => name.eq_ignore_ascii_case(MAIN_FILE),
        _ => {
            extensions(kind).iter().any(|end| name.ends_with(&format!(".{end}")))
                && !name.ends_with(".prompt.md")
        }
    };
    let Some((_, text)) = is_item.then(|| read_text(path).ok()).flatten() else { return false };
    let header = split_front_matter(&text).0.unwrap_or_default();
    match kind {
        Kind::Resource => pattern!(r"(?m)^uri *:").is_match(&text),
        Kind::Skill => pattern!(r"(?m)^cuebook *:").is_match(header),
        Kind::Prompt | Kind::Snippet => pattern!(
            r"(?m)^((arguments|checks|allow|icons|released|pinned) *:|mode *: *(held|hidden)|id *: *\S{36}$)"
        )
        .is_match(header),
    }
}
