//! Taking a SKILL.md apart as agents do, which forgive a value that is not YAML.

use cuebook_core::text::{quote, split_front_matter};

use crate::yaml::{self, Node};

/// The header key under which the folder format keeps what only Cuebook knows.
pub const OWN_KEY: &str = "cuebook";

#[derive(Default)]
pub struct SkillDocument {
    pub name: Option<String>,
    pub description: String,
    /// The YAML from [`OWN_KEY`] on, with the number of lines above it.
    pub own: (String, usize),
    /// Every other key, as it is written.
    pub header: String,
    pub text: String,
}

impl SkillDocument {
    pub fn of(text: &str) -> Self {
        let (Some(header), body) = split_front_matter(text.trim_start_matches('\n')) else {
            return Self { text: text.to_owned(), ..Self::default() };
        };
        let text = body.strip_prefix('\n').unwrap_or(body).to_owned();
        let (mut document, mut others) = (Self { text, ..Self::default() }, Vec::new());
        let mut lines_above = 1;
        for (key, lines) in by_key(header) {
            match key {
                "name" => document.name = Some(value_of(&lines)),
                "description" => document.description = value_of(&lines),
                OWN_KEY => document.own = (lines.clone(), lines_above),
                _ => others.push((key, lines.clone())),
            }
            lines_above += lines.lines().count();
        }
        let is_yaml = |text: &str| yaml::parse(text, 0).is_ok();
        if !is_yaml(&String::from_iter(others.iter().map(|(_, lines)| &**lines))) {
            for (key, lines) in &mut others {
                if !key.is_empty() && !is_yaml(lines) {
                    *lines = format!("{key}: {}\n", quote(&value_of(lines)));
                }
            }
        }
        document.header = others.into_iter().map(|(_, lines)| lines).collect();
        document.header.pop();
        document
    }
}

/// Each top-level key with its lines. Comments that belong to none have an empty key.
fn by_key(header: &str) -> Vec<(&str, String)> {
    let mut parts: Vec<(&str, String)> = Vec::new();
    for line in header.split_inclusive('\n') {
        let key = pattern!(r#"^["']?([\w-]+)["']?[ \t]*:"#).captures(line);
        match (key.and_then(|found| found.get(1)), parts.last_mut()) {
            (Some(key), _) => parts.push((key.as_str(), line.to_owned())),
            (None, Some(("name" | "description", _))) if line.starts_with('#') => {
                parts.push(("", line.to_owned()));
            }
            (None, Some((_, lines))) => *lines += line,
            (None, None) => parts.push(("", line.to_owned())),
        }
    }
    parts
}

fn value_of(lines: &str) -> String {
    let parsed = || {
        let value = yaml::parse(lines, 0).ok()?.root.pairs().ok()?.pop()?.value;
        if value.is_null() { Some(String::new()) } else { Node::text(value).ok() }
    };
    parsed().unwrap_or_else(|| lines.split_once(':').unwrap_or_default().1.trim().to_owned())
}
