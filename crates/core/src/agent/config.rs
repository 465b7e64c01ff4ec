//! Where an agent lists its servers, and how it spells one.

use crate::Phrase;

/// A user's path starts with `~` or a `$VARIABLE`. Of several, the first in use is chosen: one
/// whose file exists, else one whose folder does. If none is in use, it is the last folder's first.
#[derive(Debug)]
pub struct Paths {
    /// The first whose variable is set replaces those of the system.
    pub overrides: &'static [&'static str],
    pub linux: &'static [&'static str],
    pub macos: &'static [&'static str],
    pub windows: &'static [&'static str],
    /// Relative to the project's folder; empty if the agent has no settings there.
    pub project: &'static [&'static str],
    /// What to tell a person who publishes there.
    pub project_caveat: Option<fn() -> Phrase>,
}

#[derive(Debug)]
pub struct Config {
    pub format: Format,
    /// The top-level key under which servers are listed by name.
    pub key: &'static str,
    /// What a new entry starts with.
    pub fixed: &'static [(&'static str, Fixed)],
    pub command_key: &'static str,
    /// `None` if the command is a list that goes on with its arguments.
    pub args_key: Option<&'static str>,
    pub env_key: &'static str,
    pub expansion: Expansion,
    /// Another agent loads the user's file too.
    pub read_by_others: bool,
    /// Writers take turns by holding a folder named `<file>.lock`.
    pub lock_folder: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    JsonWithComments,
    /// Comments and trailing commas.
    Jsonc,
    Toml,
    Yaml,
}

#[derive(Debug, Clone, Copy)]
pub enum Fixed {
    Text(&'static str),
    True,
    ServerName,
}

/// What the agent replaces in an entry's strings.
#[derive(Debug, Clone, Copy)]
pub enum Expansion {
    None,
    /// `${NAME}`
    Braces,
    /// `${NAME}` and `$NAME`
    Shell,
    /// `{env:NAME}` and `{file:PATH}`
    Tags,
}

impl Paths {
    pub(super) const fn everywhere(paths: &'static [&'static str]) -> Self {
        Self {
            overrides: &[],
            linux: paths,
            macos: paths,
            windows: paths,
            project: &[],
            project_caveat: None,
        }
    }
}

impl Config {
    /// The shape that most clients share.
    pub const COMMON: Self = Self {
        format: Format::Json,
        key: "mcpServers",
        fixed: &[],
        command_key: "command",
        args_key: Some("args"),
        env_key: "env",
        expansion: Expansion::Braces,
        read_by_others: false,
        lock_folder: false,
    };
}

impl Expansion {
    pub fn alters(self, text: &str) -> bool {
        let starts_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '{');
        match self {
            Expansion::None => false,
            Expansion::Braces => text.contains("${"),
            Expansion::Shell => text.split('$').skip(1).any(|rest| rest.starts_with(starts_name)),
            Expansion::Tags => text.contains("{env:") || text.contains("{file:"),
        }
    }
}
