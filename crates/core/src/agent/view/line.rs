//! The text after a command: how an agent splits it into arguments, and how to write it.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use ts_rs::TS;

use crate::{Values, agent::Entry, item::Argument};

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[ts(rename = "LineSplit")]
pub struct Split {
    /// Every argument, in order, with its value; empty for none.
    pub values: Vec<(String, String)>,
    /// Words that fill no argument.
    pub surplus: Vec<String>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is fixed")
}

/// Quotes group wherever they stand in a word, if they are closed. A backslash stays, unless it
/// escapes a space.
static GROUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?s)"((?:\\.|[^"\\])*)"|'([^']*)'|\\( )"#));
static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?:{}|\S)+", GROUP.as_str())));
static FLAG_VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r#""((?:\\.|[^"\\])*)"|([^ ]+)"#));
static FLAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("--(?<name>[^=]+)=(?<value>{})", FLAG_VALUE.as_str())));
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\(.)"));
/// Here a quote always ends a word, and one that is not closed is lost.
static PIECE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""([^"]*)"|'([^']*)'|((?i)\[Image\s+[0-9]+\]|[^\s"']+)"#));

impl Split {
    pub fn of(entry: Entry, arguments: &[Argument], typed: &str) -> Self {
        let values = arguments.iter().map(|argument| (argument.name.clone(), String::new()));
        let mut split = Self { values: values.collect(), surplus: Vec::new() };
        let all = 0..arguments.len();
        match entry {
            Entry::Words => {
                let words =
                    WORD.find_iter(typed).map(|word| GROUP.replace_all(word.as_str(), "$1$2$3"));
                split.deal(all, words.map(String::from));
            }
            Entry::Placeholders => {
                let mut words = pieces(typed);
                let rest = words.split_off(words.len().min(all.end.saturating_sub(1))).join(" ");
                split.deal(all, words.into_iter().chain([rest]));
            }
            Entry::Single => split.deal(all, [typed.trim().to_owned()]),
            Entry::Pairs => {
                for word in typed.split_whitespace() {
                    let (name, value) = word.split_once('=').unwrap_or_default();
                    split.set(name, value.trim_matches('"').to_owned(), word);
                }
            }
            Entry::Flags => split.read_flags(arguments, typed),
            Entry::Unknown => {}
        }
        split.surplus.retain(|word| !word.is_empty());
        split
    }

    pub fn given(&self) -> Values {
        self.values.iter().filter(|(_, value)| !value.is_empty()).cloned().collect()
    }

    fn deal(
        &mut self,
        to: impl IntoIterator<Item = usize>,
        words: impl IntoIterator<Item = String>,
    ) {
        let mut words = words.into_iter();
        to.into_iter().zip(&mut words).for_each(|(index, word)| self.values[index].1 = word);
        self.surplus.extend(words);
    }

    fn set(&mut self, name: &str, value: String, word: &str) {
        match self.values.iter_mut().find(|(known, _)| known == name) {
            Some((_, slot)) => *slot = value,
            None => self.surplus.push(word.to_owned()),
        }
    }

    fn read_flags(&mut self, arguments: &[Argument], typed: &str) {
        let typed = Vec::from_iter(typed.split_whitespace()).join(" ");
        let unquoted =
            |value: &str| ESCAPE.replace_all(&FLAG_VALUE.replace(value, "$1$2"), "$1").into_owned();
        for flag in FLAG.captures_iter(&typed) {
            self.set(&flag["name"], unquoted(&flag["value"]), &flag[0]);
        }
        let rest = FLAG.replace_all(&typed, "");
        let words = Vec::from_iter(FLAG_VALUE.find_iter(&rest).map(|word| unquoted(word.as_str())));
        let is_unset =
            |&index: &usize| arguments[index].required && self.values[index].1.is_empty();
        let unset = Vec::from_iter((0..arguments.len()).filter(is_unset));
        let words = if unset.len() == 1 { vec![words.join(" ")] } else { words };
        self.deal(unset, words);
    }
}

/// The words that [`Entry::Placeholders`] sees.
pub fn pieces(typed: &str) -> Vec<String> {
    PIECE.captures_iter(typed).map(|piece| piece.extract::<1>().1[0].to_owned()).collect()
}

/// The nearest that a person can come to typing these values.
pub fn write(entry: Entry, arguments: &[Argument], values: &Values) -> String {
    let mut pairs =
        Vec::from_iter(arguments.iter().map(|argument| {
            (&*argument.name, values.get(&argument.name).map_or("", String::as_str))
        }));
    while pairs.pop_if(|(_, value)| value.is_empty()).is_some() {}
    let words = pairs.into_iter().filter_map(|(name, value)| match entry {
        Entry::Words | Entry::Placeholders => Some(quoted(value)),
        _ if value.is_empty() => None,
        Entry::Flags => {
            Some(format!("--{name}=\"{}\"", value.replace('\\', r"\\").replace('"', "\\\"")))
        }
        Entry::Pairs => Some(format!("{name}={value}")),
        Entry::Single | Entry::Unknown => Some(value.to_owned()),
    });
    Vec::from_iter(words).join(" ")
}

fn quoted(value: &str) -> String {
    if !value.is_empty() && !value.contains(|c: char| c.is_whitespace() || "\"'\\".contains(c)) {
        value.to_owned()
    } else if value.contains('"') || value.ends_with('\\') {
        format!("'{value}'")
    } else {
        format!("\"{value}\"")
    }
}
