//! Agent Skills: a folder with a SKILL.md, to which everything else in it belongs.

use std::path::Path;

use cuebook_core::phrase;

use crate::{Outcome, ReportEntry};

pub const FILE: &str = "SKILL.md";

/// For a skill's folder, or its SKILL.md.
pub fn report(path: &Path) -> ReportEntry {
    let why = phrase!("Skills are not supported yet");
    ReportEntry::of_file(&path.to_string_lossy(), Outcome::Skipped, vec![why])
}
