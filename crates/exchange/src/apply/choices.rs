//! What the user decided about the rows of a plan.

use std::collections::HashMap;

use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ImportChoice")]
pub enum Choice {
    LeaveOut,
    /// Settles a conflict for the workspace's version.
    Mine,
    /// Settles a conflict for the file's version.
    Theirs,
}

#[derive(Default)]
pub struct Choices {
    /// By the path and the name that the plan reports.
    pub rows: HashMap<(String, String), Choice>,
    /// For each row without a choice of its own.
    pub otherwise: Option<Choice>,
}

impl Choices {
    pub(super) fn of(&self, path: &str, name: &str) -> Option<Choice> {
        self.rows.get(&(path.to_owned(), name.to_owned())).copied().or(self.otherwise)
    }
}
