//! Tags as the visual editor shows them, and the source for those that it builds.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lexer::{Delimiter, Lexed, Token, lex, quote, string, tokenless};
use crate::text::Utf16Offsets;

/// `from` and `to` count UTF-16 units.
#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Tag {
    pub from: usize,
    pub to: usize,
    pub kind: TagKind,
    /// The same for all the tags of one block, such as an `if`, its `else` and its end.
    pub block: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum TagKind {
    /// A variable, or a dotted path into one.
    Value {
        name: String,
    },
    Expression {
        source: String,
    },
    If {
        condition: Condition,
    },
    ElseIf {
        condition: Condition,
    },
    Else,
    EndIf,
    Repeat {
        item: String,
        list: String,
    },
    EndRepeat,
    Snippet {
        name: String,
    },
    /// Opens text in which braces mean nothing.
    Literal,
    EndLiteral,
    /// A note that no agent gets.
    Comment {
        text: String,
    },
    /// A statement that has no form.
    Statement {
        source: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Condition {
    pub argument: String,
    pub test: Test,
    pub value: String,
    /// The value is a number, and so is written without quotes.
    pub numeric: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Test {
    Set,
    NotSet,
    Is,
    IsNot,
    Contains,
    Above,
    Below,
}

pub fn tags(source: &str) -> Vec<Tag> {
    let mut offsets = Utf16Offsets::new(source);
    let mut found: Vec<_> =
        lex(source).iter().map(|tag| (tag.range.clone(), classify(source, tag))).collect();
    for range in tokenless(source) {
        let inner = source[range.start + 2..range.end - 2].trim_matches(['-', '+']).trim();
        let kind = match inner {
            text if source[range.start..].starts_with("{#") => {
                TagKind::Comment { text: text.into() }
            }
            "raw" => TagKind::Literal,
            _ => TagKind::EndLiteral,
        };
        found.push((range, kind));
    }
    found.sort_by_key(|(range, _)| range.start);
    let mut open = Vec::new();
    let tags = found.into_iter().enumerate().map(|(own, (range, kind))| {
        let mut words = source[range.clone()].split(|c: char| !c.is_alphabetic());
        let keyword =
            words.find(|word| !word.is_empty()).filter(|_| source[range.start..].starts_with("{%"));
        let block = match keyword {
            Some("if" | "for" | "raw") => Some(*open.push_mut(own)),
            Some("elif" | "else") => open.last().copied(),
            Some("endif" | "endfor" | "endraw") => open.pop(),
            _ => None,
        };
        Tag {
            from: offsets.at(range.start),
            to: offsets.at(range.end),
            kind,
            block: block.unwrap_or(own),
        }
    });
    tags.collect()
}

impl TagKind {
    pub fn source(&self) -> String {
        let statement = |inner: &str| format!("{{% {inner} %}}");
        match self {
            TagKind::Value { name: inner } | TagKind::Expression { source: inner } => {
                format!("{{{{ {inner} }}}}")
            }
            TagKind::If { condition } => statement(&format!("if {}", condition.source())),
            TagKind::ElseIf { condition } => statement(&format!("elif {}", condition.source())),
            TagKind::Else => statement("else"),
            TagKind::EndIf => statement("endif"),
            TagKind::Repeat { item, list } => statement(&format!("for {item} in {list}")),
            TagKind::EndRepeat => statement("endfor"),
            TagKind::Snippet { name } => statement(&format!("include {}", quote(name))),
            TagKind::Literal => statement("raw"),
            TagKind::EndLiteral => statement("endraw"),
            TagKind::Comment { text } => format!("{{# {} #}}", text.replace("#}", "# }")),
            TagKind::Statement { source } => statement(source),
        }
    }
}

impl Condition {
    fn source(&self) -> String {
        let Self { argument, test, value, numeric } = self;
        let is_number = *numeric && value.parse::<serde_json::Number>().is_ok();
        let value = if is_number { value.clone() } else { quote(value) };
        match test {
            Test::Set => argument.clone(),
            Test::NotSet => format!("not {argument}"),
            Test::Is => format!("{argument} == {value}"),
            Test::IsNot => format!("{argument} != {value}"),
            Test::Contains => format!("{value} in {argument}"),
            Test::Above => format!("{argument} > {value}"),
            Test::Below => format!("{argument} < {value}"),
        }
    }

    fn read(tokens: &[Token]) -> Option<Self> {
        let operator = tokens.iter().enumerate().find_map(|(at, token)| match token {
            Token::Eq => Some((at, Test::Is)),
            Token::Ne => Some((at, Test::IsNot)),
            Token::Gt => Some((at, Test::Above)),
            Token::Lt => Some((at, Test::Below)),
            Token::Ident("in") => Some((at, Test::Contains)),
            _ => None,
        });
        let (argument, test, (value, numeric)) = match (operator, tokens) {
            (None, [Token::Ident("not"), rest @ ..]) => (rest, Test::NotSet, Default::default()),
            (None, _) => (tokens, Test::Set, Default::default()),
            (Some((at, Test::Contains)), _) => {
                (&tokens[at + 1..], Test::Contains, literal(&tokens[..at])?)
            }
            (Some((at, test)), _) => (&tokens[..at], test, literal(&tokens[at + 1..])?),
        };
        Some(Self { argument: path(argument)?, test, value, numeric })
    }
}

fn classify(source: &str, tag: &Lexed) -> TagKind {
    let inner = || match (tag.ranges.first(), tag.ranges.last()) {
        (Some(first), Some(last)) => source[first.start..last.end].to_owned(),
        _ => String::new(),
    };
    if tag.delimiter == Delimiter::Value {
        return path(&tag.tokens).map_or_else(
            || TagKind::Expression { source: inner() },
            |name| TagKind::Value { name },
        );
    }
    let rest = tag.tokens.get(1..).unwrap_or_default();
    let known = match (tag.keyword().unwrap_or_default(), rest) {
        ("if", _) => Condition::read(rest).map(|condition| TagKind::If { condition }),
        ("elif", _) => Condition::read(rest).map(|condition| TagKind::ElseIf { condition }),
        ("else", []) => Some(TagKind::Else),
        ("endif", []) => Some(TagKind::EndIf),
        ("endfor", []) => Some(TagKind::EndRepeat),
        ("for", [Token::Ident(item), Token::Ident("in"), list @ ..]) => {
            path(list).map(|list| TagKind::Repeat { item: (*item).to_owned(), list })
        }
        ("include", [name]) => string(name).map(|name| TagKind::Snippet { name: name.to_owned() }),
        _ => None,
    };
    known.unwrap_or_else(|| TagKind::Statement { source: inner() })
}

fn path(tokens: &[Token]) -> Option<String> {
    let names = tokens.split(|token| matches!(token, Token::Dot)).map(|part| match part {
        [Token::Ident(name)] => Some(*name),
        _ => None,
    });
    Some(names.collect::<Option<Vec<_>>>()?.join("."))
}

/// A string or number, and whether it is a number.
fn literal(tokens: &[Token]) -> Option<(String, bool)> {
    match tokens {
        [Token::Int(number)] => Some((number.to_string(), true)),
        [Token::Float(number)] => Some((number.to_string(), true)),
        [Token::Minus, rest @ ..] => {
            literal(rest).filter(|l| l.1).map(|l| (format!("-{}", l.0), true))
        }
        [token] => string(token).map(|text| (text.to_owned(), false)),
        _ => None,
    }
}
