//! Predictions against what the real agents built, as `scripts/record-clients` recorded it.

use std::{fs, path::Path};

use cuebook_agents::views::{self, TypedLine};
use cuebook_core::{Values, item::Kind};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{support::agent, views::Desk};

#[derive(Deserialize)]
struct Recording {
    version: String,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    prompt: String,
    command: String,
    typed: String,
    blocks: Vec<Value>,
}

fn check(id: &str) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/clients/fixtures");
    let recorded = fs::read(fixtures.join(format!("recordings/{id}.json"))).unwrap();
    let Recording { version, runs } = serde_json::from_slice(&recorded).unwrap();
    assert_eq!(agent(id).checked_version, Some(&*version));
    assert!(runs.len() >= 10);

    let desk = Desk::importing(&fixtures.join("workspace"));
    for Run { prompt, command, typed, blocks } in runs {
        let item_id = desk.id(Kind::Prompt, &prompt);
        let item = desk.workspace.read(|store| store.draft(item_id)).unwrap();
        let line = TypedLine { agent: id.into(), text: typed };
        let all = views::of_draft(
            &desk.catalog,
            item_id,
            item,
            &Values::new(),
            String::new(),
            Some(&line),
        );
        let view = all.unwrap().into_iter().find(|view| view.agent == id).unwrap();
        // No model ran, so none called a tool.
        let sent = view.blocks.iter().filter(|block| json!(block.speaker) != "tool");
        let predicted = Vec::from_iter(sent.map(|block| match &block.media {
            Some(media) => json!({ "media": media }),
            None => json!(block.text()),
        }));
        assert_eq!(predicted, blocks, "{command} {}", line.text);
        assert_eq!(view.screen.unwrap().command, command);
    }
}

#[test]
fn claude_code() {
    check("claude-code");
}

#[test]
fn gemini_cli() {
    check("gemini-cli");
}

#[test]
fn opencode() {
    check("opencode");
}
