use std::fs;

use cuebook_agents::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

fn entry(computer: &Computer, id: &str) -> Value {
    computer.publisher.publish(agent(id)).unwrap();
    let settings: Value = serde_saphyr::from_str(&computer.text(agent(id))).unwrap();
    settings[agent(id).config.key]["team"].clone()
}

#[test]
fn each_agent_gets_its_own_shape() {
    let mut computer = Computer::new();
    computer.publisher.server.env.insert("A".into(), "1".into());
    let Server { command, workspace, env, .. } = &computer.publisher.server;
    let args = |id| json!(["-w", workspace, "serve", "--for", id]);
    for (id, expected) in [
        (
            "cursor",
            json!({ "type": "stdio", "command": command, "args": args("cursor"), "env": env }),
        ),
        ("claude-desktop", json!({ "command": command, "args": args("auto"), "env": env })),
        (
            "goose",
            json!({
                "enabled": true, "type": "stdio", "name": "team",
                "cmd": command, "args": args("goose"), "envs": env,
            }),
        ),
        (
            "opencode",
            json!({
                "type": "local", "environment": env,
                "command": [command, "-w", workspace, "serve", "--for", "opencode"],
            }),
        ),
    ] {
        assert_eq!(entry(&computer, id), expected);
    }
}

#[test]
fn a_project_file_that_agents_share_says_auto() {
    let mut computer = Computer::new();
    computer.publisher.scope = Scope::Project(computer.at("bin"));
    assert_eq!(entry(&computer, "claude-code")["args"][4], "auto");
    assert_eq!(computer.file(agent("qoder")), computer.at("bin/.mcp.json"));
    assert_eq!(computer.state(agent("vscode")), State::Published);
    assert_eq!(entry(&computer, "cursor")["args"][4], "cursor");
    assert!(matches!(computer.state(agent("goose")), State::Unavailable { .. }));

    computer.publisher.scope = Scope::Project(computer.at("typo"));
    assert!(computer.refusal(agent("zed")).contains("There is no folder"));
}

#[test]
fn mending_keeps_what_the_user_added() {
    let (mut computer, codex) = (Computer::new(), agent("codex"));
    computer.publisher.publish(codex).unwrap();
    computer.edit(codex, "\"codex\"]\n", "\"codex\", \"--tools\"] # why\nenabled = false\n");
    assert_eq!(computer.state(codex), State::SwitchedOff);
    let edited = computer.text(codex);
    fs::remove_file(computer.at("team.cuebook")).unwrap();
    computer.publisher.server.workspace = write(&computer.at("new.cuebook"), "");
    computer.publisher.publish(codex).unwrap();
    assert_eq!(computer.text(codex), edited.replace("team.cue", "new.cue"));
}

#[test]
fn a_renamed_workspace_keeps_its_entry() {
    let (mut computer, zed) = (Computer::new(), agent("zed"));
    computer.publisher.publish(zed).unwrap();
    computer.publisher.server.name = "renamed".into();
    assert_eq!(computer.state(zed), State::Published);
    computer.publisher.unpublish(zed).unwrap();
    assert!(!computer.file(zed).exists());
}

#[test]
fn a_path_that_the_agent_would_expand_is_refused() {
    for (file, refuses, accepts) in [
        ("${A}", "cursor", "zed"),
        ("$A", "gemini-cli", "cursor"),
        ("{env:A}", "opencode", "codex"),
    ] {
        let mut computer = Computer::new();
        computer.publisher.server.workspace = computer.at(file);
        assert!(computer.refusal(agent(refuses)).contains("as a variable"));
        computer.publisher.publish(agent(accepts)).unwrap();
    }
}

#[test]
fn a_plan_shows_the_change_and_writes_nothing() {
    let zed = agent("zed");
    let computer = Computer::with(zed, &lived_in(zed));
    let plan = computer.publisher.plan(zed, Action::Publish).unwrap();
    assert!(plan.hunks[0].to_string().contains("\n+\t\t\"team\": {\n"), "{}", plan.hunks[0]);
    assert_eq!(computer.text(zed), lived_in(zed));
    assert!(!computer.at("backups").exists());
}

#[test]
fn snippets_are_ready_to_paste() {
    let parse =
        |text: String| serde_json::from_str::<Value>(&text).unwrap()["mcpServers"]["team"].take();
    assert_eq!(parse(Computer::new().publisher.server.stdio_snippet().unwrap())["args"][4], "auto");
    assert_eq!(
        parse(http_snippet("team", "http://127.0.0.1:1/mcp", "t")),
        json!({ "type": "http", "url": "http://127.0.0.1:1/mcp", "headers": { "Authorization": "Bearer t" } })
    );
}

#[test]
fn workspace_names_become_server_names() {
    assert_eq!(server_name(" Platform_Team! "), "platform-team");
    assert_eq!(server_name("Workspace"), "cuebook-workspace");
    assert_eq!(server_name(""), "cuebook");
    assert_ne!(server_name("前端"), server_name("后端"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_server_name_is_valid(workspace_name in "\\PC{0,60}") {
        let name = server_name(&workspace_name);
        prop_assert!((1..=40).contains(&name.len()));
        prop_assert!(name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-'));
        prop_assert_eq!(server_name(&name), name);
    }
}
