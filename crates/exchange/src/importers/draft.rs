//! A prompt being put together from literal text and variables.

use std::collections::{HashMap, HashSet};

use cuebook_core::{
    Phrase, Result, bail,
    item::{Argument, Body, Item, Message, Prompt, Role, Snippet, ValueType, name_from_title},
    phrase,
    template::{is_variable_name, literal},
};
use regex::{Captures, Regex};
use serde_json::Value;

use super::{
    Drafts, File,
    header::{Header, texts},
};

#[derive(Default)]
pub struct Draft {
    /// Tells it from the other prompts of its file; empty where a file holds one.
    pub key: String,
    pub title: String,
    pub description: String,
    pub tags: Vec<String>,
    pub is_snippet: bool,
    /// Its file has a folder to itself, which need not be one in the workspace.
    pub has_own_folder: bool,
    name: String,
    /// What has no equivalent in MCP.
    settings: Header,
    notes: Vec<Phrase>,
    arguments: Vec<Argument>,
    /// An argument's index by the name that the file calls it.
    labels: HashMap<String, usize>,
    names: HashSet<String>,
    messages: Vec<(Role, String)>,
    /// Literal text that is not in `messages` yet. It is escaped as a whole.
    pending: String,
}

impl Draft {
    /// Takes the title, description and tags from the header, and keeps the rest of it.
    pub fn new(name: &str, mut header: Header) -> Self {
        let title = Some(header.text("title")).filter(|title| !title.is_empty());
        let name = Some(name_from_title(name)).filter(|name| !name.is_empty());
        Self {
            name: name.unwrap_or_else(|| "prompt".into()),
            title: title.unwrap_or_else(|| header.text("name")),
            description: header.text("description"),
            tags: texts(&header.take("tags")),
            settings: header,
            messages: vec![(Role::User, String::new())],
            ..Self::default()
        }
    }

    /// Other prompts include a snippet by its exact name.
    pub fn snippet(name: &str) -> Self {
        Self { name: name.to_owned(), is_snippet: true, ..Self::new(name, Header::default()) }
    }

    pub fn alone(self) -> Drafts {
        Ok(vec![Ok(self)])
    }

    pub fn note(&mut self, note: Phrase) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Notes something in the text that the tool would have run or read.
    pub fn note_directive(&mut self, example: &str) {
        self.note(phrase!(
            "Directives of the form {example} stay as text, and are never run",
            example
        ));
    }

    pub fn text(&mut self, text: &str) {
        self.pending += text;
    }

    pub fn jinja(&mut self, source: &str) {
        let pending = std::mem::take(&mut self.pending);
        // Line breaks at the end stay outside any raw block, where they can be trimmed.
        let (text, breaks) = pending.split_at(pending.trim_end_matches('\n').len());
        let (_, message) = self.messages.last_mut().expect("a draft starts with a message");
        message.extend([&*literal(text), breaks, source]);
    }

    /// Adds `text` literally, but for what `convert` handles. Where that returns false, the match
    /// is literal too.
    pub fn scan(
        &mut self,
        text: &str,
        pattern: &Regex,
        mut convert: impl FnMut(&mut Self, &Captures) -> bool,
    ) {
        let mut copied = 0;
        for found in pattern.captures_iter(text) {
            let range = found.get_match().range();
            self.text(&text[copied..range.start]);
            copied = if convert(self, &found) { range.end } else { range.start };
        }
        self.text(&text[copied..]);
    }

    /// The argument that the file calls `label`. A new one is required text.
    pub fn argument(&mut self, label: &str) -> &mut Argument {
        let index = *self.labels.entry(label.to_owned()).or_insert_with(|| {
            let name = free_name(label, &self.names);
            self.names.insert(name.clone());
            self.arguments.push(Argument { name, required: true, ..Argument::default() });
            self.arguments.len() - 1
        });
        &mut self.arguments[index]
    }

    pub fn has_argument(&self, label: &str) -> bool {
        self.labels.contains_key(label)
    }

    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    /// Writes an argument's value here.
    pub fn variable(&mut self, label: &str) -> &mut Argument {
        let name = self.argument(label).name.clone();
        self.jinja(&format!("{{{{ {name} }}}}"));
        self.argument(label)
    }

    /// Makes `label` the optional text that is typed after a command. If the prompt has no place
    /// for it, it goes below, after `lead`.
    pub fn free_text(&mut self, label: &str, lead: &str) -> &mut Argument {
        if !self.has_argument(label) {
            let name = self.argument(label).name.clone();
            // A tag on a line of its own takes the line's spaces with it, unless it has a `+`.
            let keep = if self.pending.ends_with([' ', '\t']) { "+" } else { "" };
            self.jinja(&format!("{{%{keep} if {name} %}}\n\n{lead}{{{{ {name} }}}}{{% endif %}}"));
        }
        let argument = self.argument(label);
        (argument.required, argument.value_type) = (false, ValueType::LongText);
        argument.description = "What is typed after the command".into();
        argument
    }

    /// Starts a message.
    pub fn role(&mut self, role: &str) {
        let role = match &*role.to_lowercase() {
            "user" => Role::User,
            "assistant" | "model" => Role::Assistant,
            role => {
                self.note(phrase!("MCP has no {role} role, so that message is the user's", role));
                Role::User
            }
        };
        self.jinja("");
        self.messages.push((role, String::new()));
    }

    /// Where it is filed, if its file is in `folder`.
    pub fn folder(&self, folder: &str, file: &File) -> String {
        if self.has_own_folder {
            folder.rsplit_once('/').map_or("", |(above, _)| above).to_owned()
        } else if self.key.is_empty() {
            folder.to_owned()
        } else {
            format!("{folder}/{}", file.stem())
        }
    }

    pub fn finish(mut self) -> Result<(Item, Vec<Phrase>)> {
        self.jinja("");
        self.messages.retain(|(_, text)| !text.trim().is_empty());
        // As in a workspace folder, the blank lines around a message are not part of it.
        for (_, text) in &mut self.messages {
            *text = pattern!(r"\A\s*\n|\n\s*\z").replace_all(text, "").into_owned();
        }
        let Some((_, last)) = self.messages.last_mut() else {
            bail!(Invalid, "“{name}” has no text", name = self.name);
        };
        let settings = &mut self.settings.0;
        settings.retain(|key, value| !value.is_null() && without_secrets(key, value));
        if !settings.is_empty() {
            let lines = settings.iter().map(|(key, value)| format!("{key}: {value}\n"));
            // It gets a line of its own, unless the `-` would take the text's spaces too.
            *last += if last.ends_with(char::is_whitespace) { "{#" } else { "\n{#-" };
            *last += &format!("\n{}#}}", lines.collect::<String>().replace("#}", "# }"));
            let keys = Vec::from_iter(settings.keys().map(String::as_str)).join(", ");
            self.notes.push(phrase!(
                "MCP has no such settings, so they are kept as a note: {keys}",
                keys
            ));
        }
        let body = if self.is_snippet {
            Body::Snippet(Snippet {
                text: self.messages.into_iter().map(|(_, text)| text).collect(),
            })
        } else {
            let messages = self.messages.into_iter().map(|(role, text)| Message::text(role, text));
            Body::Prompt(Prompt { arguments: self.arguments, messages: messages.collect() })
        };
        let mut item = Item::new(self.name, body);
        (item.title, item.description) = (self.title, self.description);
        Ok((item, self.notes))
    }
}

/// Gives an argument the type that a schema calls `kind`.
pub fn set_type(argument: &mut Argument, kind: &str) {
    argument.value_type = match kind {
        "integer" | "float" | "number" => ValueType::Number,
        "boolean" => ValueType::YesNo,
        "array" => ValueType::List,
        "object" | "thread" => ValueType::LongText,
        _ if kind.ends_with("[]") => ValueType::List,
        _ => ValueType::Text,
    };
}

/// `Brand's product` becomes `Brand_s_product`.
fn free_name(label: &str, taken: &HashSet<String>) -> String {
    let words = label.split(|c: char| !c.is_alphanumeric() && c != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let valid = [name.clone(), format!("value_{name}")].into_iter().find(|n| is_variable_name(n));
    let mut name = valid.unwrap_or_else(|| "value".into());
    while taken.contains(&name) {
        name += &format!("_{}", taken.len() + 1);
    }
    name
}

/// Takes credentials out of a setting, since workspaces are shared. False if it is one itself.
fn without_secrets(key: &str, value: &mut Value) -> bool {
    match value {
        Value::Object(map) => map.retain(|key, value| without_secrets(key, value)),
        Value::Array(values) => values.retain_mut(|value| without_secrets("", value)),
        _ => {}
    }
    !pattern!("(?i)(key|secret|token|password|authorization|connection|headers)$").is_match(key)
}
