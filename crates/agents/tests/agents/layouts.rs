//! Files as people and programs lay them out.

use cuebook_agents::*;
use cuebook_core::agent::PROFILES;
use proptest::{prelude::*, sample::select};

use crate::support::*;

/// `KEY` stands for the profile's key, and every comment has the word "note".
const LAYOUTS: &[(&str, &str)] = &[
    ("claude-code", r#"{"a":1e400,"id":12345678901234567890123,"KEY":{"db":{}}}"#),
    ("claude-code", r#"{ "history": "cut in half \ud83d" }"#),
    ("claude-code", "{\n  \"KEY\": null\n}\n"),
    ("claude-code", "{\n    \"KEY\": {}\n}"),
    ("zed", "// note\n"),
    ("zed", "// note"),
    ("zed", "{ /* note */ }"),
    ("zed", "{\n  \"KEY\": {\n    // note\n  },\n}\n"),
    (
        "zed",
        "{\n  \"KEY\": { // note\n    \"db\": {}, /* note */\n    // note\n  }\n  // note\n}\n",
    ),
    ("codex", "# note"),
    ("codex", "[KEY]\n# note\n"),
    ("codex", "KEY = {} # note\n"),
    ("codex", "KEY = { db = { command = 'pg' } } # note\n"),
    ("codex", "KEY.db.command = 'pg'\nwhen = 1979-05-27\n[[hooks]]\nrun = '''\n[note]\n'''\n"),
    ("codex", "[KEY]\ndb = { command = 'pg' }\n\n\n# note\n"),
    ("goose", "# note"),
    ("goose", "---\n# note\na: no\n"),
    ("goose", "KEY:\na: 1\n"),
    ("goose", "KEY: # note\n"),
    ("goose", "KEY: {} # note\n"),
    ("goose", "KEY: { db: { cmd: pg } }\n"),
    ("goose", "a: &a\n    cmd: pg\nKEY:\n    db: *a\n    # note\nb: |\n    note\n"),
    ("goose", "KEY:\n  db:\n    description: |\n      note\n\n# note\n"),
];

#[test]
fn unusual_layouts_keep_their_comments() {
    for (id, layout) in LAYOUTS {
        let profile = agent(id);
        let original = layout.replace("KEY", profile.config.key);
        let mut computer = Computer::with(profile, &original);
        let notes = |computer: &Computer| computer.text(profile).matches("note").count();
        computer.publisher.publish(profile).unwrap_or_else(|error| panic!("{layout}: {error}"));
        assert_eq!(notes(&computer), original.matches("note").count(), "{layout}");
        computer.publisher.server.env.insert("A".into(), "1".into());
        computer.publisher.publish(profile).unwrap_or_else(|error| panic!("{layout}: {error}"));
        assert_eq!(computer.state(profile), State::Published);

        // With nothing remembered, the entry has to be cut out.
        let forgetful = Publisher { backups: computer.at("none"), ..computer.publisher.clone() };
        let published = computer.text(profile);
        forgetful.unpublish(profile).unwrap_or_else(|error| panic!("{published}: {error}"));
        assert_eq!(computer.state(profile), State::NotPublished);
        assert_eq!(notes(&computer), original.matches("note").count(), "{published}");

        write(&computer.file(profile), &published);
        computer.publisher.unpublish(profile).unwrap();
        assert_eq!(computer.text(profile), original);
    }
}

#[test]
fn a_comment_above_the_entry_outlives_it() {
    for (id, entry, comment) in [
        ("zed", "\t\t\"team\"", "// note\n"),
        ("codex", "[mcp_servers.team]", "# note\n"),
        ("goose", "  team:", "  # note\n"),
    ] {
        let computer = Computer::with(agent(id), &lived_in(agent(id)));
        computer.publisher.publish(agent(id)).unwrap();
        computer.edit(agent(id), entry, &format!("{comment}{entry}"));
        computer.publisher.unpublish(agent(id)).unwrap();
        assert!(computer.text(agent(id)).contains(comment.trim()), "{id}");
    }
}

#[test]
fn an_ambiguous_file_is_left_alone() {
    for (text, why) in [
        ("[]", "does not hold settings"),
        (r#"{"mcpServers": []}"#, "does not hold servers"),
        (r#"{"mcpServers": {}, "mcpServers": {"db": {}}}"#, "cannot be edited safely"),
    ] {
        let computer = Computer::with(agent("cursor"), text);
        assert!(computer.refusal(agent("cursor")).contains(why), "{text}");
        assert_eq!(computer.text(agent("cursor")), text);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn unpublishing_gives_back_the_bytes(
        profile in select(Vec::from_iter(PROFILES)),
        bom in "\u{feff}?",
        line_ends in prop::collection::vec(" ?(\n|\r\n){1,2}", 12),
        name in "[a-z0-9]{3,8}|true|null|1e3",
        file in "[a-z \"'\\\\#:,&*%é张😀\\[\\]]{1,90}",
        first_out in 0..2usize,
    ) {
        let lived_in = lived_in(profile);
        let lines = lived_in.lines().zip(&line_ends).map(|(line, end)| format!("{line}{end}"));
        let original = bom + &lines.collect::<String>();
        let mut computer = Computer::with(profile, &original);
        computer.publisher.server.name = name;
        computer.publisher.server.workspace = computer.at(&file);
        let both = [computer.publisher.clone(), computer.other("other-one")];
        for publisher in &both {
            publisher.publish(profile).unwrap();
            prop_assert_eq!(publisher.status(profile).unwrap().state, State::Published);
        }
        prop_assert!(only_adds(&original, &computer.text(profile)), "{}", computer.text(profile));
        both[first_out].unpublish(profile).unwrap();
        both[1 - first_out].unpublish(profile).unwrap();
        prop_assert_eq!(computer.text(profile), original);
    }
}

#[test]
fn a_comment_stays_with_the_server_that_it_is_about() {
    let zed = agent("zed");
    let server = "\n    // about db\n    \"db\": {}";
    let computer =
        Computer::with(zed, &format!("{{\n  \"context_servers\": {{ // all{server}\n  }}\n}}"));
    computer.publisher.publish(zed).unwrap();
    let text = computer.text(zed);
    assert!(text.contains(server) && text.contains("{ // all\n"), "{text}");
}

#[test]
fn an_entry_that_was_moved_to_the_end_takes_its_comma_along() {
    let cursor = agent("cursor");
    let computer = Computer::new();
    let Server { command, workspace, .. } = &computer.publisher.server;
    let entry = serde_json::json!({ "command": command, "args": ["-w", workspace, "serve"] });
    let text = |rest: &str| format!("{{\"mcpServers\": {{\n  \"db\": {{}}{rest}\n}}}}");
    write(&computer.file(cursor), &text(&format!(",\n  \"team\": {entry:#}")));
    computer.publisher.unpublish(cursor).unwrap();
    assert_eq!(computer.text(cursor), text(""));
}
