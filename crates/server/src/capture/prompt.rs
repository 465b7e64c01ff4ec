//! A prompt's template, worked out from outside: a server only ever gives rendered text, so each
//! argument is sent as a marker, and becomes a variable wherever that comes back unchanged.

use cuebook_core::{
    Phrase, Result, Values, bail,
    capture::Captured,
    item::{Argument, Block, Body, Message, Prompt},
    phrase,
    template::{is_variable_name, literal},
    text::json_escaped,
};
use serde_json::{Value, from_value};

use super::{Client, item, list, stored, text};

/// Stands on both sides of an argument's number. Mixed case shows up a server that changes it.
const MARK: &str = "zQcueQz";

struct Probe<'a> {
    client: &'a Client,
    name: String,
    /// Values that the server is known to accept.
    values: Values,
}

pub async fn capture(client: &Client, listed: &Value) -> Result<Captured> {
    let name = text(&listed["name"]);
    let mut arguments = Vec::new();
    for given in list(&listed["arguments"]) {
        arguments.push(Argument {
            name: text(&given["name"]),
            description: text(&given["description"]),
            required: given["required"] == true,
            choices: client.suggestions(&name, &text(&given["name"])).await,
            ..Argument::default()
        });
    }
    let mut probe = Probe { client, name, values: Values::new() };
    let mut messages = probe.start(&arguments).await?;
    let (mut variables, mut notes) = (Vec::new(), Vec::new());
    for argument in arguments {
        let (name, marker) = (&argument.name, marker(variables.len()));
        if let Some(marked) = probe.passes_through(name, &marker).await {
            messages = marked;
            probe.values.insert(name.clone(), marker);
            variables.push(argument);
        } else if let Some(value) = probe.values.get(name) {
            notes.push(phrase!("Captured as rendered with “{name}” set to “{value}”", name, value));
        } else {
            notes.push(phrase!("Captured as rendered without “{name}”", name));
        }
    }
    for (index, argument) in variables.iter_mut().enumerate() {
        let name = argument.name.clone();
        if !argument.required {
            match probe.default_of(&name, &marker(index), &messages).await {
                Some(default) => argument.default = default,
                None => notes.push(phrase!("Captured as rendered when “{name}” is given; the server words it otherwise without", name)),
            }
        }
        if !is_variable_name(&name) {
            let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            argument.name = if is_variable_name(&plain) { plain } else { format!("value_{plain}") };
            notes.push(phrase!("The argument “{name}” is now “{new}”", name, new = argument.name));
        }
    }
    let (mut files, mut converted) = (Vec::new(), Vec::new());
    for message in list(&messages) {
        let block = block(&message["content"], &variables, &mut files, &mut notes)?;
        converted.push(Message { role: from_value(message["role"].clone())?, block });
    }
    let body = Body::Prompt(Prompt { arguments: variables, messages: converted });
    Ok(Captured { item: item(listed, body), files, notes })
}

fn marker(index: usize) -> String {
    format!("{MARK}{index}{MARK}")
}

impl Probe<'_> {
    /// Finds values for the required arguments: a suggestion, else a word, else a number.
    async fn start(&mut self, arguments: &[Argument]) -> Result<Value> {
        let values = |other: Option<&str>| {
            let required = arguments.iter().filter(|argument| argument.required);
            Values::from_iter(required.map(|Argument { name, choices, .. }| {
                (name.clone(), choices.first().map_or(other.unwrap_or(name), |c| c).to_owned())
            }))
        };
        self.values = values(None);
        let Ok(messages) = self.client.prompt(&self.name, &self.values).await else {
            self.values = values(Some("1"));
            return self.client.prompt(&self.name, &self.values).await;
        };
        Ok(messages)
    }

    async fn with(&self, name: &str, value: Option<&str>) -> Option<Value> {
        let mut values = self.values.clone();
        values.remove(name);
        values.extend(value.map(|value| (name.to_owned(), value.to_owned())));
        self.client.prompt(&self.name, &values).await.ok()
    }

    /// The messages with the marker in them, if another value changes nothing but those places.
    async fn passes_through(&self, name: &str, marker: &str) -> Option<Value> {
        let other = self.values.get(name).map_or("Another value", String::as_str);
        let marked = self.with(name, Some(marker)).await?;
        let is_plain = replaced(&marked, marker, other) == self.with(name, Some(other)).await?;
        (is_plain && marked.to_string().contains(marker)).then_some(marked)
    }

    /// What stands in the marker's places when the argument is left out, if nothing else changes.
    async fn default_of(&self, name: &str, marker: &str, marked: &Value) -> Option<String> {
        let omitted = self.with(name, None).await?;
        let (with, without) = (marked.to_string(), omitted.to_string());
        let (start, places) = (with.find(marker)?, with.matches(marker).count());
        let length = without.len().checked_sub(with.len() - places * marker.len())? / places;
        let quoted = format!("\"{}\"", without.get(start..start + length)?);
        let default: String = serde_json::from_str(&quoted).ok()?;
        (replaced(marked, marker, &default) == omitted).then_some(default)
    }
}

fn replaced(messages: &Value, marker: &str, value: &str) -> Value {
    let json = messages.to_string().replace(marker, &json_escaped(value));
    serde_json::from_str(&json).unwrap_or_default()
}

fn block(
    content: &Value,
    variables: &[Argument],
    files: &mut Vec<Vec<u8>>,
    notes: &mut Vec<Phrase>,
) -> Result<Block> {
    let template = |value: &Value| template(&text(value), variables);
    let embedded = &content["resource"];
    if !embedded.is_null() {
        let uri = template(&embedded["uri"]);
        notes.push(phrase!("The embedded resource {uri} is captured as rendered", uri));
    }
    let (kind, data) = match embedded.get("blob") {
        Some(blob) => (&embedded["mimeType"], blob),
        None => (&content["mimeType"], &content["data"]),
    };
    Ok(match content["type"].as_str() {
        Some("text") => Block::Text { text: template(&content["text"]) },
        Some("resource_link") => Block::Link { uri: template(&content["uri"]) },
        _ if data.is_null() => Block::Text { text: template(&embedded["text"]) },
        _ if text(kind).starts_with("image/") => {
            Block::Image { file: Some(stored("image", data, kind, files)?) }
        }
        _ if text(kind).starts_with("audio/") => {
            Block::Audio { file: Some(stored("audio", data, kind, files)?) }
        }
        _ => bail!(Invalid, "A message holds {kind}, which is not text, an image or audio", kind),
    })
}

fn template(text: &str, variables: &[Argument]) -> String {
    let parts = text.split(MARK).enumerate().map(|(at, part)| {
        let variable =
            part.parse().ok().filter(|_| at % 2 == 1).and_then(|i: usize| variables.get(i));
        variable.map_or_else(|| literal(part), |argument| format!("{{{{ {} }}}}", argument.name))
    });
    parts.collect()
}
