//! What an import did with each file.

use cuebook_core::{Phrase, diff::DiffRow, phrase};
use cuebook_workspace::ItemId;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Report {
    pub entries: Vec<ReportEntry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ReportEntry {
    pub path: String,
    pub item: Option<ItemId>,
    pub name: String,
    /// The tool whose file it was read as; empty for a workspace folder or a server.
    pub format: String,
    pub outcome: Outcome,
    pub notes: Vec<Phrase>,
    /// For a conflict that a [`crate::Choice`] can settle: the workspace's version and the file's.
    pub diff: Vec<DiffRow>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Created,
    Updated,
    Unchanged,
    Conflict,
    Failed,
    Skipped,
    /// The item's file has been deleted or renamed.
    Gone,
}

impl ReportEntry {
    /// A conflict, a failure, or an item that is stored but refused. A note says why.
    pub fn needs_attention(&self) -> bool {
        matches!(self.outcome, Outcome::Conflict | Outcome::Failed)
            || self.notes.iter().any(|note| note.pattern == refused().pattern)
    }

    /// For a file that gave no item.
    pub(crate) fn of_file(path: &str, outcome: Outcome, notes: Vec<Phrase>) -> Self {
        let name = crate::folder::stem(path).to_owned();
        let (format, diff) = Default::default();
        Self { path: path.to_owned(), item: None, name, format, outcome, notes, diff }
    }
}

/// Opens the note on something that agents will not get.
pub(crate) fn refused() -> Phrase {
    phrase!("Stored, but not served")
}

impl Outcome {
    /// Whether the workspace has taken in what the file says.
    pub fn is_stored(self) -> bool {
        matches!(self, Outcome::Created | Outcome::Updated | Outcome::Unchanged)
    }
}
