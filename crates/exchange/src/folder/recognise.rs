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
    let names = names_in(root).ok().filter(|_| !has_info(root))?;
    names.iter().map(|name| root.join(name)).find(|child| has_info(child))
}

/// The workspace folder that has this file as a prompt or a snippet.
pub fn workspace_around(file: &Path) -> Option<&Path> {
    let holds_templates = |folder: &&Path| {
        let kind = folder.file_name().and_then(|name| kind_in(&name.to_string_lossy()));
        matches!(kind, Some(Kind::Prompt | Kind::Snippet))
    };
    file.ancestors().filter(holds_templates).filter_map(Path::parent).find(|root| has_info(root))
}

fn has_info(folder: &Path) -> bool {
    names_in(folder).is_ok_and(|all| all.iter().any(|name| is_info_file(name)))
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
