//! A resource's address: a fixed URI, or an RFC 6570 template that is matched as well as expanded.
//!
//! The RFC defines only expansion. So that matching has one answer, values are plain strings (no
//! `*` or `:n` modifiers), and an empty value is the same as none.

mod parse;
mod pattern;
mod units;

use std::cmp::Reverse;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use self::pattern::Pattern;
pub use self::units::{canonical, readable};
use crate::{Result, Values, bail, limits};

const UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Debug, Clone)]
pub struct Address {
    /// Everything but the query: the fragment's parts follow the path's.
    parts: Vec<Part>,
    query: Vec<Parameter>,
    /// Where the query goes among `parts`.
    query_at: usize,
    pattern: Pattern,
}

#[derive(Debug, Clone)]
enum Part {
    Literal(String),
    Variable(Variable),
}

#[derive(Debug, Clone)]
struct Variable {
    name: String,
    /// Written before the value, as the `/` of `{/id}`. A variable that has one is optional.
    lead: String,
    /// May span several segments, as `{+path}` does.
    wide: bool,
}

#[derive(Debug, Clone)]
enum Parameter {
    Fixed { key: String, value: String },
    Variable { key: String, name: String, wide: bool },
}

impl Address {
    pub fn parse(source: &str) -> Result<Self> {
        limits::check_uri(source)?;
        if units::scheme(source).is_none() {
            bail!(Invalid, "An address starts with a scheme, as in docs://guide");
        }
        parse::parse(source)
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let in_query = self.query.iter().filter_map(|parameter| match parameter {
            Parameter::Variable { name, .. } => Some(&**name),
            Parameter::Fixed { .. } => None,
        });
        self.path_variables().map(|variable| &*variable.name).chain(in_query)
    }

    pub fn required_variables(&self) -> impl Iterator<Item = &str> {
        self.path_variables().filter(|variable| variable.lead.is_empty()).map(|v| &*v.name)
    }

    /// The canonical text that every matching URI starts with.
    pub fn prefix(&self) -> String {
        self.pattern.prefix()
    }

    /// Of two templates that match a URI, the one with the greater precedence answers.
    pub fn precedence(&self) -> impl Ord + use<> {
        let in_query: usize = self.fixed_parameters().map(|(k, v)| k.len() + v.len()).sum();
        let wide = self.path_variables().filter(|variable| variable.wide).count();
        (self.pattern.literal_len() + in_query, Reverse(wide))
    }

    /// Whether some URI matches both.
    pub fn overlaps(&self, other: &Self) -> bool {
        let contradict = self.fixed_parameters().any(|(key, value)| {
            other.fixed_parameters().any(|theirs| theirs.0 == key && theirs.1 != value)
        });
        !contradict && self.pattern.overlaps(&other.pattern)
    }

    pub fn is_ambiguous_with(&self, other: &Self) -> bool {
        self.precedence() == other.precedence() && self.overlaps(other)
    }

    /// The decoded values of the variables, if `uri` is one of this address's.
    pub fn matches(&self, uri: &str) -> Option<Values> {
        if uri.len() > limits::URI_BYTES {
            return None;
        }
        let (rest, query) = if self.query.is_empty() { (uri.into(), "") } else { cut_query(uri) };
        let captured = self.pattern.captures(&units::of_uri(&rest))?;
        let mut values: Values = (self.path_variables().zip(captured))
            .filter(|(_, value)| !value.is_empty())
            .map(|(variable, value)| (variable.name.clone(), value))
            .collect();

        let given = |key: &str| {
            let mut pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
            pairs.find(|pair| units::of(pair.0) == units::of(key)).map(|pair| units::of(pair.1))
        };
        for parameter in &self.query {
            match parameter {
                Parameter::Fixed { key, value } if given(key)? != units::of(value) => return None,
                Parameter::Fixed { .. } => {}
                Parameter::Variable { key, name, .. } => {
                    if let Some(value) = given(key).filter(|value| !value.is_empty()) {
                        values.insert(name.clone(), units::decode(&value)?);
                    }
                }
            }
        }
        Some(values)
    }

    /// The URI for these values. Literal text stays as its author wrote it.
    pub fn expand(&self, values: &Values) -> String {
        let value = |name: &str| values.get(name).filter(|value| !value.is_empty());
        let expand = |part: &Part| match part {
            Part::Literal(text) => text.clone(),
            Part::Variable(Variable { name, lead, wide }) => match value(name) {
                Some(value) if *wide => format!("{lead}{}", encode_wide(value)),
                Some(value) => format!("{lead}{}", encode(value)),
                None => String::new(),
            },
        };
        let pairs = self.query.iter().filter_map(|parameter| match parameter {
            Parameter::Fixed { key, value } => Some(format!("{key}={value}")),
            Parameter::Variable { key, name, wide: true } => {
                Some(format!("{key}={}", encode_wide(value(name)?).replace('&', "%26")))
            }
            Parameter::Variable { key, name, .. } => {
                Some(format!("{key}={}", encode(value(name)?)))
            }
        });
        let query =
            pairs.enumerate().map(|(i, pair)| if i == 0 { "?" } else { "&" }.to_owned() + &pair);
        let (path, fragment) = self.parts.split_at(self.query_at);
        path.iter().map(expand).chain(query).chain(fragment.iter().map(expand)).collect()
    }

    /// The address as a message would embed it, with a `{{ }}` tag for each required variable.
    pub fn as_jinja(&self) -> String {
        let stand_in = |name: &str| format!("~{}~", encode(name));
        let values = self.required_variables().map(|name| (name.to_owned(), format!("~{name}~")));
        let tag =
            |uri: String, name: &str| uri.replace(&stand_in(name), &format!("{{{{ {name} }}}}"));
        self.required_variables().fold(self.expand(&values.collect()), tag)
    }

    fn path_variables(&self) -> impl Iterator<Item = &Variable> {
        self.parts.iter().filter_map(|part| match part {
            Part::Variable(variable) => Some(variable),
            Part::Literal(_) => None,
        })
    }

    fn fixed_parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.query.iter().filter_map(|parameter| match parameter {
            Parameter::Fixed { key, value } => Some((&**key, &**value)),
            Parameter::Variable { .. } => None,
        })
    }
}

pub fn encode(value: &str) -> impl std::fmt::Display {
    utf8_percent_encode(value, UNRESERVED)
}

/// The RFC lets `%`, `?` and `#` through as well, but a file named `50%25?` must match back.
fn encode_wide(value: &str) -> String {
    let passes = |c: char| ":/@!$&'()*+,;=".contains(c);
    let encoded = |c: char| if passes(c) { c.into() } else { encode(&c.to_string()).to_string() };
    value.chars().map(encoded).collect()
}

/// The URI without its query, and the query.
fn cut_query(uri: &str) -> (String, &str) {
    let (before_fragment, fragment) = uri.split_at(uri.find('#').unwrap_or(uri.len()));
    let (path, query) = before_fragment.split_once('?').unwrap_or((before_fragment, ""));
    (format!("{path}{fragment}"), query)
}
