//! The keys above a prompt. An importer takes those it converts, and the draft keeps the rest.

use cuebook_core::{Result, bail, item::cell_text, text::split_front_matter};
use serde_json::{Map, Value};

use crate::yaml;

/// These are words for people, even when they look like a YAML list.
const WORDS: [&str; 4] = ["argument-hint", "description", "name", "title"];

#[derive(Default)]
pub struct Header(pub Map<String, Value>);

impl Header {
    /// `lines_above` is how far down its file the text starts.
    pub fn strict(text: &str, lines_above: usize) -> Result<Self> {
        Self::of(yaml::parse(text, lines_above)?.root.into_json())
    }

    pub fn of(value: Value) -> Result<Self> {
        match value {
            Value::Object(map) => Ok(Self(map)),
            _ => bail!(Invalid, "Keys with values are expected here"),
        }
    }

    /// Splits Markdown as agents do: a value that is not YAML, such as `*.ts` or `[a] [b]`, is text.
    pub fn lenient(text: &str) -> (Self, &str) {
        let (Some(header), body) = split_front_matter(text.trim_start_matches('\n')) else {
            return (Self::default(), text);
        };
        let keys: Vec<_> = pattern!(r"(?m)^[\w-]+[ \t]*:").find_iter(header).collect();
        let above = &header[..keys.first().map_or(header.len(), |key| key.start())];
        // Prose between two rules is no header.
        if above
            .lines()
            .any(|line| !line.trim().is_empty() && (keys.is_empty() || !line.starts_with('#')))
        {
            return (Self::default(), text);
        }
        let ends = keys.iter().skip(1).map(|key| key.start()).chain([header.len()]);
        let pairs = keys.iter().zip(ends).map(|(key, end)| {
            let name = key.as_str().trim_end_matches([':', ' ', '\t']);
            let parsed = Self::strict(&header[key.start()..end], 0).ok();
            let value = (parsed.and_then(|mut parsed| parsed.0.remove(name)))
                .filter(|value| value.is_string() || !WORDS.contains(&name));
            (name.to_owned(), value.unwrap_or_else(|| header[key.end()..end].trim().into()))
        });
        (Self(pairs.collect()), body.trim_start_matches('\n'))
    }

    pub fn take(&mut self, key: &str) -> Value {
        self.0.shift_remove(key).unwrap_or_default()
    }

    pub fn text(&mut self, key: &str) -> String {
        cell_text(&self.take(key)).trim().to_owned()
    }
}

/// The entries of a list, or a value by itself, as text.
pub fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(values) => values.iter().map(cell_text).collect(),
        value => vec![cell_text(value)],
    }
}
