//! An edit, as people are shown it.

use std::fmt;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

const CONTEXT_LINES: usize = 2;

/// Displays as a hunk of a unified diff.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "ConfigHunk")]
pub struct Hunk {
    /// Such as `@@ -3,4 +3,9 @@`.
    pub header: String,
    pub lines: Vec<DiffLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "ConfigLine")]
pub struct DiffLine {
    pub kind: DiffLineKind,
    /// Without its line end.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ConfigLineKind")]
pub enum DiffLineKind {
    Kept,
    Added,
    Removed,
}

pub fn hunks(before: &str, after: &str) -> Vec<Hunk> {
    let diff = TextDiff::from_lines(before, after);
    let line = |change: similar::Change<&str>| DiffLine {
        kind: match change.tag() {
            ChangeTag::Equal => DiffLineKind::Kept,
            ChangeTag::Insert => DiffLineKind::Added,
            ChangeTag::Delete => DiffLineKind::Removed,
        },
        text: change.value().trim_end_matches(['\r', '\n']).to_owned(),
    };
    let mut unified = diff.unified_diff();
    let hunks = unified.context_radius(CONTEXT_LINES).iter_hunks().map(|hunk| Hunk {
        header: hunk.header().to_string(),
        lines: hunk.iter_changes().map(line).collect(),
    });
    hunks.collect()
}

impl fmt::Display for Hunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.header)?;
        self.lines.iter().try_for_each(|line| {
            let sign = match line.kind {
                DiffLineKind::Kept => ' ',
                DiffLineKind::Added => '+',
                DiffLineKind::Removed => '-',
            };
            writeln!(f, "{sign}{}", line.text)
        })
    }
}
