//! Windsurf, now Devin Desktop, has a settings file under each name.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "windsurf",
    name: "Windsurf",
    client_names: &["windsurf-client", "Windsurf"],
    checked_version: None,
    programs: &["windsurf", "devin"],
    traces: &[],
    needs_restart: true,
    caveats: &[|| phrase!("On an Enterprise plan, MCP has to be switched on first")],
    paths: Paths {
        overrides: &[],
        linux: &["~/.config/devin/mcp_config.json", "~/.codeium/windsurf/mcp_config.json"],
        macos: &["~/.config/devin/mcp_config.json", "~/.codeium/windsurf/mcp_config.json"],
        windows: &["$APPDATA/devin/mcp_config.json", "~/.codeium/windsurf/mcp_config.json"],
        project: &[".devin/mcp_config.json"],
        project_caveat: None,
    },
    config: Config::COMMON,
    support: Support::UNKNOWN,
    interface: Interface::UNKNOWN,
};
