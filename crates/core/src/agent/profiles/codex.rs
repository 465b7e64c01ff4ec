//! Codex never asks for prompts.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "codex",
    name: "Codex",
    client_names: &["codex-mcp-client"],
    checked_version: Some("0.177.4"),
    programs: &["codex"],
    traces: &[],
    needs_restart: true,
    caveats: &[|| phrase!("Codex has no prompt menu; ask the model for a prompt by name")],
    paths: Paths {
        overrides: &["$CODEX_HOME/config.toml"],
        project: &[".codex/config.toml"],
        project_caveat: Some(|| {
            phrase!("Codex reads a project’s settings only if you have trusted the folder")
        }),
        ..Paths::everywhere(&["~/.codex/config.toml"])
    },
    config: Config {
        format: Format::Toml,
        key: "mcp_servers",
        expansion: Expansion::None,
        ..Config::COMMON
    },
    support: Support { prompts: Reach::None, resources: Reach::All, ..Support::UNKNOWN },
    interface: Interface::UNKNOWN,
};
