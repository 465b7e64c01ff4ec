//! Prompt libraries in the agents' own folders.

use std::path::{Path, PathBuf};

use cuebook_core::Progress;
use cuebook_workspace::links::Access;
use serde::Serialize;
use ts_rs::TS;

use super::walk::Walk;

/// Below the home folder.
const FOLDERS: &[(&str, &str)] = &[
    ("Claude Code", ".claude/commands"),
    ("Claude Code", ".claude/skills"),
    ("Codex", ".codex/prompts"),
    ("Cursor", ".cursor/commands"),
    ("Cursor", ".cursor/rules"),
    ("Fabric", ".config/fabric/patterns"),
    ("Gemini CLI", ".gemini/commands"),
    ("VS Code", ".config/Code/User/prompts"),
    ("VS Code", "AppData/Roaming/Code/User/prompts"),
    ("VS Code", "Library/Application Support/Code/User/prompts"),
];

#[derive(Debug, Serialize, TS)]
pub struct Library {
    pub tool: &'static str,
    pub path: PathBuf,
    pub count: usize,
}

/// Those that hold something to import.
pub fn libraries(home: &Path, access: &Access) -> Vec<Library> {
    let found = FOLDERS.iter().filter_map(|(tool, folder)| {
        let path = folder.split('/').fold(home.to_owned(), |path, part| path.join(part));
        let count = Walk::of(&path, None, access, &Progress::default()).ok()?.found.len();
        (count > 0).then_some(Library { tool, path, count })
    });
    found.collect()
}
