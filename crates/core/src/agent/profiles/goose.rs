//! Goose refuses a prompt unless its roles alternate, starting with the user.

use crate::agent::*;

pub const PROFILE: Profile = Profile {
    id: "goose",
    name: "Goose",
    client_names: &["goose-cli", "goose-desktop", "goose"],
    checked_version: None,
    programs: &["goose"],
    traces: &[],
    needs_restart: true,
    caveats: &[],
    paths: Paths {
        overrides: &["$GOOSE_PATH_ROOT/config/config.yaml"],
        linux: &["$XDG_CONFIG_HOME/goose/config.yaml"],
        macos: &["$XDG_CONFIG_HOME/goose/config.yaml"],
        windows: &["$APPDATA/Block/goose/config/config.yaml"],
        project: &[],
        project_caveat: None,
    },
    config: Config {
        format: Format::Yaml,
        key: "extensions",
        fixed: &[
            ("enabled", Fixed::True),
            ("type", Fixed::Text("stdio")),
            ("name", Fixed::ServerName),
        ],
        command_key: "cmd",
        env_key: "envs",
        expansion: Expansion::None,
        ..Config::COMMON
    },
    support: Support { prompts: Reach::All, turns: Turns::Alternating, ..Support::UNKNOWN },
    interface: Interface {
        terminal: true,
        menu: Some(Menu {
            opener: "/prompts",
            row: "{name}",
            command: "/prompt {name}",
            entry: Entry::Pairs,
            ..Menu::SLASH
        }),
        ..Interface::UNKNOWN
    },
};
