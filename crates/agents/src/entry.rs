//! A server's entry in an agent's settings, and the command that it stands for.

use std::{collections::BTreeMap, path::Path};

use cuebook_core::agent::{Config, Fixed};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Debug, Clone, PartialEq)]
pub struct Launch {
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
}

impl Launch {
    /// `None` for an entry that starts no command.
    pub fn read(config: &Config, entry: &Value) -> Option<Self> {
        let words = |key| Vec::<String>::deserialize(entry.get(key)?).ok();
        let (command, args) = match config.args_key {
            Some(key) => (entry.get(config.command_key)?.as_str()?.to_owned(), words(key)?),
            None => {
                let mut words = words(config.command_key)?.into_iter();
                (words.next()?, words.collect())
            }
        };
        let env = entry.get(config.env_key).and_then(Value::as_object).into_iter().flatten();
        let env = env.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.to_owned())));
        Some(Self { command, args, env: env.collect() })
    }

    /// A whole new entry.
    pub fn entry(&self, config: &Config, name: &str) -> Value {
        let mut entry = json!({});
        for (key, fixed) in config.fixed {
            entry[key] = match fixed {
                Fixed::Text(text) => json!(text),
                Fixed::True => json!(true),
                Fixed::ServerName => json!(name),
            };
        }
        for (path, value) in self.fields(config) {
            *path.iter().fold(&mut entry, |parent, key| &mut parent[key]) = value;
        }
        entry
    }

    /// Each value that makes up the command, by its path inside the entry.
    pub fn fields(&self, config: &Config) -> Vec<(Vec<&str>, Value)> {
        let mut fields = match config.args_key {
            Some(key) => {
                vec![(vec![config.command_key], json!(self.command)), (vec![key], json!(self.args))]
            }
            None => {
                vec![(vec![config.command_key], self.words().map(|word| json!(word)).collect())]
            }
        };
        let env = self.env.iter().map(|(name, value)| (vec![config.env_key, name], json!(value)));
        fields.extend(env);
        fields
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        [&self.command].into_iter().chain(&self.args)
    }

    /// The workspace that it serves, if it has the form of an entry that Cuebook writes.
    pub fn workspace(&self, own_command: &Path) -> Option<&Path> {
        let command = Path::new(&self.command);
        let is_cuebook = command == own_command || command.file_stem()? == "cuebook";
        match &self.args[..] {
            [flag, file, verb, ..] if is_cuebook && flag == "-w" && verb == "serve" => {
                Some(Path::new(file)).filter(|file| file.is_absolute())
            }
            _ => None,
        }
    }

    /// `wanted`, with the options and variables that somebody added to this entry of ours.
    pub fn mended(&self, wanted: &Self) -> Self {
        let mut mended = Self { command: wanted.command.clone(), ..self.clone() };
        for option in ["-w", "--for"] {
            let value_at = |args: &[String]| Some(args.iter().position(|arg| arg == option)? + 1);
            let Some(value) = value_at(&wanted.args).map(|at| wanted.args[at].clone()) else {
                continue;
            };
            // Where `--for` is gone, somebody chose plain MCP.
            if let Some(old) = value_at(&self.args).and_then(|at| mended.args.get_mut(at)) {
                *old = value;
            }
        }
        mended.env.extend(wanted.env.clone());
        mended
    }
}
