use cuebook_agents::{Os::*, *};

use crate::support::*;

#[test]
fn each_system_has_its_paths() {
    let same = |path| [path; 3];
    for (id, paths) in [
        ("claude-code", same(".claude.json")),
        (
            "claude-desktop",
            [
                ".config/Claude/claude_desktop_config.json",
                "Library/Application Support/Claude/claude_desktop_config.json",
                "AppData/Roaming/Claude/claude_desktop_config.json",
            ],
        ),
        ("codex", same(".codex/config.toml")),
        ("gemini-cli", same(".gemini/settings.json")),
        ("opencode", same(".config/opencode/opencode.jsonc")),
        ("vscode", same(".copilot/mcp-config.json")),
        ("cursor", same(".cursor/mcp.json")),
        (
            "zed",
            [
                ".config/zed/settings.json",
                ".config/zed/settings.json",
                "AppData/Roaming/Zed/settings.json",
            ],
        ),
        ("windsurf", same(".codeium/windsurf/mcp_config.json")),
        ("cline", same(".cline/data/settings/cline_mcp_settings.json")),
        (
            "goose",
            [
                ".config/goose/config.yaml",
                ".config/goose/config.yaml",
                "AppData/Roaming/Block/goose/config/config.yaml",
            ],
        ),
        ("qoder", same(".qoder/settings.json")),
    ] {
        for (os, path) in [Linux, MacOs, Windows].into_iter().zip(paths) {
            let mut computer = Computer::new();
            computer.publisher.environment.os = os;
            assert_eq!(computer.file(agent(id)), computer.at("home").join(path));
        }
    }
}

#[test]
fn variables_move_the_file() {
    for (id, os, variable, path) in [
        ("claude-code", Linux, "CLAUDE_CONFIG_DIR", "x/.claude.json"),
        ("codex", MacOs, "CODEX_HOME", "x/config.toml"),
        ("gemini-cli", Linux, "GEMINI_CLI_HOME", "x/.gemini/settings.json"),
        ("opencode", Windows, "XDG_CONFIG_HOME", "x/opencode/opencode.jsonc"),
        ("vscode", Linux, "COPILOT_HOME", "x/mcp-config.json"),
        ("zed", Windows, "APPDATA", "x/Zed/settings.json"),
        ("cline", Linux, "CLINE_MCP_SETTINGS_PATH", "x"),
        ("cline", Linux, "CLINE_DIR", "x/data/settings/cline_mcp_settings.json"),
        ("goose", Linux, "GOOSE_PATH_ROOT", "x/config/config.yaml"),
    ] {
        let mut computer = Computer::new();
        let value = computer.at("x").into();
        computer.publisher.environment.os = os;
        computer.publisher.environment.variables.insert(variable.into(), value);
        assert_eq!(computer.file(agent(id)), computer.at(path));
    }
}

#[test]
fn the_file_in_use_is_chosen_and_an_entry_is_followed() {
    let (computer, opencode) = (Computer::new(), agent("opencode"));
    let json = write(&computer.at("home/.config/opencode/opencode.json"), "{}");
    assert_eq!(computer.publisher.publish(opencode).unwrap().path, json);
    write(&computer.at("home/.config/opencode/opencode.jsonc"), "{}");
    assert_eq!((computer.file(opencode), computer.state(opencode)), (json, State::Published));
}

#[test]
fn agents_are_found_by_their_folder_or_program() {
    let mut computer = Computer::new();
    let found = |computer: &Computer| {
        let statuses = computer.publisher.statuses().unwrap().into_iter();
        Vec::from_iter(statuses.filter(|status| status.found).map(|status| status.id))
    };
    assert!(found(&computer).is_empty());
    write(&computer.at("home/.cursor/argv.json"), "");
    write(&computer.at("home/.config/Code/User/settings.json"), "");
    write(&computer.at("bin/codex"), "");
    let path = computer.at("bin").into();
    computer.publisher.environment.variables.insert("PATH".into(), path);
    assert_eq!(found(&computer), ["codex", "vscode", "cursor"]);
}
