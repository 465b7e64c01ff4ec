//! The publisher that both hosts use, so that an entry written by one is current to the other.

use std::{collections::BTreeMap, env, path::Path, time::Duration};

use cuebook_core::{Result, agent::Profile, bail};
use cuebook_workspace::{Home, Workspace, links::resolve};

use crate::{Environment, Plan, Publisher, Scope, Server, server_name};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);

impl Publisher {
    /// For this workspace, served by the `cuebook` that is installed beside the running program.
    pub fn of(workspace: &Workspace, home: &Home, project: Option<&Path>) -> Result<Self> {
        Self::new(&workspace.read(|store| store.info())?.name, workspace.path(), home, project)
    }

    /// For a workspace whose file is gone, so that its entries can still be taken out.
    pub fn of_missing(path: &Path, home: &Home, project: Option<&Path>) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::new(&name, &resolve(path)?, home, project)
    }

    fn new(name: &str, path: &Path, home: &Home, project: Option<&Path>) -> Result<Self> {
        let command =
            env::current_exe()?.with_file_name(format!("cuebook{}", env::consts::EXE_SUFFIX));
        if !command.is_file() {
            bail!(
                NotFound,
                "Agents need the program {path}, which is missing",
                path = command.display()
            );
        }
        // Agents pass on few variables, and without its home a server knows no approved links.
        let moved =
            ["CUEBOOK_HOME", "XDG_DATA_HOME"].iter().any(|name| env::var_os(name).is_some());
        let home_variable = ("CUEBOOK_HOME".to_owned(), home.folder().display().to_string());
        let server = Server {
            name: server_name(name),
            command,
            workspace: path.to_owned(),
            env: BTreeMap::from_iter(moved.then_some(home_variable)),
        };
        let scope =
            project.map(std::path::absolute).transpose()?.map_or(Scope::User, Scope::Project);
        Ok(Self {
            environment: Environment::of_process()?,
            server,
            scope,
            backups: home.backups().join("agents"),
        })
    }

    /// Publishes, then proves that the entry connects.
    pub fn publish_and_check(&self, profile: &'static Profile) -> Result<Plan> {
        let plan = self.publish(profile)?;
        self.check(profile, HANDSHAKE_TIMEOUT).map(|_| plan)
    }
}
