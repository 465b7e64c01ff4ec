//! Rewrites of a template that touch only its tags.

use std::ops::Range;

use super::lexer::{Delimiter, lex, quote};

const OPENINGS: [&str; 3] = ["{{", "{%", "{#"];

/// Source that renders as exactly `text`, even if a tag follows it.
pub fn literal(text: &str) -> String {
    if !OPENINGS.iter().any(|opening| text.contains(opening)) && !text.ends_with('{') {
        return text.to_owned();
    }
    // A raw block cannot hold its own end, so it is closed and opened again inside that word.
    let text = text.replace("endraw", "end{% endraw %}{% raw %}raw");
    format!("{{% raw %}}{text}{{% endraw %}}")
}

/// As [`literal`], but only what looks like a tag is closed off, so that the rest can take tags.
pub fn literal_braces(mut text: &str) -> String {
    let mut source = String::new();
    let opens = |rest: &str| OPENINGS.iter().any(|opening| rest.starts_with(opening));
    while let Some((start, _)) = text.match_indices('{').find(|(at, _)| opens(&text[*at..])) {
        let tag = &text[start..];
        let brace = tag[2..].find(['{', '}', '\n']).map(|at| at + 2);
        let end = match brace.filter(|at| tag[*at..].starts_with('}')) {
            Some(closing) => tag.len() - tag[closing..].trim_start_matches('}').len(),
            None => 2,
        };
        source += &literal(&text[..start]);
        source += &literal(&tag[..end]);
        text = &tag[end..];
    }
    source + &literal(text)
}

pub fn rename_variable(source: &str, old: &str, new: &str) -> Option<String> {
    let tags = lex(source);
    let uses = tags.iter().flat_map(|tag| tag.variables()).filter(|(name, _)| *name == old);
    splice(source, uses.map(|(_, range)| (range, new.to_owned())))
}

pub fn rename_snippet(source: &str, old: &str, new: &str) -> Option<String> {
    let tags = lex(source);
    let includes = tags.iter().filter(|tag| tag.snippet() == Some(old));
    splice(source, includes.map(|tag| (tag.ranges[1].clone(), quote(new))))
}

/// The source with `stand_in(n)` for its nth `{{ }}` tag, and those tags. `None` if it has logic.
pub fn with_stand_ins(
    source: &str,
    stand_in: impl Fn(usize) -> String,
) -> Option<(String, Vec<&str>)> {
    let tags = lex(source);
    if tags.iter().any(|tag| tag.delimiter == Delimiter::Statement) {
        return None;
    }
    let edits = tags.iter().enumerate().map(|(n, tag)| (tag.range.clone(), stand_in(n)));
    let replaced = splice(source, edits).unwrap_or_else(|| source.to_owned());
    Some((replaced, tags.iter().map(|tag| &source[tag.range.clone()]).collect()))
}

/// Makes a line that holds only a statement leave no blank line. Jinja's `trim_blocks` would also
/// join two lines of text when the first ends in a tag. Moving the line's white space inside the
/// tag keeps every offset outside it, and every line number, as it was.
pub fn fold_tag_lines(source: &str) -> String {
    let indent_before = |at: usize| source[..at].trim_end_matches([' ', '\t']).len();
    let starts_line = |at: usize| at == 0 || source[..at].ends_with('\n');
    // Most templates have no such line, and this is much quicker than reading their tags.
    if !source.match_indices('{').any(|(at, _)| starts_line(indent_before(at))) {
        return source.to_owned();
    }
    let tags = lex(source);
    let statements = tags.iter().filter(|tag| tag.keyword().is_some_and(|word| word != "include"));
    let edits = statements.filter_map(|tag| {
        let start = indent_before(tag.range.start);
        let after = source[tag.range.end..].trim_start_matches([' ', '\t', '\r']);
        let alone = starts_line(start) && (after.is_empty() || after.starts_with('\n'));
        let inner = source[tag.range.clone()].strip_prefix("{%")?.strip_suffix("%}")?;
        if !alone || inner.starts_with(['-', '+']) || inner.ends_with(['-', '+']) {
            return None;
        }
        let end = source.len() - after.strip_prefix('\n').unwrap_or(after).len();
        let (indent, line_end) = (&source[start..tag.range.start], &source[tag.range.end..end]);
        Some((start..end, format!("{{%{indent}{inner}{line_end}%}}")))
    });
    splice(source, edits).unwrap_or_else(|| source.to_owned())
}

/// Applies edits that come in order; `None` if there are none.
fn splice(source: &str, edits: impl Iterator<Item = (Range<usize>, String)>) -> Option<String> {
    let mut edits = edits.peekable();
    edits.peek()?;
    let (mut edited, mut copied) = (String::with_capacity(source.len()), 0);
    for (range, replacement) in edits {
        edited += &source[copied..range.start];
        edited += &replacement;
        copied = range.end;
    }
    Some(edited + &source[copied..])
}
