//! Qoder's CLI. What it does with prompts and resources is not documented.

use crate::agent::*;

pub const PROFILE: Profile = Profile {
    id: "qoder",
    name: "Qoder",
    client_names: &[],
    checked_version: None,
    programs: &["qodercli", "qoder"],
    traces: &[],
    needs_restart: true,
    caveats: &[],
    paths: Paths { project: &[".mcp.json"], ..Paths::everywhere(&["~/.qoder/settings.json"]) },
    config: Config { fixed: &[("type", Fixed::Text("stdio"))], ..Config::COMMON },
    support: Support::UNKNOWN,
    interface: Interface::UNKNOWN,
};
