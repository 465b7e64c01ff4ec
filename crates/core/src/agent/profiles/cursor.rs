//! Cursor lists prompts as commands. What it does with their messages is not documented.

use crate::agent::*;

pub const PROFILE: Profile = Profile {
    id: "cursor",
    name: "Cursor",
    client_names: &["cursor-vscode"],
    checked_version: None,
    programs: &["cursor"],
    traces: &[],
    needs_restart: true,
    caveats: &[],
    paths: Paths { project: &[".cursor/mcp.json"], ..Paths::everywhere(&["~/.cursor/mcp.json"]) },
    config: Config { fixed: &[("type", Fixed::Text("stdio"))], ..Config::COMMON },
    support: Support { prompts: Reach::All, ..Support::UNKNOWN },
    interface: Interface::UNKNOWN,
};
