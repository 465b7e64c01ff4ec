//! Edits are spliced in at the parser's ranges. `jsonc_parser`'s own editor would drop empty lines
//! and spread a one-line object over several.

use jsonc_parser::{
    CollectOptions, ParseOptions, ParseResult, ast::Object, common::Ranged, errors::ParseError,
    parse_to_ast, tokens::Token,
};
use serde_json::{Value, json};

use super::{Syntax, lines_of, spliced, with_line_end};

pub struct Json {
    pub comments: bool,
    pub trailing_commas: bool,
}

impl Json {
    /// As strict as the agent, so that a file which it would reject shows as broken.
    fn with_tree<T>(
        &self,
        text: &str,
        visit: impl FnOnce(ParseResult) -> T,
    ) -> Result<T, ParseError> {
        let collect = CollectOptions { tokens: true, ..Default::default() };
        let options = ParseOptions {
            allow_comments: self.comments,
            allow_trailing_commas: self.trailing_commas,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        match parse_to_ast(text, &collect, &options) {
            Ok(tree) => Ok(visit(tree)),
            // JavaScript writes half an emoji as a lone surrogate escape. That is valid JSON, but
            // this parser refuses it, so it gets another escape of the same length.
            Err(_) => parse_to_ast(&text.replace("\\ud", "\\/d"), &collect, &options).map(visit),
        }
    }
}

impl Syntax for Json {
    fn name(&self) -> &'static str {
        "JSON"
    }

    fn parse(&self, text: &str) -> Result<Value, Option<usize>> {
        self.with_tree(text, |tree| tree.value.map(Value::from).unwrap_or_default())
            .map_err(|error| Some(error.line_display()))
    }

    fn set(&self, text: &str, parents: &[&str], key: &str, value: &Value) -> Option<String> {
        let edit = |tree: ParseResult| {
            let Some(root) = &tree.value else {
                return Some(
                    with_line_end(text) + &pretty(&json!({ key: value }), "", "  ") + "\n",
                );
            };
            let root = root.as_object()?;
            let step = root.properties.first().map(|first| indent_at(text, first.start()));
            let step = step.filter(|step| !step.is_empty()).unwrap_or("  ");
            let map = parents.iter().try_fold(root, |map, key| map.get_object(key))?;
            let Some(old) = map.get(key) else { return Some(insert(text, map, key, value, step)) };
            let new = pretty(value, indent_at(text, old.start()), step);
            Some(spliced(text, old.value.start()..old.value.end(), &new))
        };
        self.with_tree(text, edit).ok()?
    }

    fn remove(&self, text: &str, parent: &str, key: &str) -> Option<String> {
        let edit = |tree: ParseResult| {
            let entry = tree.value.as_ref()?.as_object()?.get_object(parent)?.get(key)?.range();
            let tokens = tree.tokens.as_ref()?;
            let before = tokens.iter().rfind(|token| token.end() <= entry.start)?;
            let after = tokens.iter().find(|token| token.start() >= entry.end)?;
            let comma = [after, before].into_iter().find(|token| token.token == Token::Comma);
            let (mut text, mut entry) = (text.to_owned(), entry.start..entry.end);
            if let Some(comma) = comma {
                text.remove(comma.start());
                if comma.start() < entry.start {
                    entry = entry.start - 1..entry.end - 1;
                }
            }
            let lines = lines_of(&text, entry.clone());
            let alone = text[lines.clone()].trim().len() == entry.len();
            Some(spliced(&text, if alone { lines } else { entry }, ""))
        };
        self.with_tree(text, edit).ok()?
    }
}

/// Adds a member at the front, where no other line needs a comma for it.
fn insert(text: &str, map: &Object, key: &str, value: &Value, step: &str) -> String {
    let inside = map.start() + 1;
    let line_end = lines_of(text, inside..inside).end;
    let outer = indent_at(text, inside - 1);
    let first = map.properties.first();
    let comma = if first.is_some() { "," } else { "" };
    let indent =
        first.map_or_else(|| [outer, step].concat(), |first| indent_at(text, first.start()).into());
    let member = format!("{indent}{}: {}{comma}\n", json!(key), pretty(value, &indent, step));
    let rest_of_line = text[inside..line_end].trim();
    let (at, new) = if rest_of_line.is_empty() || rest_of_line.starts_with("//") {
        (line_end, member)
    } else if first.is_none() {
        (inside, format!("\n{member}{outer}"))
    } else {
        (inside, format!("{}:{value},", json!(key)))
    };
    spliced(text, at..at, &new)
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[lines_of(text, at..at).start..at];
    &line[..line.len() - line.trim_start().len()]
}

/// A member to a line, and a list on one line.
fn pretty(value: &Value, indent: &str, step: &str) -> String {
    match value {
        Value::Object(map) => {
            let inner = [indent, step].concat();
            let member =
                |(key, value)| format!("{inner}{}: {}", json!(key), pretty(value, &inner, step));
            format!("{{\n{}\n{indent}}}", Vec::from_iter(map.iter().map(member)).join(",\n"))
        }
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(Value::to_string)).join(", "))
        }
        _ => value.to_string(),
    }
}
