//! `import` and `export`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use cuebook_core::{Context, Result, phrase};
use cuebook_exchange::{Outcome, Report};

use super::Target;
use crate::{args::Format, output};

#[derive(clap::Args)]
pub struct Import {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

const OUTCOMES: [(Outcome, &str); 6] = [
    (Outcome::Created, "created"),
    (Outcome::Updated, "updated"),
    (Outcome::Unchanged, "unchanged"),
    (Outcome::Skipped, "skipped"),
    (Outcome::Conflict, "in conflict"),
    (Outcome::Failed, "failed"),
];

/// Fails if anything needs attention, though all the rest has been imported.
pub fn import(target: &Target, Import { paths, format }: Import) -> Result<ExitCode> {
    // A mistyped path should not leave an empty workspace behind.
    for path in &paths {
        path.metadata().context(|| phrase!("Cannot read {path}", path = path.display()))?;
    }
    let report = cuebook_exchange::import(&target.open_or_create()?, &paths)?;
    if format.json {
        output::json(&report)?
    } else {
        print(&report)?
    }
    let clean = !report.entries.iter().any(|entry| entry.needs_attention());
    Ok(if clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn export(target: &Target, folder: &Path) -> Result<()> {
    let count = cuebook_exchange::export(&target.open()?, folder)?;
    output::line(format!(
        "Exported {count} {} to {}",
        if count == 1 { "item" } else { "items" },
        folder.display()
    ))
}

fn print(report: &Report) -> Result<()> {
    for entry in &report.entries {
        for note in &entry.notes {
            eprintln!("{}", output::one_line(&format!("{}: {note}", entry.path)));
        }
    }
    let counts = OUTCOMES.iter().filter_map(|(outcome, word)| {
        let count = report.entries.iter().filter(|entry| entry.outcome == *outcome).count();
        (count > 0).then(|| format!("{count} {word}"))
    });
    let summary = counts.collect::<Vec<_>>().join(", ");
    output::line(if summary.is_empty() { "Nothing to import" } else { &summary })
}
