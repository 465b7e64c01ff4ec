//! `check`: problems, saved examples and saved questions, of a workspace or of a folder.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    process::ExitCode,
};

use cuebook_core::{
    Context, Result, bail,
    lint::{Level, without_secrets},
    phrase,
};
use cuebook_exchange::Outcome;
use cuebook_workspace::{Catalog, Home, ItemId};
use serde::Serialize;

use super::{Target, sync::catch_up};
use crate::{args::Format, output, progress};

const FAILED_CHECK: &str = "failed-check";

#[derive(clap::Args)]
pub struct Check {
    /// A workspace folder to check instead, without importing it anywhere
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Default, Serialize)]
struct Report {
    problems: Vec<Line>,
    /// Saved examples and questions that were run.
    checks: usize,
}

#[derive(Serialize)]
struct Line {
    /// The file, or else the item's kind and name.
    place: String,
    level: Level,
    rule: &'static str,
    message: String,
}

pub fn check(target: &Target, Check { folder, strict, format }: Check) -> Result<ExitCode> {
    let mut report = Report::default();
    match folder.or_else(|| target.path.is_dir().then(|| target.path.clone())) {
        Some(folder) => report.add_folder(&folder)?,
        None => {
            progress::shown(|progress| catch_up(target, progress));
            let workspace = target.open()?;
            report.add(&*target.catalog()?, |id| {
                let item = workspace.read(|store| store.summary(id))?;
                Ok(format!("{} {}", item.kind, item.name))
            })?;
        }
    }
    if format.json {
        output::json(&report)?
    } else {
        report.print()?
    }
    let fails = report.problems.iter().any(|line| strict || line.level == Level::Error);
    Ok(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

impl Report {
    /// Imports into a throwaway home, which has approved nothing and remembers nothing.
    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        folder.metadata().context(|| phrase!("Cannot read {path}", path = folder.display()))?;
        let scratch = tempfile::tempdir()?;
        let target =
            Target { path: scratch.path().join("check.cuebook"), home: Home::at(scratch.path()) };
        let entries = cuebook_exchange::import_folder(&target.open_or_create()?, folder)?.entries;
        for entry in &entries {
            let level =
                if entry.outcome == Outcome::Failed { Level::Error } else { Level::Warning };
            // The rules report again what was stored but refused, and a skipped file is no item.
            let is_told = entry.outcome == Outcome::Skipped
                || level == Level::Warning && entry.needs_attention();
            for note in entry.notes.iter().filter(|_| !is_told) {
                let message = without_secrets(note.clone()).to_string();
                self.problems.push(Line {
                    place: entry.path.clone(),
                    level,
                    rule: "file",
                    message,
                });
            }
        }
        let paths: HashMap<_, _> =
            entries.into_iter().filter_map(|entry| Some((entry.item?, entry.path))).collect();
        if paths.is_empty() && self.problems.is_empty() {
            bail!(Invalid, "{path} has no items to check", path = folder.display());
        }
        self.add(&*target.catalog()?, |id| Ok(paths.get(&id).cloned().unwrap_or_default()))
    }

    fn add(&mut self, catalog: &Catalog, place: impl Fn(ItemId) -> Result<String>) -> Result<()> {
        let mut push = |id, level, rule, message| -> Result<()> {
            self.problems.push(Line { place: place(id)?, level, rule, message });
            Ok(())
        };
        for item in catalog.problems()? {
            for problem in item.problems {
                push(item.id, problem.level, problem.rule, problem.phrase.to_string())?;
            }
            for (name, failures) in item.failed_checks {
                let why = Vec::from_iter(failures.iter().map(ToString::to_string)).join("; ");
                let name = if name.is_empty() { name } else { format!("“{name}”: ") };
                push(item.id, Level::Error, FAILED_CHECK, name + &why)?;
            }
        }
        let questions = catalog.questions()?;
        for result in questions.iter().filter(|result| !result.passed) {
            let (ask, expected) = (&result.question.ask, &result.expected);
            let picked = result.picked.as_deref().unwrap_or("nothing");
            push(
                result.item,
                Level::Error,
                FAILED_CHECK,
                format!("“{ask}” picks {picked}, not {expected}"),
            )?;
        }
        self.checks = catalog.example_count()? + questions.len();
        Ok(())
    }

    fn print(&self) -> Result<()> {
        let (mut errors, mut warnings, mut failed) = (0, 0, 0);
        for Line { place, level, rule, message } in &self.problems {
            let (word, count) = match level {
                _ if *rule == FAILED_CHECK => ("error", &mut failed),
                Level::Error => ("error", &mut errors),
                Level::Warning => ("warning", &mut warnings),
            };
            *count += 1;
            output::line(output::one_line(&format!("{place}: {word}: {message} [{rule}]")))?;
        }
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let checks = match self.checks {
            0 => "no saved checks".to_owned(),
            all => format!("{} of {} passed", all.saturating_sub(failed), counted(all, "check")),
        };
        output::line(format!(
            "{}, {}, {checks}",
            counted(errors, "error"),
            counted(warnings, "warning")
        ))
    }
}
