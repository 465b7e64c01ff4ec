//! Claude Code's commands: `$ARGUMENTS`, `$ARGUMENTS[0]`, `$1` and `$name`.

use std::{collections::BTreeSet, ops::Range};

use cuebook_core::{phrase, summary::shorten};
use regex::Captures;
use serde_json::Value;

use super::{
    Draft, Drafts, File, Importer,
    header::{Header, texts},
};

pub const CLAUDE_CODE: Importer =
    Importer { id: "claude-code", title: "Claude Code", extensions: &["md"], recognises, read };

const ALL: &str = "arguments";
const DESCRIPTION_CHARS: usize = 100;

fn recognises(file: &File) -> bool {
    let (Header(header), body) = Header::lenient(&file.text);
    // In Cuebook's own format, `arguments` lists maps.
    let has_names = header.get(ALL).map(|list| list.is_string() || list[0].is_string());
    file.inside(".claude").is_some()
        || has_names.unwrap_or_else(|| {
            body.contains("$ARGUMENTS")
                || ["argument-hint", "allowed-tools", "model"]
                    .iter()
                    .any(|k| header.contains_key(*k))
        })
}

fn read(file: &File) -> Drafts {
    let (mut header, body) = Header::lenient(&file.text);
    let hint = header.text("argument-hint");
    let declared = match header.take(ALL) {
        Value::String(names) => {
            names.split([' ', ',']).filter(|n| !n.is_empty()).map(Into::into).collect()
        }
        names => texts(&names),
    };
    let mut draft = Draft::new(&file.stem(), header);
    if body.trim().is_empty() {
        return draft.alone();
    }
    let placeholder = pattern!(
        r"(?<escape>\\)?\$(?:ARGUMENTS\[(?<index>[0-9]{1,2})\]|(?<all>ARGUMENTS)|(?<digit>[0-9])\b|(?<name>[\p{L}_]\w*))"
    );
    let code = code_ranges(body);
    let in_code = |found: &Captures| {
        let at = found.get_match().start();
        code.get(code.partition_point(|range| range.end <= at)).is_some_and(|r| r.contains(&at))
    };
    let digit = |found: &Captures| {
        let digit =
            found.name("digit").filter(|at| !in_code(found) && !is_price(body, at.range()))?;
        digit.as_str().parse::<usize>().ok()
    };
    // Positions run on from `$0` or, in older commands, from `$1`. A lone `$5` is money.
    let unescaped = placeholder.captures_iter(body).filter(|found| found.name("escape").is_none());
    let digits: BTreeSet<_> = unescaped.filter_map(|found| digit(&found)).collect();
    let first = usize::from(!digits.contains(&0));
    let count = (first..).take_while(|digit| digits.contains(digit)).count();
    let names = if declared.is_empty() { hinted_names(&hint) } else { declared.clone() };
    let label = |at: usize| names.get(at).cloned().unwrap_or_else(|| format!("arg{}", at + 1));
    for name in declared.iter().cloned().chain((0..count).map(label)) {
        draft.argument(&name).required = false;
    }

    draft.scan(body, placeholder, |draft, found| {
        let index = found.name("index").and_then(|index| index.as_str().parse().ok());
        let position = index.or_else(|| digit(found)?.checked_sub(first).filter(|at| *at < count));
        let named = found.name("name").map(|name| name.as_str().to_owned());
        let label = (position.map(label))
            .or(found.name("all").map(|_| ALL.to_owned()))
            .or(named.filter(|name| declared.contains(name)));
        let is_prose_digit = found.name("digit").is_some() && !in_code(found);
        match label {
            _ if found.name("escape").is_some() && (label.is_some() || is_prose_digit) => {
                draft.text(&found[0][1..]);
            }
            Some(label) => draft.variable(&label).required = false,
            None => {
                if found.name("digit").is_some() && in_code(found) {
                    draft.note(phrase!("In code, $1 and the like stay as they are"));
                }
                return false;
            }
        }
        true
    });
    if draft.arguments().is_empty() || draft.has_argument(ALL) {
        let typed = draft.free_text(ALL, "ARGUMENTS: ");
        if !hint.is_empty() {
            typed.description.clone_from(&hint);
        }
    }
    for (_, [name]) in pattern!(r"<([\w -]+)>").captures_iter(&hint).map(|found| found.extract()) {
        if draft.has_argument(name) {
            draft.argument(name).required = true;
        }
    }
    if draft.description.is_empty() {
        draft.description = first_line(body);
    }
    if pattern!(r"(?m)(^|\s)!`").is_match(body) {
        draft.note_directive("!`command`");
    }
    if pattern!(r"(?m)(^|\s)@[\w./-]*\w\.[a-z]{1,4}(\s|$)").is_match(body) {
        draft.note_directive("@file");
    }
    draft.alone()
}

/// What Claude Code's menu shows for a command without a description.
fn first_line(body: &str) -> String {
    let line = body.trim_start().lines().next().unwrap_or_default();
    let line = pattern!(r"\$ARGUMENTS(\[[0-9]+\])?").replace_all(line, "…");
    shorten(line.trim_start_matches('#').trim(), DESCRIPTION_CHARS)
}

/// The names in a hint such as `[issue] <priority>`. None if it says anything else.
fn hinted_names(hint: &str) -> Vec<String> {
    let name = pattern!(r"[\[<]([\w -]+)[\]>]");
    let names = name.captures_iter(hint).map(|found| found[1].to_owned());
    if name.replace_all(hint, "").trim().is_empty() { names.collect() } else { Vec::new() }
}

fn is_price(text: &str, digit: Range<usize>) -> bool {
    let after = pattern!(
        r"^([.,][0-9]|/(h|hr|hour|day|mo|month|yr|year|user)\b| (per|each|a (day|month|year)|million|billion|USD)\b)"
    );
    let before = text[..digit.start - 1].trim_end_matches(' ');
    after.is_match(&text[digit.end..])
        || ["cost", "costs", "pay", "spend", "price is"].iter().any(|word| before.ends_with(word))
}

/// Fenced blocks and inline spans, in order.
fn code_ranges(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut fence, mut at) = (Vec::new(), None::<&str>, 0);
    for line in text.split_inclusive('\n') {
        let marks = pattern!(r"^(`{3,}|~{3,})").find(line.trim_start()).map(|marks| marks.as_str());
        if fence.or(marks).is_some() {
            ranges.push(at..at + line.len());
        } else {
            let spans = pattern!("`[^`]+`").find_iter(line);
            // After a `!` it is a command, whose positions Claude Code fills in.
            let spans = spans.filter(|span| !line[..span.start()].ends_with('!'));
            ranges.extend(spans.map(|span| at + span.start()..at + span.end()));
        }
        fence = match (fence, marks) {
            (Some(open), Some(marks)) if marks.starts_with(open) && line.trim() == marks => None,
            _ => fence.or(marks),
        };
        at += line.len();
    }
    ranges
}
