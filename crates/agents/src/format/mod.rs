//! Edits that change one value in a config file and leave the rest as it was written.

mod json;
mod toml;
mod yaml;

use std::ops::Range;

use cuebook_core::{Phrase, Result, agent::Format, error, phrase};
use serde_json::{Value, json};
use similar::Algorithm;

const BOM: &str = "\u{feff}";

/// A file's text together with its meaning, which is always a map.
#[derive(Clone)]
pub struct Document {
    format: Format,
    text: String,
    value: Value,
}

/// Why a file cannot be edited.
pub struct Fault {
    pub line: Option<usize>,
    pub why: Phrase,
}

/// One format's reader and editor. Its text has `\n` line ends and no byte order mark. An edit is
/// `None` where the layout defeats it.
trait Syntax {
    fn name(&self) -> &'static str;
    /// Null for a file without content; on failure, the line at fault.
    fn parse(&self, text: &str) -> Result<Value, Option<usize>>;
    /// Sets `key` in the map that exists at `parents`.
    fn set(&self, text: &str, parents: &[&str], key: &str, value: &Value) -> Option<String>;
    /// Removes `key` from the top-level map named `parent`.
    fn remove(&self, text: &str, parent: &str, key: &str) -> Option<String>;
}

impl Document {
    pub fn parse(format: Format, text: &str) -> Result<Self, Fault> {
        let syntax = syntax(format);
        // A parser's own message would quote the line, which may hold a token.
        let value = syntax.parse(&plain(text)).map_err(|line| {
            let format = syntax.name();
            let why = match line {
                Some(line) => phrase!("Line {line} is not valid {format}", line, format),
                None => phrase!("The file is not valid {format}", format),
            };
            Fault { line, why }
        })?;
        let value = match value {
            Value::Null => json!({}),
            Value::Object(_) => value,
            _ => return Err(Fault { line: None, why: phrase!("The file does not hold settings") }),
        };
        Ok(Self { format, text: text.to_owned(), value })
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// Creates the maps on the way as needed.
    pub fn set(&self, path: &[&str], value: Value) -> Result<Self> {
        let at = |path: &[&str]| path.iter().fold(&self.value, |parent, key| &parent[key]);
        if *at(path) == value {
            return Ok(self.clone());
        }
        let depth = (1..path.len()).take_while(|depth| at(&path[..*depth]).is_object()).count();
        let value = path[depth + 1..].iter().rfold(value, |value, key| json!({ *key: value }));
        let (parents, key) = (&path[..depth], path[depth]);
        let edited = syntax(self.format).set(&plain(&self.text), parents, key, &value);
        let mut expected = self.value.clone();
        parents.iter().fold(&mut expected, |parent, key| &mut parent[key])[key] = value;
        self.verified(edited, expected, path[0])
    }

    pub fn remove(&self, parent: &str, key: &str) -> Result<Self> {
        let edited = syntax(self.format).remove(&plain(&self.text), parent, key);
        let mut expected = self.value.clone();
        if let Some(map) = expected[parent].as_object_mut() {
            map.remove(key);
        }
        self.verified(edited, expected, parent)
    }

    /// Trusts no editor: the new text must mean exactly what was intended.
    fn verified(&self, edited: Option<String>, expected: Value, parent: &str) -> Result<Self> {
        // Some formats cannot tell an empty map from none.
        let meaning = |mut value: Value| {
            if value[parent].is_null() {
                value[parent] = json!({});
            }
            value
        };
        edited
            .and_then(|edited| Self::parse(self.format, &self.restyled(&edited)).ok())
            .filter(|edited| meaning(edited.value.clone()) == meaning(expected))
            .ok_or_else(|| error!(Failed, "Its layout cannot be edited safely; edit it by hand"))
    }

    /// Gives edited text this file's byte order mark, and each line the end that it had. A new
    /// line ends as the first does.
    fn restyled(&self, edited: &str) -> String {
        let body = self.text.strip_prefix(BOM).unwrap_or(&self.text);
        let plain = plain(&self.text);
        let [written, old, new] =
            [body, &plain, edited].map(|text| Vec::from_iter(text.split_inclusive('\n')));
        let mut text = self.text[..self.text.len() - body.len()].to_owned();
        for step in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
            let mut replaced = written[step.old_range()].iter();
            for line in &new[step.new_range()] {
                let model = replaced.next().filter(|old| old.ends_with('\n')).or(written.first());
                let crlf = model.is_some_and(|model| model.ends_with("\r\n"));
                text += &line.replace('\n', if crlf { "\r\n" } else { "\n" });
            }
        }
        text
    }
}

fn syntax(format: Format) -> &'static dyn Syntax {
    match format {
        Format::Json => &json::Json { comments: false, trailing_commas: false },
        Format::JsonWithComments => &json::Json { comments: true, trailing_commas: false },
        Format::Jsonc => &json::Json { comments: true, trailing_commas: true },
        Format::Toml => &toml::Toml,
        Format::Yaml => &yaml::Yaml,
    }
}

fn plain(text: &str) -> String {
    text.strip_prefix(BOM).unwrap_or(text).replace("\r\n", "\n")
}

/// The text, ready for another line.
fn with_line_end(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") }
}

/// The whole lines that a span touches.
fn lines_of(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1)
}

fn spliced(text: &str, range: Range<usize>, new: &str) -> String {
    [&text[..range.start], new, &text[range.end..]].concat()
}
