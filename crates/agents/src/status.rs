use std::path::PathBuf;

use cuebook_core::Phrase;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "AgentStatus")]
pub struct Status {
    pub id: &'static str,
    pub name: &'static str,
    /// The agent is on this computer.
    pub found: bool,
    /// Its config file; `None` if it has none in this scope.
    pub path: Option<PathBuf>,
    /// The same, with `~` for the home folder.
    pub short_path: Option<String>,
    pub state: State,
    pub needs_restart: bool,
    pub caveats: Vec<Phrase>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "AgentState")]
pub enum State {
    NotPublished,
    Published,
    /// Published, and then switched off in the agent.
    SwitchedOff,
    /// Ours, but out of date. Publishing mends it.
    Stale {
        why: Phrase,
    },
    /// The name belongs to another server, or to another workspace that still exists.
    Taken {
        why: Phrase,
    },
    /// The file cannot be read or parsed, and is left alone.
    Broken {
        line: Option<usize>,
        why: Phrase,
    },
    /// The agent has no settings in this scope.
    Unavailable {
        why: Phrase,
    },
}
