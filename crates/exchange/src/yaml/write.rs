//! Block-style YAML in the order given, with defaults left out.

use cuebook_core::text::{is_unprintable, quote};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Default, Serialize)]
pub struct Map(serde_json::Map<String, Value>);

impl Map {
    /// Leaves out what is false or empty.
    pub fn put(&mut self, key: &str, value: impl Serialize) -> &mut Self {
        let value = json!(value);
        if ![Value::Null, json!(false), json!(""), json!([]), json!({})].contains(&value) {
            self.0.insert(key.to_owned(), value);
        }
        self
    }

    pub fn put_always(&mut self, key: &str, value: impl Serialize) -> &mut Self {
        self.0.insert(key.to_owned(), json!(value));
        self
    }

    pub fn to_yaml(&self) -> String {
        let mut out = String::new();
        write_map(&mut out, &self.0, "", "");
        out
    }
}

fn write_map(out: &mut String, map: &serde_json::Map<String, Value>, first: &str, indent: &str) {
    for (index, (key, value)) in map.iter().enumerate() {
        *out += &format!("{}{}:", if index == 0 { first } else { indent }, scalar(key));
        write_value(out, value, &format!("{indent}  "));
    }
}

/// Continues the line after a `key:` or a `-`.
fn write_value(out: &mut String, value: &Value, indent: &str) {
    match value {
        Value::Object(map) if !map.is_empty() => {
            write_map(out, map, &format!("\n{indent}"), indent)
        }
        Value::Array(values) if !values.is_empty() => {
            out.push('\n');
            let inner = format!("{indent}  ");
            for value in values {
                *out += &format!("{indent}-");
                match value {
                    Value::Object(map) if !map.is_empty() => write_map(out, map, " ", &inner),
                    _ => write_value(out, value, &inner),
                }
            }
        }
        Value::String(text) if fits_a_block(text) => {
            *out += if text.ends_with('\n') { " |\n" } else { " |-\n" };
            for line in text.lines() {
                *out += &format!("{}{line}\n", if line.is_empty() { "" } else { indent });
            }
        }
        Value::String(text) => *out += &format!(" {}\n", scalar(text)),
        other => *out += &format!(" {other}\n"),
    }
}

fn fits_a_block(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && !text.ends_with("\n\n")
        && !text.contains(|c| c != '\n' && is_unprintable(c))
        && text.lines().last().is_some_and(|line| !line.trim().is_empty())
}

/// Without quotes only if every YAML reader takes it for text.
fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let plain = (text.starts_with(|c: char| c.is_alphabetic() || c == '/')
        || text.starts_with("../"))
        && !text.ends_with(|c: char| c.is_whitespace() || c == ':')
        && !text.contains(|c| c == '\t' || is_unprintable(c))
        && !text.contains(": ")
        && !text.contains(" #")
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if plain { text.to_owned() } else { quote(text) }
}
