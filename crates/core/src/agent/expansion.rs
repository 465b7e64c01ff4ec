//! For an agent that treats a prompt's text as a template of its own. In this order, opencode
//! replaces `$` and digits, replaces `$ARGUMENTS`, runs each backtick span that follows a `!`, and
//! attaches the file named after each `@`. It has no escape for any of them.

use super::{Change, ChangeKind, Profile};
use crate::{
    Phrase, Values,
    item::{Argument, Item, ValueType},
    phrase,
    render::{Rendered, RenderedMessage, Renderer},
    template,
};

/// Noncharacters, which Unicode reserves for a program's own use. While a prompt is rendered they
/// enclose a placeholder's number, which tells it from a `$1` that the author wrote.
const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

/// Breaks a pattern without showing.
const WORD_JOINER: char = '\u{2060}';

/// A model would otherwise copy the joiner into code.
const JOINER_NOTE: &str = "\n\n[Invisible U+2060 characters above are not part of the text. \
    Leave them out of anything that you copy.]";

/// Marks the values that are placeholders, and gives their arguments.
pub fn mark_placeholders<'a>(item: &'a Item, values: &mut Values) -> Vec<&'a Argument> {
    let mut marked = Vec::new();
    for argument in item.prompt().into_iter().flat_map(|prompt| &prompt.arguments) {
        if let Some(value) = values.get_mut(&argument.name)
            && let Some(number) = value.strip_prefix('$').filter(|number| is_number(number))
        {
            *value = format!("{OPEN}{number}{CLOSE}");
            marked.push(argument);
        }
    }
    marked
}

/// Why the prompt cannot be rendered without the real values of these arguments.
pub fn obstacle(profile: &Profile, renderer: &Renderer, marked: &[&Argument]) -> Option<Phrase> {
    if marked.is_empty() {
        return None;
    }
    let item = renderer.item();
    let names = Vec::from_iter(marked.iter().map(|argument| &*argument.name));
    let takes_value = |source: &str| {
        let uses = template::inspect(source);
        !uses.snippets.is_empty() || uses.variables.iter().any(|(name, _)| names.contains(&&**name))
    };
    let is_typed = |a: &&&Argument| !matches!(a.value_type, ValueType::Text | ValueType::LongText);
    let cause = if let Some(argument) = marked.iter().find(|a| !a.default.is_empty()) {
        phrase!("The argument “{name}” has a default", name = argument.name)
    } else if let Some(argument) = marked.iter().find(is_typed) {
        phrase!("The argument “{name}” has a type to check", name = argument.name)
    } else if item.templates().iter().any(|(field, uri)| item.is_uri(*field) && takes_value(uri)) {
        phrase!("A URI depends on a value")
    } else if renderer.has_logic(&names) {
        phrase!("The prompt’s logic depends on a value")
    } else {
        return None;
    };
    let agent = profile.name;
    Some(phrase!("{agent} sends no values, so the model fetches the prompt", agent).because(cause))
}

/// Spells placeholders as the agent does, and leaves it nothing else to expand.
pub fn defuse(profile: &Profile, messages: &mut [RenderedMessage], changes: &mut Vec<Change>) {
    for message in messages {
        let Rendered::Text { text, .. } = &message.content else { continue };
        let (mut safe, joined) = defused(text);
        if joined {
            safe.push_str(JOINER_NOTE);
            changes.push(ChangeKind::Defused.overall(phrase!(
                "{agent} would rewrite or run some text, so an invisible character breaks it up",
                agent = profile.name
            )));
        }
        if safe != *text {
            message.content = Rendered::text(safe);
        }
    }
}

/// Also says whether any joiner was needed. A placeholder may turn into anything or nothing.
fn defused(text: &str) -> (String, bool) {
    let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let mut safe = String::with_capacity(text.len());
    let (mut joined, mut in_mention) = (false, false);
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let hazard = if let Some((number, after)) = placeholder(rest) {
            safe.extend(["$", number]);
            rest = after;
            // The value may end in `!`.
            starts_with_digit(rest) || rest.strip_prefix('`').is_some_and(|span| span.contains('`'))
        } else {
            safe.push(next);
            rest = &rest[next.len_utf8()..];
            in_mention =
                next == '@' && !safe.ends_with("`@") || in_mention && !next.is_whitespace();
            match next {
                '$' => starts_with_digit(rest) || spells(rest, "ARGUMENTS"),
                // Only these paths lead out of the project, and a backtick already guards one.
                '@' => !safe.ends_with("`@") && (spells(rest, "/") || spells(rest, "~/")),
                '.' => in_mention && spells(rest, "./"),
                '!' => rest.starts_with(['`', OPEN]),
                _ => false,
            }
        };
        if hazard {
            safe.push(WORD_JOINER);
            joined = true;
        }
    }
    (safe, joined)
}

/// Whether the text starts with `word` once its placeholders have come out empty.
fn spells(mut text: &str, word: &str) -> bool {
    word.chars().all(|letter| {
        while let Some((_, after)) = placeholder(text) {
            text = after;
        }
        text.strip_prefix(letter).map(|after| text = after).is_some()
    })
}

/// The number of the marked placeholder at the start, and the text after it.
fn placeholder(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(OPEN)?;
    let (number, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_digit())?);
    Some((number, rest.strip_prefix(CLOSE)?)).filter(|_| is_number(number))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
