//! Gemini CLI uses a prompt's first message alone, and reads only resources that are listed.

use crate::{agent::*, phrase};

pub const PROFILE: Profile = Profile {
    id: "gemini-cli",
    name: "Gemini CLI",
    client_names: &["gemini-cli-mcp-client"],
    checked_version: Some("0.72.0"),
    programs: &["gemini"],
    traces: &[],
    needs_restart: true,
    caveats: &[|| phrase!("Gemini CLI starts servers only in folders that you have trusted")],
    paths: Paths {
        overrides: &["$GEMINI_CLI_HOME/.gemini/settings.json"],
        project: &[".gemini/settings.json"],
        ..Paths::everywhere(&["~/.gemini/settings.json"])
    },
    config: Config {
        format: Format::JsonWithComments,
        expansion: Expansion::Shell,
        ..Config::COMMON
    },
    support: Support {
        prompts: Reach::All,
        resources: Reach::Partly,
        turns: Turns::FirstOnly,
        carries: &[],
        expands_prompts: false,
    },
    interface: Interface {
        terminal: true,
        menu: Some(Menu {
            spelling: Spelling::SpacesToHyphens,
            entry: Entry::Flags,
            ..Menu::SLASH
        }),
        wording: Wording::Quoted,
        picker: Some(Picker {
            mention_ends: "\"',;!?()[]{}",
            files: Files::SizeNote,
            ..Picker::MENTION
        }),
    },
};
