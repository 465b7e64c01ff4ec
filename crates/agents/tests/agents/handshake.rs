use std::{fs, os::unix::fs::symlink, time::Duration};

use cuebook_agents::*;

use crate::support::*;

const PATIENT: Duration = Duration::from_secs(30);

/// A computer whose program is this shell script.
fn running(script: &str) -> Computer {
    let mut computer = Computer::new();
    // A program written by this process could still be open in a test that is forking.
    let launcher = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/agents/run-script.sh");
    fs::remove_file(computer.at("bin/cuebook")).unwrap();
    symlink(launcher, computer.at("bin/cuebook")).unwrap();
    let script = write(&computer.at("script"), script).display().to_string();
    computer.publisher.server.env.insert("SCRIPT".into(), script);
    computer
}

/// Publishes, adds an option and a variable by hand, and checks.
fn check(computer: Computer, timeout: Duration) -> Result<String, String> {
    let codex = agent("codex");
    computer.publisher.publish(codex).unwrap();
    computer.edit(codex, "\"codex\"]", "\"codex\", \"--tools\"]");
    computer.edit(codex, "SCRIPT =", "ADDED = '!', SCRIPT =");
    computer.publisher.check(codex, timeout).map_err(|error| error.to_string())
}

#[test]
fn the_written_command_is_started() {
    let script = r#"read request
        case $request in *'"initialize"'*) ;; *) exit ;; esac
        echo '{"jsonrpc":"2.0","method":"notifications/message"}'
        echo '{"id":1,"result":{"protocolVersion":"v","serverInfo":{"name":"'"$3 $4 $5 $6$ADDED"'"}}}'
        read initialized"#;
    assert_eq!(check(running(script), PATIENT).unwrap(), "serve --for codex --tools!");

    // A project's file may come from anyone, so its variables are not passed on.
    let mut computer = running(script);
    computer.publisher.scope = Scope::Project(computer.at("bin"));
    assert_eq!(check(computer, PATIENT).unwrap(), "serve --for codex --tools");
}

#[test]
fn a_failure_says_what_happened() {
    for (script, timeout, expected) in [
        ("echo 'no such workspace' >&2", PATIENT, "It stopped, saying “no such workspace”"),
        ("echo hello", PATIENT, "It answered “hello”"),
        ("while :; do read line; done", Duration::from_millis(100), "no answer in 0.1 s"),
    ] {
        let message = check(running(script), timeout).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn only_a_current_entry_is_started() {
    let (computer, zed) = (Computer::new(), agent("zed"));
    let refusal = || computer.publisher.check(zed, PATIENT).unwrap_err().to_string();
    assert!(refusal().contains("not published"));
    computer.publisher.publish(zed).unwrap();
    computer.edit(zed, "bin/cuebook", "old/cuebook");
    assert!(refusal().starts_with("Cuebook is no longer at"));
}
