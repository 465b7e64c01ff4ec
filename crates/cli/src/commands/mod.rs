mod agents;
mod check;
mod content;
mod exchange;
mod links;
mod list;
mod serve;
mod sync;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use clap::CommandFactory;
use cuebook_agents::Action;
use cuebook_core::Result;
use cuebook_exchange::sync::Mirror;
use cuebook_workspace::{Catalog, Home, Workspace};

pub use self::{
    check::Check,
    exchange::{Export, Import},
    sync::Syncing,
};
use crate::{
    args::{Cli, Command},
    output, progress,
};

/// The workspace that a command is about.
struct Target {
    path: PathBuf,
    home: Home,
}

impl Target {
    fn open(&self) -> Result<Workspace> {
        Workspace::open(&self.path, &self.home)
    }

    fn open_or_create(&self) -> Result<Workspace> {
        Workspace::open_or_create(&self.path, &self.home)
    }

    fn catalog(&self) -> Result<Arc<Catalog>> {
        Catalog::open(&self.path, &self.home)
    }
}

pub fn run(cli: Cli) -> Result<ExitCode> {
    let home = Home::of_user()?;
    let named = Target { path: cli.workspace.unwrap_or_else(|| home.default_workspace()), home };
    let only_reads = matches!(
        cli.command,
        Command::Serve(_) | Command::List(_) | Command::Render { .. } | Command::Read { .. }
    );
    let mirror = (only_reads && named.path.is_dir()).then(|| Mirror::of(&named.path, &named.home));
    let mirror = mirror.transpose()?;
    let mirrored = mirror.as_ref().map(|mirror| {
        sync::warn(&mirror.first_status);
        Target { path: mirror.workspace.clone(), home: mirror.home.clone() }
    });
    let target = mirrored.as_ref().unwrap_or(&named);
    let shows_items = matches!(
        cli.command,
        Command::List(_)
            | Command::Render { .. }
            | Command::Read { .. }
            | Command::Share { .. }
            | Command::Export(_)
    );
    if shows_items && mirror.is_none() {
        progress::shown(|progress| sync::catch_up(target, progress));
    }
    match cli.command {
        Command::Import(options) => return exchange::import(target, options),
        Command::Export(options) => return exchange::export(target, options),
        Command::Share { page } => exchange::share(target, &page)?,
        Command::Sync(options) => return sync::sync(target, options),
        Command::Serve(options) => {
            let catalog = target.catalog()?;
            let following = match &mirror {
                Some(mirror) => Some(sync::follow_mirror(mirror)?),
                None => sync::follow_tie(&catalog, &named.home),
            };
            // Opened anew, or the first sync would be news to the first client.
            let catalog = if following.is_some() { target.catalog()? } else { catalog };
            serve::serve(catalog, &named.home, options)?
        }
        Command::List(format) => list::list(target, format)?,
        Command::Render { name, values, format } => content::render(target, &name, values, format)?,
        Command::Read { uri, format } => content::read(target, &uri, format)?,
        Command::Check(options) => return check::check(target, options),
        Command::Set { uri } => content::set(target, &uri)?,
        Command::Link { path, uri, description } => links::link(target, &path, &uri, description)?,
        Command::Unlink { uri } => links::unlink(target, &uri)?,
        Command::Allow { path } => links::allow(target, &path)?,
        Command::Agents { project, format } => agents::list(target, project.as_deref(), format)?,
        Command::Publish(options) => return agents::change(target, Action::Publish, options),
        Command::Unpublish(options) => return agents::change(target, Action::Unpublish, options),
        Command::Token { rotate } => {
            rotate.then(|| target.home.rotate_token()).transpose()?;
            output::line(target.home.token()?)?;
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cuebook", &mut script);
            output::bytes(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
