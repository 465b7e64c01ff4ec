use std::{fs, path::Path, process::Command};

use cuebook_models::{Provider::*, *};
use cuebook_workspace::Home;
use tempfile::{TempDir, tempdir};

use crate::support::*;

fn scratch() -> (TempDir, Home) {
    let folder = tempdir().unwrap();
    let home = Home::at(folder.path());
    (folder, home)
}

fn variable(name: &str) -> KeyChoice {
    KeyChoice::Variable { name: name.into() }
}

fn assert_holds_no_key(folder: &Path) {
    for file in fs::read_dir(folder).unwrap() {
        assert!(!String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).contains(KEY));
    }
}

fn is_rerun() -> bool {
    std::env::var_os("RERUN").is_some()
}

/// Runs the current test again, since a test cannot safely change its own environment.
fn rerun(launcher: &[&str], variables: &[(&str, &str)]) {
    let (this, home) = (std::env::current_exe().unwrap(), tempdir().unwrap());
    let words = [launcher, &[this.to_str().unwrap()]].concat();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).args(["--exact", std::thread::current().name().unwrap()]);
    for name in ["HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
        command.env(name, home.path());
    }
    for name in ["NO_PROXY", "no_proxy", "GNOME_KEYRING_CONTROL"] {
        command.env_remove(name);
    }
    let output = command.env("RERUN", "1").envs(variables.iter().copied()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}

#[test]
fn addresses_are_tidied_and_say_where_they_lead() {
    let (_folder, home) = scratch();
    for (provider, typed, stored, host, local) in [
        (Ollama, " http://LOCALHOST:11434 ", "http://localhost:11434/", "localhost:11434", true),
        (OpenAi, "http://[::1]:80", "http://[::1]/v1/", "[::1]", true),
        (OpenAi, "https://a.test/x/chat/completions", "https://a.test/x/", "a.test", false),
        (
            Gemini,
            "https://localhost.test/v1",
            "https://localhost.test/v1/",
            "localhost.test",
            false,
        ),
    ] {
        let model = Models(&home).save(None, &settings(provider, typed), KeyChoice::None).unwrap();
        assert_eq!(model.settings.address, stored);
        assert_eq!(model.destination, Destination { host: host.into(), local });
        assert_eq!(Models(&home).list().unwrap().last(), Some(&model));
    }
}

#[test]
fn a_key_in_the_wrong_place_is_neither_kept_nor_repeated() {
    let (folder, home) = scratch();
    for (address, key, expected) in [
        (KEY, KeyChoice::None, "whole address"),
        ("", KeyChoice::None, "whole address"),
        (&format!("https://a.test/?key={KEY}"), KeyChoice::None, "cannot hold"),
        (&format!("https://me:{KEY}@a.test/"), KeyChoice::None, "cannot hold"),
        ("https://a.test", variable(KEY), "not the key"),
        ("http://a.test", variable("MY_KEY"), "unencrypted"),
        ("https://a.test", KeyChoice::Keychain { key: Secret::new(format!("{KEY} x")) }, "a space"),
    ] {
        let error = Models(&home).save(None, &settings(OpenAi, address), key).unwrap_err();
        assert!(
            error.to_string().contains(expected) && !format!("{error:?}").contains(KEY),
            "{error}"
        );
    }
    assert_eq!(Models(&home).list().unwrap(), []);
    assert_holds_no_key(folder.path());
    assert!(!format!("{:?}", KeyChoice::Keychain { key: Secret::new(KEY) }).contains(KEY));
}

#[tokio::test]
async fn only_the_named_variable_is_read_and_no_proxy_sees_it() {
    if !is_rerun() {
        let proxy = Server::new([String::new()]);
        let address = format!("http://{}", proxy.host);
        let keys =
            ["MY_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "OLLAMA_API_KEY"];
        let proxies = ["HTTP_PROXY", "http_proxy", "ALL_PROXY"].map(|name| (name, &*address));
        rerun(&[], &[&keys.map(|name| (name, KEY))[..], &proxies].concat());
        return assert!(proxy.got_nothing());
    }
    let (folder, home) = scratch();
    let models = Models(&home);
    for provider in PROVIDERS {
        for (key, sent) in [(KeyChoice::None, false), (variable("MY_KEY"), true)] {
            let server = Server::new([whole(provider, &["ok"])]);
            let model = models.save(None, &server.settings(provider), key).unwrap();
            assert_eq!(greet(&models.client(model.id).unwrap()).await.text, "ok");
            assert_eq!(server.request().headers.values().any(|value| value.contains(KEY)), sent);
        }
    }
    assert_holds_no_key(folder.path());
}

#[test]
fn a_key_does_not_follow_a_change_of_address() {
    let (_folder, home) = scratch();
    let models = Models(&home);
    let old =
        models.save(None, &settings(OpenAi, "https://a.test"), variable("UNSET_KEY")).unwrap();
    let save =
        |address| models.save(Some(old.id), &settings(OpenAi, address), KeyChoice::Unchanged);
    assert_eq!(save("https://a.test/v1").unwrap(), old);
    assert!(save("https://b.test").unwrap_err().to_string().contains("another address"));
    assert!(models.client(old.id).err().unwrap().to_string().contains("UNSET_KEY is not set"));
    models.remove(old.id).unwrap();
    assert_eq!(models.list().unwrap(), []);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_keychain_a_variable_is_offered() {
    let (folder, home) = scratch();
    if !is_rerun() {
        let nowhere = format!("unix:path={}/none", folder.path().display());
        return rerun(&[], &[("DBUS_SESSION_BUS_ADDRESS", &nowhere)]);
    }
    let key = KeyChoice::Keychain { key: Secret::new(KEY) };
    let error = Models(&home).save(None, &settings(OpenAi, "https://a.test"), key).unwrap_err();
    assert!(error.to_string().contains("no keychain. Put the key in an environment variable"));
    assert_eq!(Models(&home).list().unwrap(), []);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_keychain_keeps_a_key_for_one_address() {
    if !is_rerun() {
        let script = "printf test | gnome-keyring-daemon --unlock >/dev/null && \
                      gnome-keyring-daemon --start --components=secrets >/dev/null && \"$@\"";
        return rerun(&["dbus-run-session", "--", "sh", "-c", script, "sh"], &[]);
    }
    let (folder, home) = scratch();
    let models = Models(&home);
    let key = || KeyChoice::Keychain { key: Secret::new(format!("{KEY}\n")) };
    let is_kept = |model: &Model| {
        let account = format!("{} {}", model.settings.address, model.id);
        keyring::Entry::new("Cuebook", &account).unwrap().get_password().is_ok()
    };
    let server = Server::new([whole(Anthropic, &["ok"])]);
    let first = models.save(None, &server.settings(Anthropic), key()).unwrap();
    models.save(Some(first.id), &first.settings, KeyChoice::Unchanged).unwrap();
    greet(&models.client(first.id).unwrap()).await;
    assert_eq!(server.request().headers["x-api-key"], KEY);

    let moved = models.save(Some(first.id), &settings(Anthropic, "https://a.test"), key()).unwrap();
    assert!(is_kept(&moved) && !is_kept(&first));
    models.remove(moved.id).unwrap();
    assert!(!is_kept(&moved));
    assert_holds_no_key(folder.path());
}
