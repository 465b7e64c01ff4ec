//! Fabric's patterns: a folder with a system.md, and sometimes a user.md.

use std::path::Path;

use super::{Draft, Drafts, File, Importer, header::Header};

pub const FABRIC: Importer =
    Importer { id: "fabric", title: "Fabric", extensions: &["md"], recognises: is_pattern, read };

const SYSTEM: &str = "system.md";
const USER: &str = "user.md";

/// Whether the file is read along with a system.md, rather than by itself.
pub fn is_pattern_part(path: &Path) -> bool {
    path.ends_with(USER) && path.with_file_name(SYSTEM).exists()
}

fn is_pattern(file: &File) -> bool {
    file.path.ends_with(SYSTEM) && file.inside(".claude").or(file.inside(".cursor")).is_none()
}

fn read(file: &File) -> Drafts {
    let folder = file.path.parent().and_then(Path::file_name).filter(|_| is_pattern(file));
    let name = folder.map_or_else(|| file.stem(), |name| name.to_string_lossy().into_owned());
    let mut draft = Draft::new(&name, Header::default());
    draft.has_own_folder = folder.is_some();
    draft.role("system");
    add(&mut draft, &file.text);
    let user = file.sibling(USER)?.filter(|text| folder.is_some() && !text.trim().is_empty());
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
