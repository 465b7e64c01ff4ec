//! The workspace as agents are told to start it.

use std::{collections::BTreeMap, path::PathBuf};

use cuebook_core::{
    Result,
    agent::{Config, Target},
    bail, limits,
};
use serde_json::{Value, json};

use crate::entry::Launch;

/// Claude Code keeps these for itself.
const RESERVED_NAMES: &[&str] = &["workspace", "computer-use", "claude-in-chrome"];

#[derive(Debug, Clone)]
pub struct Server {
    /// The entry's key, from [`server_name`].
    pub name: String,
    /// The absolute path of the `cuebook` program.
    pub command: PathBuf,
    /// The absolute path of the workspace file.
    pub workspace: PathBuf,
    pub env: BTreeMap<String, String>,
}

impl Server {
    /// Settings to paste into a client that has no profile.
    pub fn stdio_snippet(&self) -> Result<String> {
        Ok(snippet(&self.name, self.launch(Target::Auto)?.entry(&Config::COMMON, &self.name)))
    }

    pub(crate) fn launch(&self, target: Target) -> Result<Launch> {
        if self.name != server_name(&self.name) {
            bail!(Invalid, "Not every agent accepts “{name}” as a server’s name", name = self.name);
        }
        let text = |path: &PathBuf| match path.to_str() {
            Some(text) if path.is_absolute() => Ok(text.to_owned()),
            _ => bail!(Invalid, "{path} is not an absolute path in Unicode", path = path.display()),
        };
        let args = ["-w", &text(&self.workspace)?, "serve", "--for", target.id()].map(String::from);
        Ok(Launch { command: text(&self.command)?, args: args.into(), env: self.env.clone() })
    }
}

/// Settings to paste into a client that connects over HTTP.
pub fn http_snippet(name: &str, url: &str, token: &str) -> String {
    let headers = json!({ "Authorization": format!("Bearer {token}") });
    snippet(name, json!({ "type": "http", "url": url, "headers": headers }))
}

/// A name that every agent accepts: lower-case ASCII letters, digits and hyphens.
pub fn server_name(workspace_name: &str) -> String {
    let lower = workspace_name.to_lowercase();
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = Vec::from_iter(words).join("-");
    if name.is_empty() || RESERVED_NAMES.contains(&&*name) {
        name.insert_str(0, "cuebook-");
    }
    // Names in other scripts would all come out alike, so a digest tells them apart.
    let mut suffix = String::new();
    if lower.chars().any(|c| c.is_alphanumeric() && !c.is_ascii()) {
        suffix = format!("-{}", &cuebook_core::content_hash(lower.as_bytes())[..6]);
    }
    name.truncate(limits::SERVER_NAME_CHARS - suffix.len());
    format!("{}{suffix}", name.trim_end_matches('-'))
}

fn snippet(name: &str, entry: Value) -> String {
    format!("{:#}", json!({ Config::COMMON.key: { name: entry } }))
}
