//! Claude Code joins every message into one user turn, and keeps all kinds of content.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "claude-code",
    name: "Claude Code",
    client_names: &["claude-code"],
    checked_version: Some("2.1.358"),
    programs: &["claude"],
    traces: &["~/.claude"],
    needs_restart: true,
    caveats: &[|| phrase!("Claude Code starts servers only in folders that you have trusted")],
    paths: Paths {
        overrides: &["$CLAUDE_CONFIG_DIR/.claude.json"],
        project: &[".mcp.json"],
        project_caveat: Some(|| {
            phrase!("Claude Code asks you to approve a server from a project folder")
        }),
        ..Paths::everywhere(&["~/.claude.json"])
    },
    config: Config { fixed: &[("type", Fixed::Text("stdio"))], ..Config::COMMON },
    support: Support {
        prompts: Reach::All,
        resources: Reach::All,
        turns: Turns::RolesLost,
        carries: Part::ALL,
        expands_prompts: false,
    },
    interface: Interface {
        terminal: true,
        menu: Some(Menu {
            row: "/{server}:{name} (MCP)",
            command: "/mcp__{server}__{name}",
            spelling: Spelling::OneWord,
            entry: Entry::Words,
            description_lines: 2,
            lists_arguments: true,
            ..Menu::SLASH
        }),
        wording: Wording::Announced,
        picker: Some(Picker::MENTION),
    },
};
