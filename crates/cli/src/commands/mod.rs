mod agents;
mod check;
mod content;
mod exchange;
mod list;
mod serve;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use cuebook_agents::Action;
use cuebook_core::Result;
use cuebook_workspace::{Catalog, Home, Workspace};

pub use self::{
    check::Check,
    exchange::{Export, Import},
};
use crate::{
    args::{Cli, Command},
    output,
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
    let target = &Target { path: cli.workspace.unwrap_or_else(|| home.default_workspace()), home };
    match cli.command {
        Command::Import(options) => return exchange::import(target, options),
        Command::Export(options) => return exchange::export(target, options),
        Command::Share { page } => {
            let count = cuebook_agents::share(&target.open()?, &*target.catalog()?, &page)?;
            output::line(format!("Wrote {} to {}", output::items(count), page.display()))?;
        }
        Command::Serve(options) => serve::serve(target, options)?,
        Command::List(format) => list::list(target, format)?,
        Command::Render { name, values, format } => content::render(target, &name, values, format)?,
        Command::Read { uri, format } => content::read(target, &uri, format)?,
        Command::Check(options) => return check::check(target, options),
        Command::Set { uri } => content::set(target, &uri)?,
        Command::Allow { path } => {
            let approved = target.open_or_create()?.allow(&path)?;
            output::line(format!("This workspace may now read {}", approved.display()))?;
        }
        Command::Agents { project, format } => agents::list(target, project.as_deref(), format)?,
        Command::Publish(options) => return agents::change(target, Action::Publish, options),
        Command::Unpublish(options) => return agents::change(target, Action::Unpublish, options),
        Command::Token { rotate } => {
            rotate.then(|| target.home.rotate_token()).transpose()?;
            output::line(target.home.token()?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
