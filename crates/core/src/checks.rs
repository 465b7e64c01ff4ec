//! Saved examples and questions, with what they must produce.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Phrase, Result, Values, bail,
    item::Body,
    lint::{line_with_secret, without_secrets},
    phrase,
    render::{Contents, Data, Library, Options, Rendered, Renderer},
    summary::shorten,
    tokens,
};

/// The clock stands still, so that `now()` cannot fail tomorrow what passes today.
const CLOCK: Timestamp = Timestamp::UNIX_EPOCH;

/// Kept beside an item's revisions, not in them: agents never get any of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Checks {
    pub examples: Vec<Example>,
    pub questions: Vec<Question>,
    /// The names of the rules that are silenced for the item.
    pub allow: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Example {
    pub name: String,
    /// For a prompt or a snippet.
    pub values: Values,
    /// For a resource; empty for its own fixed URI.
    pub uri: String,
    pub contains: Vec<String>,
    pub omits: Vec<String>,
    pub equals: Option<String>,
    pub max_tokens: Option<u32>,
}

/// A question for which the resource that holds it should be picked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Question {
    pub ask: String,
    /// One of the resource's rows or files; empty for any of them.
    pub picks: String,
}

impl Checks {
    /// Adds whatever `other` has and this lacks.
    pub fn merged_with(mut self, other: Self) -> Self {
        fn merge<T: PartialEq>(into: &mut Vec<T>, mut from: Vec<T>) {
            from.retain(|entry| !into.contains(entry));
            into.extend(from);
        }
        merge(&mut self.examples, other.examples);
        merge(&mut self.questions, other.questions);
        merge(&mut self.allow, other.allow);
        self
    }
}

impl Example {
    /// The text that the model would get, with a blank line between messages.
    pub fn output(&self, renderer: &Renderer, library: &dyn Library) -> Result<String> {
        let options = Options::at(CLOCK);
        Ok(match &renderer.item().body {
            Body::Prompt(prompt) => {
                let is_known = |name: &String| prompt.arguments.iter().any(|a| a.name == *name);
                if let Some(name) = self.values.keys().find(|name| !is_known(name)) {
                    bail!(Invalid, "There is no argument “{name}”", name);
                }
                let messages = renderer.prompt(&self.values, library, options)?.messages;
                text_of_messages(messages.into_iter().map(|message| message.content))
            }
            Body::Resource(resource) => {
                if self.uri.is_empty() && resource.has_variables() {
                    bail!(Invalid, "Give the check an address to read");
                }
                let uri = if self.uri.is_empty() { &resource.uri } else { &self.uri };
                text_of_read(renderer.read(uri, library, options)?)
            }
            Body::Skill(_) => {
                let main = crate::skill::uri(&renderer.item().name, crate::skill::MAIN_FILE);
                let uri = if self.uri.is_empty() { &main } else { &self.uri };
                text_of_read(renderer.read(uri, library, options)?)
            }
            Body::Snippet(_) => {
                renderer.snippet(&self.values, CLOCK)?.into_iter().map(|piece| piece.text).collect()
            }
        })
    }

    /// Why the example fails, given its output; empty if it passes.
    pub fn failures(&self, output: Result<String>) -> Vec<Phrase> {
        let output = match output {
            Ok(output) => unix(&output),
            Err(error) => return vec![without_secrets(error.phrase)],
        };
        let mut failures = Vec::new();
        for text in self.contains.iter().filter(|text| !output.contains(&unix(text))) {
            failures.push(phrase!("The result lacks “{text}”", text));
        }
        for text in self.omits.iter().filter(|text| output.contains(&unix(text))) {
            failures.push(phrase!("The result has “{text}”", text));
        }
        failures.extend(self.equals.as_ref().and_then(|text| difference(&unix(text), &output)));
        if let Some(limit) = self.max_tokens
            && let count = tokens::estimate(&output)
            && count > limit as usize
        {
            failures.push(phrase!("The result costs {count} tokens, over {limit}", count, limit));
        }
        let brief = |mut phrase: Phrase| {
            phrase.values.iter_mut().for_each(|(_, value)| *value = shorten(value, 120));
            phrase
        };
        failures.into_iter().map(without_secrets).map(brief).collect()
    }
}

pub fn text_of_read(contents: Vec<Contents>) -> String {
    text_of_messages(contents.into_iter().map(|contents| Rendered::Resource { contents }))
}

/// Images, sounds and other binary content add nothing.
pub fn text_of_messages(contents: impl Iterator<Item = Rendered>) -> String {
    let texts = contents.filter_map(|content| match content {
        Rendered::Text { text, .. }
        | Rendered::Resource { contents: Contents { data: Data::Text { text, .. }, .. } } => {
            Some(text)
        }
        Rendered::Link { resource } => Some(resource.as_text()),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n\n")
}

/// A checkout on Windows must give the same verdict.
fn unix(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn difference(expected: &str, output: &str) -> Option<Phrase> {
    // One line of a private key would not be known for a secret by itself.
    let is_quotable = || line_with_secret(expected).or(line_with_secret(output)).is_none();
    let (mut expected, mut output) = (expected.trim_end().lines(), output.trim_end().lines());
    let mut line = 0;
    loop {
        line += 1;
        return match (expected.next(), output.next()) {
            (None, None) => None,
            (expected, found) if expected == found => continue,
            (Some(_), Some(_)) if !is_quotable() => Some(phrase!("Line {line} differs", line)),
            (Some(expected), Some(found)) => {
                Some(phrase!("Line {line} is “{found}”, not “{expected}”", line, found, expected))
            }
            (Some(_), None) => Some(phrase!("The result ends before line {line}", line)),
            (None, Some(_)) => Some(phrase!("The result has extra text from line {line}", line)),
        };
    }
}
