//! Fabric's patterns: a folder with a system.md, and sometimes a user.md.

use std::path::Path;

use super::{Draft, Drafts, File, Importer, header::Header};

pub const FABRIC: Importer = Importer {
    id: "fabric",
    title: "Fabric",
    extensions: &["md"],
    recognises: |file| is_pattern(file.path),
    read,
};

const SYSTEM: &str = "system.md";
const USER: &str = "user.md";

/// Whether the file is read along with a system.md, rather than by itself.
pub fn is_pattern_part(path: &Path, format: Option<&Importer>) -> bool {
    let system = path.with_file_name(SYSTEM);
    let is_fabric = format.is_none_or(|format| format.id == FABRIC.id);
    is_fabric && path.ends_with(USER) && is_pattern(&system) && system.exists()
}

/// Among other prompts, system.md is just one more.
fn is_pattern(path: &Path) -> bool {
    let is_shared = |folder: &Path| {
        ["commands", "prompts", "rules", "snippets"].iter().any(|name| folder.ends_with(name))
    };
    path.ends_with(SYSTEM) && !path.parent().is_some_and(is_shared)
}

fn read(file: &File) -> Drafts {
    let folder = file.path.parent().and_then(Path::file_name).filter(|_| is_pattern(file.path));
    let name = folder.map_or_else(|| file.stem(), |name| name.to_string_lossy().into_owned());
    let mut draft = Draft::new(&name, Header::default());
    draft.has_own_folder = folder.is_some();
    draft.role("system");
    add(&mut draft, &file.text);
    let user = folder.map(|_| file.sibling(USER)).transpose()?.flatten();
    let user = user.filter(|text| !text.trim().is_empty());
    if let Some(text) = &user {
        draft.role("user");
        add(&mut draft, text);
    }
    if user.is_some() || !file.text.trim().is_empty() {
        draft.free_text("input", "");
    }
    draft.alone()
}

/// Braces with spaces or code in them are some other template language's.
fn add(draft: &mut Draft, text: &str) {
    draft.scan(text, pattern!(r"\{\{(\w[\w-]*)\}\}"), |draft, found| {
        draft.variable(&found[1]);
        true
    });
    if text.contains("{{plugin:") || text.contains("{{ext:") {
        draft.note_directive("{{plugin:…}}");
    }
}
