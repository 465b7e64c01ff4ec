//! `agents`, `publish` and `unpublish`.

use std::{path::Path, process::ExitCode};

use cuebook_agents::{Action, Publisher, State, Status};
use cuebook_core::{Result, agent::Profile};

use super::Target;
use crate::{
    args::{Format, Publish},
    output,
};

pub fn list(target: &Target, project: Option<&Path>, format: Format) -> Result<()> {
    let mut statuses = Publisher::of(&target.open()?, &target.home, project)?.statuses()?;
    if format.json {
        return output::json(&statuses);
    }
    statuses.sort_by_key(|status| !status.found);
    let row = |status: &Status| {
        [status.id.to_owned(), status.short_path.clone().unwrap_or_default(), standing(status)]
    };
    output::table(&statuses.iter().map(row).collect::<Vec<_>>())
}

/// One agent's failure does not stop the others.
pub fn change(target: &Target, action: Action, options: Publish) -> Result<ExitCode> {
    let project = options.project.as_deref();
    let publisher = if action == Action::Unpublish && !target.path.exists() {
        Publisher::of_missing(&target.path, &target.home, project)?
    } else {
        Publisher::of(&target.open()?, &target.home, project)?
    };
    let mut code = ExitCode::SUCCESS;
    for profile in options.agents {
        if let Err(error) = change_one(&publisher, profile, action, options.dry_run) {
            eprintln!("{}: {error}", profile.name);
            code = ExitCode::FAILURE;
        }
    }
    Ok(code)
}

fn change_one(
    publisher: &Publisher,
    profile: &'static Profile,
    action: Action,
    dry_run: bool,
) -> Result<()> {
    let plan = match action {
        _ if dry_run => publisher.plan(profile, action)?,
        Action::Publish => publisher.publish_and_check(profile)?,
        Action::Unpublish => publisher.unpublish(profile)?,
    };
    let (name, path, changed) = (profile.name, plan.path.display(), !plan.hunks.is_empty());
    output::line(match (action, changed) {
        (_, true) if dry_run => format!("{name}: would change {path}"),
        (_, false) if dry_run => format!("{name}: nothing to change in {path}"),
        (Action::Publish, true) => format!("{name}: published in {path}, and the entry connects"),
        (Action::Publish, false) => {
            format!("{name}: already published in {path}, and the entry connects")
        }
        (Action::Unpublish, true) => format!("{name}: removed from {path}"),
        (Action::Unpublish, false) => {
            format!(
                "{name}: {} is not published in {path}. Name another workspace with -w",
                publisher.server.workspace.display()
            )
        }
    })?;
    plan.hunks.iter().try_for_each(|hunk| output::bytes(hunk.to_string().as_bytes()))?;
    if changed && !dry_run && profile.needs_restart {
        output::line(format!("Restart {name} for this to take effect."))?;
    }
    let mut caveats = publisher.caveats(profile).filter(|_| changed && action == Action::Publish);
    caveats.try_for_each(|caveat| output::line(format!("Note: {caveat}.")))
}

fn standing(status: &Status) -> String {
    match &status.state {
        State::NotPublished if !status.found => "not found".to_owned(),
        State::NotPublished => "found, not published".to_owned(),
        State::Published => "published".to_owned(),
        State::SwitchedOff => "published, but switched off in the agent".to_owned(),
        State::Stale { why } => format!("stale; publish again to mend it. {why}"),
        State::Taken { why } | State::Broken { why, .. } | State::Unavailable { why } => {
            why.to_string()
        }
    }
}
