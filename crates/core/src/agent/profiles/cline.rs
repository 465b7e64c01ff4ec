//! Cline lists prompts and resources, but fetches neither.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "cline",
    name: "Cline",
    client_names: &["Cline"],
    checked_version: None,
    programs: &["cline"],
    traces: &["~/.cline"],
    needs_restart: false,
    caveats: &[|| {
        phrase!("Cline cannot fetch prompts or resources; the model reaches both through tools")
    }],
    paths: Paths {
        overrides: &[
            "$CLINE_MCP_SETTINGS_PATH",
            "$CLINE_DATA_DIR/settings/cline_mcp_settings.json",
            "$CLINE_DIR/data/settings/cline_mcp_settings.json",
        ],
        ..Paths::everywhere(&["~/.cline/data/settings/cline_mcp_settings.json"])
    },
    config: Config { lock_folder: true, ..Config::COMMON },
    support: Support { prompts: Reach::None, resources: Reach::None, ..Support::UNKNOWN },
    interface: Interface::UNKNOWN,
};
