//! In Claude Desktop a person attaches prompts and resources; the model cannot ask for them.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "claude-desktop",
    name: "Claude Desktop",
    client_names: &["claude-ai"],
    checked_version: None,
    programs: &["claude-desktop"],
    traces: &[],
    needs_restart: true,
    caveats: &[|| phrase!("Quit Claude Desktop before you publish: it can overwrite its settings")],
    paths: Paths {
        overrides: &[],
        linux: &["$XDG_CONFIG_HOME/Claude/claude_desktop_config.json"],
        macos: &["~/Library/Application Support/Claude/claude_desktop_config.json"],
        windows: &[
            "$LOCALAPPDATA/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
            "$APPDATA/Claude/claude_desktop_config.json",
        ],
        project: &[],
        project_caveat: None,
    },
    config: Config {
        // Its Code tab is Claude Code, which loads this file too.
        read_by_others: true,
        ..Config::COMMON
    },
    support: Support { prompts: Reach::All, resources: Reach::Partly, ..Support::UNKNOWN },
    interface: Interface {
        menu: Some(Menu { opener: "+ › Connectors", row: "{name}", command: "", ..Menu::SLASH }),
        picker: Some(Picker {
            opener: "+ › Connectors",
            row: "{title}",
            mention: "",
            ..Picker::MENTION
        }),
        ..Interface::UNKNOWN
    },
};
