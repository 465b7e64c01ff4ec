use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use cuebook_core::{
    Context, Error, ErrorKind, Phrase, Result,
    agent::{PROFILES, Profile, Target},
    bail, phrase,
};

use crate::{
    Action, Environment, Plan, Scope, Server, State, Status,
    backups::Backups,
    entry::Launch,
    format::Fault,
    handshake,
    settings::{OwnEntry, Settings},
};

/// Puts one workspace into agents' settings, and takes it out again. Every call reads the files
/// afresh, and blocks.
#[derive(Debug, Clone)]
pub struct Publisher {
    pub environment: Environment,
    pub server: Server,
    pub scope: Scope,
    /// A folder for backups. All hosts must pass the same one.
    pub backups: PathBuf,
}

impl Publisher {
    pub fn statuses(&self) -> Result<Vec<Status>> {
        PROFILES.iter().map(|profile| self.status(profile)).collect()
    }

    /// Fails only if the server or the scope is invalid.
    pub fn status(&self, profile: &'static Profile) -> Result<Status> {
        let (path, state) = match self.settings(profile, &self.launch(profile)?) {
            Ok(settings) => (Some(settings.path), settings.state),
            Err(Unusable::NoFile(why)) => (None, State::Unavailable { why }),
            Err(Unusable::Broken(path, Fault { line, why })) => {
                (Some(path), State::Broken { line, why })
            }
        };
        Ok(Status {
            id: profile.id,
            name: profile.name,
            found: self.environment.has(profile),
            short_path: path.as_ref().map(|path| self.environment.abbreviate(path)),
            path,
            state,
            needs_restart: profile.needs_restart,
            caveats: self.caveats(profile).collect(),
        })
    }

    /// What to tell a person who publishes to this agent, in this scope.
    pub fn caveats(&self, profile: &'static Profile) -> impl Iterator<Item = Phrase> {
        let for_project = profile.paths.project_caveat.iter().filter(|_| self.scope != Scope::User);
        profile.caveats.iter().chain(for_project).map(|caveat| caveat())
    }

    /// Works out the edit and writes nothing.
    pub fn plan(&self, profile: &'static Profile, action: Action) -> Result<Plan> {
        let wanted = self.launch(profile)?;
        let settings = self.settings(profile, &wanted).map_err(Unusable::into_error)?;
        let path = settings.path.clone();
        let plan = match action {
            Action::Publish => {
                check_unexpanded(profile, &wanted)?;
                Plan::publish(profile, settings, &self.server.name, &wanted)
            }
            Action::Unpublish => {
                Plan::unpublish(profile, settings, &Backups::of(&path, &self.backups))
            }
        };
        plan.context(|| left_alone(&path))
    }

    /// Writes the plan and gives the path of the backup, if there was a file to change. It is a
    /// `Conflict` if the file has changed since the plan was made.
    pub fn apply(&self, plan: &Plan) -> Result<Option<PathBuf>> {
        plan.apply(&Backups::of(&plan.path, &self.backups)).context(|| left_alone(&plan.path))
    }

    /// Adds the entry, or mends it if it is stale.
    pub fn publish(&self, profile: &'static Profile) -> Result<Plan> {
        self.perform(profile, Action::Publish)
    }

    /// Removes the entry if it is ours.
    pub fn unpublish(&self, profile: &'static Profile) -> Result<Plan> {
        self.perform(profile, Action::Unpublish)
    }

    /// Starts the command that the agent's file holds, shakes hands with it, and gives its name.
    pub fn check(&self, profile: &'static Profile, timeout: Duration) -> Result<String> {
        let settings =
            self.settings(profile, &self.launch(profile)?).map_err(Unusable::into_error)?;
        match (settings.state, settings.own) {
            // A stale entry may name any program, and a project's file may come from anyone.
            (State::Stale { why }, _) => Err(Error { kind: ErrorKind::Invalid, phrase: why }),
            (_, Some(OwnEntry { mut launch, .. })) => {
                if self.scope != Scope::User {
                    // Somebody else's variables could load their code, as `LD_PRELOAD` does.
                    launch.env.clone_from(&self.server.env);
                }
                handshake::run(&launch, &self.environment, timeout)
                    .context(|| phrase!("{command} did not connect", command = launch.command))
            }
            (_, None) => {
                bail!(NotFound, "The workspace is not published to {agent}", agent = profile.name)
            }
        }
    }

    fn perform(&self, profile: &'static Profile, action: Action) -> Result<Plan> {
        let plan = self.plan(profile, action)?;
        self.apply(&plan)?;
        Ok(plan)
    }

    fn launch(&self, profile: &'static Profile) -> Result<Launch> {
        let shared = match &self.scope {
            Scope::User => profile.config.read_by_others,
            Scope::Project(folder) if !folder.is_absolute() || !folder.is_dir() => {
                bail!(NotFound, "There is no folder at {path}", path = folder.display());
            }
            Scope::Project(_) => PROFILES.iter().any(|other| {
                other.id != profile.id
                    && other.paths.project.iter().any(|path| profile.paths.project.contains(path))
            }),
        };
        self.server.launch(if shared { Target::Auto } else { Target::Agent(profile) })
    }

    /// Of the agent's files, the one that has an entry by our name, else the likeliest.
    fn settings(&self, profile: &Profile, wanted: &Launch) -> Result<Settings, Unusable> {
        let mut files =
            self.environment.config_files(profile, &self.scope).into_iter().map(|path| {
                Settings::read(&path, &profile.config, &self.server, wanted)
                    .map_err(|fault| Unusable::Broken(path, fault))
            });
        let likeliest = files.next().ok_or_else(|| {
            Unusable::NoFile(phrase!("{agent} has no settings for a project", agent = profile.name))
        })??;
        if likeliest.state != State::NotPublished {
            return Ok(likeliest);
        }
        Ok(files.flatten().find(|other| other.state != State::NotPublished).unwrap_or(likeliest))
    }
}

fn check_unexpanded(profile: &Profile, launch: &Launch) -> Result<()> {
    let mut texts = launch.words().chain(launch.env.values());
    if let Some(text) = texts.find(|text| profile.config.expansion.alters(text)) {
        bail!(
            Invalid,
            "{agent} would read part of {text} as a variable; rename it or move it",
            agent = profile.name,
            text
        );
    }
    Ok(())
}

enum Unusable {
    NoFile(Phrase),
    Broken(PathBuf, Fault),
}

impl Unusable {
    fn into_error(self) -> Error {
        let phrase = match self {
            Unusable::NoFile(why) => why,
            Unusable::Broken(path, fault) => left_alone(&path).because(fault.why),
        };
        Error { kind: ErrorKind::Invalid, phrase }
    }
}

fn left_alone(path: &Path) -> Phrase {
    phrase!("{path} was left as it is", path = path.display())
}
