//! One config file as it is now, and where the workspace stands in it.

use std::path::{Path, PathBuf};

use cuebook_core::{agent::Config, phrase};
use serde_json::Value;

use crate::{
    Server, State,
    entry::Launch,
    file,
    format::{Document, Fault},
};

pub struct Settings {
    pub path: PathBuf,
    /// `None` if there is no file.
    pub text: Option<String>,
    pub document: Document,
    pub state: State,
    pub own: Option<OwnEntry>,
}

pub struct OwnEntry {
    /// Not the server's name if either was renamed after publishing.
    pub name: String,
    pub launch: Launch,
}

impl Settings {
    pub fn read(
        path: &Path,
        config: &Config,
        server: &Server,
        wanted: &Launch,
    ) -> Result<Self, Fault> {
        let text = file::read(path).map_err(|error| Fault { line: None, why: error.phrase })?;
        let document = Document::parse(config.format, text.as_deref().unwrap_or_default())?;
        let servers = &document.value()[config.key];
        if !servers.is_null() && !servers.is_object() {
            let why = phrase!("“{key}” does not hold servers by name", key = config.key);
            return Err(Fault { line: None, why });
        }
        let (state, own) = standing(servers, config, server, wanted);
        Ok(Self { path: path.to_owned(), text, document, state, own })
    }
}

fn standing(
    servers: &Value,
    config: &Config,
    server: &Server,
    wanted: &Launch,
) -> (State, Option<OwnEntry>) {
    let served = |name: &String| {
        let launch = Launch::read(config, &servers[name])?;
        let workspace = launch.workspace(&server.command)?.to_owned();
        Some((workspace, OwnEntry { name: name.clone(), launch }))
    };
    let name = &server.name;
    let names =
        [name].into_iter().chain(servers.as_object().into_iter().flat_map(|all| all.keys()));
    let same = names.filter_map(served).find(|(file, _)| same_file(file, &server.workspace));
    match same.or_else(|| served(name)) {
        None if servers.get(name).is_none() => (State::NotPublished, None),
        None => (State::Taken { why: phrase!("Another server is named “{name}”", name) }, None),
        Some((file, own)) if same_file(&file, &server.workspace) => {
            (freshness(&servers[&own.name], &own.launch, wanted), Some(own))
        }
        Some((file, own)) if matches!(file.try_exists(), Ok(false)) => {
            let why = phrase!("The workspace is no longer at {path}", path = file.display());
            (State::Stale { why }, Some(own))
        }
        Some((file, _)) => {
            let why = phrase!(
                "“{name}” serves another workspace, {path}. Unpublish that one, or rename either in the studio",
                name,
                path = file.display()
            );
            (State::Taken { why }, None)
        }
    }
}

fn freshness(entry: &Value, written: &Launch, wanted: &Launch) -> State {
    let path = &written.command;
    let mut mended = written.mended(wanted);
    // Another path to the same workspace is as good.
    mended.args[1].clone_from(&written.args[1]);
    let why = if !same_file(path.as_ref(), wanted.command.as_ref()) {
        if Path::new(path).exists() {
            phrase!("It starts another copy of Cuebook, {path}", path)
        } else {
            phrase!("Cuebook is no longer at {path}", path)
        }
    } else if (&mended.args, &mended.env) != (&written.args, &written.env) {
        phrase!("Its options are out of date")
    } else if entry["enabled"] == false || entry["disabled"] == true {
        return State::SwitchedOff;
    } else {
        return State::Published;
    };
    State::Stale { why }
}

fn same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
