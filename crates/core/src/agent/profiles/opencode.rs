//! opencode fetches a prompt with `$1`, `$2` for values, and expands the text itself.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "opencode",
    name: "opencode",
    client_names: &["opencode"],
    checked_version: Some("1.19.5"),
    programs: &["opencode"],
    traces: &[],
    needs_restart: true,
    caveats: &[|| {
        phrase!(
            "opencode fills in arguments itself, so the model fetches prompts with logic through a tool"
        )
    }],
    paths: Paths {
        project: &["opencode.json", "opencode.jsonc"],
        ..Paths::everywhere(&[
            "$XDG_CONFIG_HOME/opencode/opencode.jsonc",
            "$XDG_CONFIG_HOME/opencode/opencode.json",
            "$XDG_CONFIG_HOME/opencode/config.json",
        ])
    },
    config: Config {
        format: Format::Jsonc,
        key: "mcp",
        fixed: &[("type", Fixed::Text("local"))],
        args_key: None,
        env_key: "environment",
        expansion: Expansion::Tags,
        ..Config::COMMON
    },
    support: Support {
        prompts: Reach::All,
        resources: Reach::All,
        turns: Turns::Joined,
        carries: &[],
        expands_prompts: true,
    },
    interface: Interface {
        terminal: true,
        menu: Some(Menu {
            row: "/{server}:{name}:mcp",
            command: "/{server}:{name}",
            spelling: Spelling::Underscores,
            entry: Entry::Placeholders,
            ..Menu::SLASH
        }),
        wording: Wording::Expanded,
        picker: Some(Picker {
            row: "{name}",
            mention: "",
            files: Files::Only {
                mime_types: &[
                    "application/pdf",
                    "image/gif",
                    "image/jpeg",
                    "image/png",
                    "image/webp",
                ],
                bytes: 10 * crate::limits::MB,
            },
            ..Picker::MENTION
        }),
    },
};
