//! `import`, `export` and `share`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::builder::PossibleValuesParser;
use cuebook_core::{Context, Result, phrase};
use cuebook_exchange::{
    Choice, Choices, IMPORTERS, Importer, NATIVE_FORMATS, NativeFormat, Outcome, Report,
};
use cuebook_server::Remote;
use cuebook_workspace::Workspace;

use super::{
    Target,
    sync::{catch_up, write_out},
};
use crate::{args::Format, output, progress};

#[derive(clap::Args)]
pub struct Import {
    /// Prompt files, folders of them, or workspace folders
    #[arg(required_unless_present = "server", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Read the files as this tool's, instead of recognising each
    #[arg(long = "format", value_name = "FORMAT", value_parser = PossibleValuesParser::new(IMPORTERS.iter().map(|importer| importer.id)))]
    importer: Option<String>,
    /// Copy from the MCP server at this URL, or from the one that this command starts
    #[arg(long, value_name = "URL|COMMAND")]
    server: Option<String>,
    /// The bearer token that the server's URL wants
    #[arg(long, env = "CUEBOOK_IMPORT_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Show the plan and import nothing
    #[arg(long)]
    dry_run: bool,
    /// Show each conflict: the workspace's lines with -, the file's with +. Imports nothing
    #[arg(long, group = "conflicts")]
    diff: bool,
    /// Settle the conflicts of these files with the workspace's version
    #[arg(long, group = "conflicts")]
    mine: bool,
    /// Settle the conflicts of these files with the file's version
    #[arg(long, group = "conflicts")]
    theirs: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Export {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write the served prompts and skills as this agent's own files, below a project's folder
    #[arg(long = "for", value_name = "AGENT", value_parser = PossibleValuesParser::new(NATIVE_FORMATS.iter().map(|format| format.agent)))]
    agent: Option<String>,
}

const OUTCOMES: [(Outcome, &str); 7] = [
    (Outcome::Created, "created"),
    (Outcome::Updated, "updated"),
    (Outcome::Unchanged, "unchanged"),
    (Outcome::Skipped, "skipped"),
    (Outcome::Gone, "gone"),
    (Outcome::Conflict, "in conflict"),
    (Outcome::Failed, "failed"),
];

/// Fails if anything needs attention, though all the rest has been imported.
pub fn import(target: &Target, options: Import) -> Result<ExitCode> {
    let Import { paths, importer, server, token, dry_run, diff, mine, theirs, format } = options;
    let dry_run = dry_run || diff;
    let otherwise = mine.then_some(Choice::Mine).or(theirs.then_some(Choice::Theirs));
    // A mistyped path should not leave an empty workspace behind.
    for path in &paths {
        path.metadata().context(|| phrase!("Cannot read {path}", path = path.display()))?;
    }
    let remote = server.map(|address| Remote { address, token });
    let importer = importer.as_deref().map(Importer::with_id).transpose()?;
    let report = progress::shown(|progress| {
        let capture =
            remote.map(|remote| cuebook_server::capture(&remote, progress)).transpose()?;
        let choices = Choices { otherwise, ..Choices::default() };
        let import = cuebook_exchange::Import { paths, format: importer, capture, choices };
        let sync = catch_up(target, progress);
        if !dry_run {
            let (report, _) = import.run(&target.open_or_create()?, progress)?;
            if let Some(sync) = sync {
                write_out(sync, progress);
            }
            Ok(report)
        } else if target.path.exists() {
            import.plan(&target.open()?, progress)
        } else {
            let scratch = tempfile::tempdir()?;
            let empty = Workspace::open_or_create(&scratch.path().join("plan"), &target.home)?;
            import.plan(&empty, progress)
        }
    })?;
    if format.json {
        output::json(&report)?
    } else if diff {
        print_diffs(&report)?
    } else {
        print(&report, dry_run)?
    }
    Ok(if is_clean(&report) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn export(target: &Target, Export { folder, agent }: Export) -> Result<ExitCode> {
    let workspace = target.open()?;
    let (count, clean) = match agent {
        None => (
            progress::shown(|progress| cuebook_exchange::export(&workspace, &folder, progress))?,
            true,
        ),
        Some(agent) => {
            let (format, catalog) = (NativeFormat::of(&agent)?, target.catalog()?);
            let report =
                progress::shown(|progress| format.export(&workspace, &catalog, &folder, progress))?;
            print_notes(&report);
            let written = report.entries.iter().filter(|entry| entry.outcome.is_stored());
            (written.count(), is_clean(&report))
        }
    };
    output::line(format!("Exported {} to {}", output::items(count), folder.display()))?;
    Ok(if clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn share(target: &Target, page: &Path) -> Result<()> {
    let (workspace, catalog) = (target.open()?, target.catalog()?);
    let count =
        progress::shown(|progress| cuebook_agents::share(&workspace, &catalog, page, progress))?;
    output::line(format!("Wrote {} to {}", output::items(count), page.display()))
}

fn is_clean(report: &Report) -> bool {
    !report.entries.iter().any(|entry| entry.needs_attention())
}

fn print_notes(report: &Report) {
    let mut entries = Vec::from_iter(&report.entries);
    // The notes on what is unchanged were said before. What matters most comes last, in sight.
    entries.retain(|entry| entry.outcome != Outcome::Unchanged || entry.needs_attention());
    entries.sort_by_key(|entry| (entry.needs_attention(), entry.outcome == Outcome::Gone));
    for entry in entries {
        for note in &entry.notes {
            eprintln!("{}", output::one_line(&format!("{}: {note}", entry.path)));
        }
    }
}

fn print_diffs(report: &Report) -> Result<()> {
    let conflicts =
        Vec::from_iter(report.entries.iter().filter(|entry| entry.outcome == Outcome::Conflict));
    for entry in &conflicts {
        let why = entry.notes.first().map(ToString::to_string).unwrap_or_default();
        output::line(output::one_line(&format!("{}: {why}", entry.path)))?;
        if !entry.diff.is_empty() {
            output::line("- the workspace's, + the file's")?;
        }
        output::diff(&entry.diff)?;
    }
    if conflicts.is_empty() { output::line("There is no conflict") } else { Ok(()) }
}

fn print(report: &Report, is_plan: bool) -> Result<()> {
    if is_plan {
        let rows = report.entries.iter().map(|entry| {
            let word = OUTCOMES.iter().find(|(outcome, _)| *outcome == entry.outcome);
            [word.map_or("", |(_, word)| word), &entry.name, &entry.format, &entry.path]
                .map(Into::into)
        });
        output::table(&rows.collect::<Vec<_>>())?;
    }
    print_notes(report);
    if report.entries.iter().any(|entry| !entry.diff.is_empty()) {
        eprintln!("See a conflict with `import --diff PATH`; settle it with --mine or --theirs");
    }
    let counts = OUTCOMES.iter().filter_map(|(outcome, word)| {
        let count = report.entries.iter().filter(|entry| entry.outcome == *outcome).count();
        (count > 0).then(|| format!("{count} {word}"))
    });
    let summary = counts.collect::<Vec<_>>().join(", ");
    output::line(match is_plan {
        _ if summary.is_empty() => "Nothing to import".to_owned(),
        true => format!("Would be {summary}. Nothing was imported"),
        false => summary,
    })
}
