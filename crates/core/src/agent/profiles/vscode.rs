//! VS Code's Copilot harness offers tools alone. `turns` and `carries` are those of its older
//! Local harness, the only one that fetches prompts.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "vscode",
    name: "VS Code",
    client_names: &[
        "Visual Studio Code",
        "Visual Studio Code - Insiders",
        "github-copilot-developer",
        "copilot-cli",
    ],
    checked_version: None,
    programs: &["code", "code-insiders"],
    traces: &["$XDG_CONFIG_HOME/Code", "~/Library/Application Support/Code", "$APPDATA/Code"],
    needs_restart: true,
    caveats: &[|| {
        phrase!(
            "Copilot has no menu for prompts or resources; the model reaches both through tools"
        )
    }],
    paths: Paths {
        overrides: &["$COPILOT_HOME/mcp-config.json"],
        project: &[".mcp.json"],
        ..Paths::everywhere(&["~/.copilot/mcp-config.json"])
    },
    config: Config { fixed: &[("type", Fixed::Text("stdio"))], ..Config::COMMON },
    support: Support {
        prompts: Reach::Partly,
        resources: Reach::Partly,
        turns: Turns::Kept,
        carries: &[Part::Image, Part::EmbeddedText, Part::EmbeddedFile],
        expands_prompts: false,
    },
    interface: Interface::UNKNOWN,
};
