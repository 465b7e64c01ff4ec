//! Other tools' prompt files, one importer to a file. docs/importing.md says what each converts.

mod claude_code;
mod cursor;
mod dotprompt;
mod draft;
mod fabric;
mod file;
mod gemini_cli;
mod github_models;
mod handlebars;
mod header;
mod langfuse;
mod markdown;
mod prompts_chat;
mod prompty;
mod vscode;

use std::path::Path;

use cuebook_core::{Result, error};

use self::draft::Draft;
pub use self::{fabric::is_pattern_part, file::File, markdown::MARKDOWN, vscode::EDITOR_VALUES};

/// The first that recognises a file reads it.
pub const IMPORTERS: &[&Importer] = &[
    &vscode::VSCODE,
    &fabric::FABRIC,
    &cursor::CURSOR,
    &claude_code::CLAUDE_CODE,
    &gemini_cli::GEMINI_CLI,
    &prompty::PROMPTY,
    &dotprompt::DOTPROMPT,
    &github_models::GITHUB_MODELS,
    &prompts_chat::PROMPTS_CHAT,
    &langfuse::LANGFUSE,
    &MARKDOWN,
];

/// The prompts in a file. One of several can fail by itself.
type Drafts = Result<Vec<Result<Draft>>>;

pub struct Importer {
    /// What `--format` takes.
    pub id: &'static str,
    pub title: &'static str,
    extensions: &'static [&'static str],
    /// Asked only of files with one of the extensions.
    pub(crate) recognises: fn(&File) -> bool,
    pub(crate) read: fn(&File) -> Drafts,
}

impl Importer {
    pub fn with_id(id: &str) -> Result<&'static Self> {
        IMPORTERS.iter().copied().find(|importer| importer.id == id).ok_or_else(|| {
            let known = Vec::from_iter(IMPORTERS.iter().map(|importer| importer.id)).join(", ");
            error!(Invalid, "No format is named “{id}”. The formats are {known}", id, known)
        })
    }

    pub(crate) fn fits(&self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|end| self.extensions.iter().any(|e| end.eq_ignore_ascii_case(e)))
    }
}
