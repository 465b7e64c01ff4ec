//! What each agent supports and where it keeps its settings, `serve --for`, which makes up for
//! its limits, and the [`view`] of what comes of both.

mod adapt;
mod change;
mod config;
mod content;
mod expansion;
mod interface;
mod profiles;
mod support;
pub mod tools;
mod turns;
pub mod view;

use std::str::FromStr;

pub use self::{
    adapt::{Adapted, adapt},
    change::{Change, ChangeKind},
    config::{Config, Expansion, Fixed, Format, Paths},
    interface::{Entry, Files, Interface, Menu, Picker, Spelling, Wording},
    profiles::PROFILES,
    support::{Part, Reach, Support, Turns},
};
use crate::{Error, Phrase, Result, error};

/// The `clientInfo` name of the check that follows publishing, which is no agent's activity.
pub const CHECK_CLIENT: &str = "cuebook-check";

#[derive(Debug)]
pub struct Profile {
    pub id: &'static str,
    pub name: &'static str,
    /// What it calls itself in `clientInfo`.
    pub client_names: &'static [&'static str],
    /// The version that was run to confirm this profile; `None` if it follows documentation.
    pub checked_version: Option<&'static str>,
    /// Programs on the `PATH` that show it is installed.
    pub programs: &'static [&'static str],
    /// Folders that show the same, besides that of its settings. Spelled as in [`Paths`].
    pub traces: &'static [&'static str],
    pub needs_restart: bool,
    /// What to tell a person who publishes to it.
    pub caveats: &'static [fn() -> Phrase],
    pub paths: Paths,
    pub config: Config,
    pub support: Support,
    pub interface: Interface,
}

/// The value of `--for`.
#[derive(Debug, Clone, Copy)]
pub enum Target {
    Agent(&'static Profile),
    /// Whichever agent the client says it is.
    Auto,
}

impl Profile {
    pub fn with_id(id: &str) -> Result<&'static Self> {
        PROFILES.iter().find(|profile| profile.id == id).ok_or_else(|| {
            let known = Vec::from_iter(PROFILES.iter().map(|profile| profile.id)).join(", ");
            error!(NotFound, "No agent is called “{id}”; choose from {known}", id, known)
        })
    }

    pub fn of_client(client_name: &str) -> Option<&'static Self> {
        let matches = |name: &&str| name.eq_ignore_ascii_case(client_name);
        PROFILES.iter().find(|profile| profile.client_names.iter().any(matches))
    }
}

impl Target {
    pub fn id(self) -> &'static str {
        match self {
            Target::Agent(profile) => profile.id,
            Target::Auto => "auto",
        }
    }

    /// The profile to adapt prompts to; `None` for a client that gets them unchanged.
    pub fn profile(self, client_name: &str) -> Option<&'static Profile> {
        match self {
            Target::Agent(profile) => Some(profile),
            Target::Auto => Profile::of_client(client_name),
        }
    }

    /// An unknown client gets the tools, as they are the one route that every client has.
    pub fn offers_tools(self, client_name: &str) -> bool {
        self.profile(client_name).is_none_or(|profile| profile.support.needs_tools())
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self> {
        if id == Target::Auto.id() {
            Ok(Target::Auto)
        } else {
            Profile::with_id(id).map(Target::Agent)
        }
    }
}
