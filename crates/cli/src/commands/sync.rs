//! `sync`, and what a served folder has to say.

use std::{path::PathBuf, process::ExitCode, sync::mpsc, time::Duration};

use cuebook_core::{Error, Progress, Result, bail};
use cuebook_exchange::sync::{FolderSync, Following, Mirror, Phase, Side, Status};
use cuebook_workspace::{Catalog, Home};

use super::Target;
use crate::{args::Format, output, progress};

/// How long a server waits for its first sync. Agents give up on one that is slow to start.
const FIRST_PASS: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Syncing {
    /// The folder to tie the workspace to [default: the one that it is tied to]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Keep running, and sync each change on either side
    #[arg(long, group = "action", conflicts_with = "json")]
    follow: bool,
    /// Stop syncing; the workspace and the folder stay as they are
    #[arg(long, group = "action", conflicts_with_all = ["folder", "json"])]
    untie: bool,
    /// Show this file's conflict: your lines with -, theirs with +
    #[arg(long, group = "action", value_name = "PATH", conflicts_with = "json")]
    diff: Option<String>,
    /// Settle this file's conflict with your version
    #[arg(long, group = "action", value_name = "PATH")]
    mine: Option<String>,
    /// Settle this file's conflict with their version
    #[arg(long, group = "action", value_name = "PATH")]
    theirs: Option<String>,
    #[command(flatten)]
    format: Format,
}

pub fn sync(target: &Target, options: Syncing) -> Result<ExitCode> {
    let Syncing { folder, follow, untie, diff, mine, theirs, format } = options;
    if folder.is_some() {
        target.open_or_create()?;
    }
    let mut sync = FolderSync::open(&target.path, &target.home)?;
    let tie = |folder: PathBuf| progress::shown(|progress| sync.tie(&folder, progress));
    let mut status = folder.map(tie).transpose()?;
    if untie {
        sync.untie()?;
        return output::line("No longer synced").map(|()| ExitCode::SUCCESS);
    }
    if let Some(path) = diff {
        return output::diff(&sync.diff(&path)?).map(|()| ExitCode::SUCCESS);
    }
    if let Some((path, keep)) = mine.zip(Some(Side::Mine)).or(theirs.zip(Some(Side::Theirs))) {
        sync.settle(&path, keep)?;
        status = None;
    }
    let status = status.map_or_else(|| progress::shown(|progress| sync.pass(progress)), Ok)?;
    if status.phase == Phase::Untied {
        bail!(NotFound, "The workspace is not tied to a folder. `cuebook sync DIR` ties it");
    }
    if follow {
        let _following = sync.follow(|status| drop(print(status)));
        loop {
            std::thread::park();
        }
    }
    if format.json {
        output::json(&status)?
    } else {
        print(&status)?
    }
    let is_clean = status.phase == Phase::InStep && status.conflicts.is_empty();
    Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub fn follow_mirror(mirror: &Mirror) -> Result<Following> {
    mirror.follow(warn_of_news(mirror.first_status.clone()))
}

/// So that agents get a pull while the studio is closed. They are served even if this fails.
pub fn follow_tie(catalog: &Catalog, home: &Home) -> Option<Following> {
    let (mut warn, (passed, first_pass)) = (warn_of_news(Status::default()), mpsc::channel());
    let sync = tied(catalog, home)?;
    let is_at_rest = sync.is_at_rest().unwrap_or(false);
    let following = sync.follow(move |status| {
        warn(status);
        if status.phase != Phase::Working {
            passed.send(()).ok();
        }
    });
    if !is_at_rest {
        first_pass.recv_timeout(FIRST_PASS).ok();
    }
    Some(following)
}

/// Brings a tied workspace in step with its folder. The command goes on even if this fails.
pub fn catch_up(target: &Target, progress: &Progress) -> Option<FolderSync> {
    // A workspace that cannot be opened is for the command to report.
    let mut sync = tied(&*target.catalog().ok()?, &target.home)?;
    if !sync.is_at_rest().unwrap_or(false) {
        warn(&sync.pass(progress).inspect_err(warn_of_error).ok()?);
    }
    Some(sync)
}

/// Writes out what a command has changed since [`catch_up`].
pub fn write_out(mut sync: FolderSync, progress: &Progress) {
    if !sync.write_edits().unwrap_or(false) {
        sync.pass(progress).inspect_err(warn_of_error).ok();
    }
}

fn warn_of_error(error: &Error) {
    eprintln!("warning: {error}");
}

fn tied(catalog: &Catalog, home: &Home) -> Option<FolderSync> {
    FolderSync::if_tied(catalog, home).inspect_err(warn_of_error).ok()?
}

fn warn_of_news(mut last: Status) -> impl FnMut(&Status) {
    move |status| {
        if status.phase != Phase::Working && *status != last {
            warn(status);
            last = status.clone();
        }
    }
}

pub fn warn(status: &Status) {
    let conflicts = status.conflicts.iter().map(|c| format!("{}: {}", c.path, c.reason));
    for warning in status.reason.iter().map(ToString::to_string).chain(conflicts) {
        eprintln!("warning: {}", output::one_line(&warning));
    }
}

fn print(status: &Status) -> Result<()> {
    let Some(folder) = &status.folder else { return output::line("No longer synced") };
    if status.phase == Phase::Working {
        return Ok(());
    }
    warn(status);
    if status.conflicts.iter().any(|conflict| conflict.has_sides) {
        output::line("See a conflict with --diff PATH; settle it with --mine PATH or --theirs PATH")
    } else if status.phase == Phase::InStep && status.conflicts.is_empty() {
        output::line(format!("In step with {}", folder.display()))
    } else {
        Ok(())
    }
}
