//! The text below a header: marker lines, and lines that are spelled out to be kept exactly.

use cuebook_core::{
    item::Role,
    text::{is_unprintable, quote},
};

pub enum Line<'a> {
    Text,
    /// `<!-- line "…" -->`
    Exact(String),
    /// `<!-- user -->`, or with a block's type and value, `<!-- user image: a.png -->`.
    Marker(Role, Option<(&'a str, &'a str)>),
    /// It looks like a marker, but is none.
    Doubtful,
}

pub fn classify(line: &str) -> Line<'_> {
    let comment = line.trim_end().strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->"));
    let Some(comment) = comment.map(str::trim) else { return Line::Text };
    let (word, rest) = comment.split_once(' ').unwrap_or((comment, ""));
    let role = match &*word.to_lowercase() {
        "line" => return serde_json::from_str(rest).map_or(Line::Text, Line::Exact),
        "user" => Role::User,
        "assistant" => Role::Assistant,
        "system" if rest.is_empty() => return Line::Doubtful,
        _ => return Line::Text,
    };
    match rest.trim().split_once(':') {
        None if rest.is_empty() => Line::Marker(role, None),
        Some((block @ ("image" | "audio" | "resource" | "link"), value)) => {
            Line::Marker(role, Some((block, value.trim())))
        }
        _ => Line::Doubtful,
    }
}

/// Git's first marker. Text that looks like it is spelled out, so that sync can tell the two apart.
pub fn opens_conflict(line: &str) -> bool {
    line.starts_with("<<<<<<< ")
}

/// The text of these lines without the blank ones around them; `None` if there are no others.
pub fn read_text(lines: &[&str]) -> Option<String> {
    let filled = |line: &&str| !line.trim().is_empty();
    let lines = &lines[lines.iter().position(filled)?..=lines.iter().rposition(filled)?];
    let lines = lines.iter().map(|line| match classify(line) {
        Line::Exact(text) => text,
        _ => (*line).to_owned(),
    });
    Some(lines.collect::<Vec<_>>().join("\n"))
}

pub fn write_text(text: &str) -> String {
    let last = text.matches('\n').count();
    let lines = text.split('\n').enumerate().map(|(index, line)| {
        let trimmed_off = (index == 0 || index == last) && line.trim().is_empty();
        let is_misread = !matches!(classify(line), Line::Text) || opens_conflict(line);
        if trimmed_off || line.contains(is_unprintable) || is_misread {
            format!("<!-- line {} -->\n", quote(line))
        } else {
            format!("{line}\n")
        }
    });
    if text.is_empty() { String::new() } else { lines.collect() }
}

/// A marker's value, in quotes if it would not be read back without them.
pub fn write_value(value: &str) -> String {
    let plain = value.trim() == value && !value.starts_with('"') && !value.contains(is_unprintable);
    if plain { value.to_owned() } else { quote(value) }
}
