//! Zed keeps roles and images, and reduces an embedded resource to a link.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "zed",
    name: "Zed",
    client_names: &["Zed"],
    checked_version: None,
    programs: &["zed", "zeditor"],
    traces: &[],
    needs_restart: false,
    caveats: &[|| {
        phrase!("Zed hides resources, and prompts with two or more arguments; tools reach both")
    }],
    paths: Paths {
        overrides: &[],
        linux: &["$XDG_CONFIG_HOME/zed/settings.json"],
        macos: &["~/.config/zed/settings.json"],
        windows: &["$APPDATA/Zed/settings.json"],
        project: &[".zed/settings.json"],
        project_caveat: None,
    },
    config: Config {
        format: Format::Jsonc,
        key: "context_servers",
        expansion: Expansion::None,
        ..Config::COMMON
    },
    support: Support {
        prompts: Reach::Partly,
        resources: Reach::None,
        turns: Turns::Kept,
        carries: &[Part::Image],
        expands_prompts: false,
    },
    interface: Interface {
        menu: Some(Menu { entry: Entry::Single, ..Menu::SLASH }),
        ..Interface::UNKNOWN
    },
};
