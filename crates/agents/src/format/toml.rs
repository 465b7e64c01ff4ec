//! Edits are spliced in at the parser's spans. Writing `toml_edit`'s tree back would regroup dotted
//! keys, and drop the comments above a removed table.

use std::ops::Range;

use serde_json::Value;
use toml_edit::{Document, Item, Key};

use super::{Syntax, lines_of, spliced, with_line_end};

pub struct Toml;

impl Syntax for Toml {
    fn name(&self) -> &'static str {
        "TOML"
    }

    fn parse(&self, text: &str) -> Result<Value, Option<usize>> {
        let line_at = |at: usize| text.bytes().take(at).filter(|byte| *byte == b'\n').count() + 1;
        let document = Document::parse(text).map_err(|error| Some(line_at(error.span()?.start)))?;
        Ok(meaning(document.as_item()))
    }

    fn set(&self, text: &str, parents: &[&str], key: &str, value: &Value) -> Option<String> {
        let document = Document::parse(text).ok()?;
        let map = parents.iter().try_fold(document.as_item(), |map, key| map.get(key))?;
        let pair = pair(key, value)?;
        let (range, new) = match (map.get(key), map) {
            (Some(old), _) => (old.span()?, inline(value)?.to_string()),
            (None, Item::Value(table)) => {
                let inside = table.span()?.start + 1;
                let comma = if table.as_inline_table()?.is_empty() { " " } else { "," };
                (inside..inside, format!(" {pair}{comma}"))
            }
            // Inside an entry.
            (None, _) if parents.len() > 1 => {
                let end = lines_of(text, map.span()?.start..map.span()?.start).end;
                (end..end, format!("{pair}\n"))
            }
            (None, _) => {
                let gap = if text.is_empty() { "" } else { "\n" };
                let table = table(&[parents, &[key]].concat(), value)?;
                return Some(format!("{}{gap}{table}", with_line_end(text)));
            }
        };
        Some(spliced(text, range, &new))
    }

    fn remove(&self, text: &str, parent: &str, key: &str) -> Option<String> {
        let document = Document::parse(text).ok()?;
        let map = document.get(parent)?;
        let (key, entry) = map.as_table_like()?.get_key_value(key)?;
        if map.is_inline_table() {
            let (before, after) = (&text[..key.span()?.start], &text[entry.span()?.end..]);
            let after =
                after.trim_start().strip_prefix(',').map(|rest| rest.trim_start_matches(' '));
            return Some(match after {
                Some(after) => [before, after].concat(),
                None => [before.trim_end_matches([' ', ',']), &text[entry.span()?.end..]].concat(),
            });
        }
        let mut ranges = Vec::new();
        collect_lines(text, entry, &mut ranges)?;
        ranges.sort_by_key(|range| range.start);
        let was_first = ranges.first()?.start == 0;
        let mut text = text.to_owned();
        ranges.into_iter().rev().for_each(|range| text.replace_range(range, ""));
        if was_first && text.starts_with('\n') {
            text.remove(0);
        }
        Some(text)
    }
}

/// The lines that define an item. A header takes the empty line above it along.
fn collect_lines(text: &str, item: &Item, ranges: &mut Vec<Range<usize>>) -> Option<()> {
    let Item::Table(table) = item else {
        ranges.push(lines_of(text, item.span()?));
        return Some(());
    };
    if !table.is_implicit() && !table.is_dotted() {
        let start = table.span()?.start;
        let header = lines_of(text, start..start);
        ranges.push(header.start - usize::from(text[..header.start].ends_with("\n\n"))..header.end);
    }
    table.iter().try_for_each(|(_, item)| collect_lines(text, item, ranges))
}

/// An entry as a table with a header, which has the entry's whole path.
fn table(path: &[&str], value: &Value) -> Option<String> {
    let map = value.as_object()?;
    if let [parent] = path {
        return map.iter().map(|(name, entry)| table(&[parent, name], entry)).collect();
    }
    let header = Vec::from_iter(path.iter().map(|key| Key::new(*key).to_string())).join(".");
    let pairs = map.iter().map(|(key, value)| Some(pair(key, value)? + "\n"));
    Some(format!("[{header}]\n{}", pairs.collect::<Option<String>>()?))
}

fn pair(key: &str, value: &Value) -> Option<String> {
    Some(format!("{} = {}", Key::new(key), inline(value)?))
}

/// `None` for the kinds of value that no entry has.
fn inline(value: &Value) -> Option<toml_edit::Value> {
    match value {
        Value::Bool(flag) => Some((*flag).into()),
        Value::String(text) => Some(text.into()),
        Value::Array(items) => items.iter().map(inline).collect(),
        Value::Object(map) => map.iter().map(|(key, value)| Some((key, inline(value)?))).collect(),
        Value::Null | Value::Number(_) => None,
    }
}

fn meaning(item: &Item) -> Value {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| (key, meaning(item))).collect();
    }
    match item {
        Item::ArrayOfTables(tables) => tables.iter().map(|t| meaning(&t.clone().into())).collect(),
        Item::Value(toml_edit::Value::Array(items)) => {
            items.iter().map(|item| meaning(&item.clone().into())).collect()
        }
        _ => (item.as_str().map(Value::from))
            .or(item.as_bool().map(Value::from))
            .or(item.as_integer().map(Value::from))
            .or(item.as_float().map(Value::from))
            .or(item.as_datetime().map(|time| time.to_string().into()))
            .unwrap_or_default(),
    }
}
