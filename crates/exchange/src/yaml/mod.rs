//! YAML as a tree that keeps each scalar's spelling and line, which serde's data model loses.

mod fields;
mod parse;
mod write;

use cuebook_core::{Error, ErrorKind, Phrase, Result, phrase};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::{fields::Fields, parse::parse, write::Map};

#[derive(Clone)]
pub struct Node {
    pub line: usize,
    pub shape: Shape,
}

#[derive(Clone)]
pub enum Shape {
    /// `plain` is without quotes, so that it may stand for something other than text.
    Scalar {
        text: String,
        plain: bool,
    },
    List(Vec<Node>),
    Map(Vec<Pair>),
}

#[derive(Clone)]
pub struct Pair {
    pub key: String,
    pub line: usize,
    pub value: Node,
}

pub fn on_line(line: usize, phrase: Phrase) -> Phrase {
    phrase!("Line {line}", line).because(phrase)
}

pub fn fault(line: usize, phrase: Phrase) -> Error {
    Error { kind: ErrorKind::Invalid, phrase: on_line(line, phrase) }
}

impl Node {
    pub fn quoted(line: usize, text: String) -> Self {
        Self { line, shape: Shape::Scalar { text, plain: false } }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.shape, Shape::Scalar { text, plain: true } if ["", "~", "null"].contains(&&**text))
    }

    pub fn text(self) -> Result<String> {
        match self.shape {
            Shape::Scalar { text, .. } => Ok(text),
            _ => Err(fault(
                self.line,
                phrase!("Text is expected here. Put quotes around text that starts with a bracket"),
            )),
        }
    }

    /// A value by itself is a list of one.
    pub fn list(self) -> Vec<Node> {
        match self.shape {
            Shape::List(nodes) => nodes,
            _ => vec![self],
        }
    }

    pub fn pairs(self) -> Result<Vec<Pair>> {
        match self.shape {
            _ if self.is_null() => Ok(Vec::new()),
            Shape::Map(pairs) => Ok(pairs),
            _ => Err(fault(self.line, phrase!("Lines of the form `key: value` are expected here"))),
        }
    }

    /// A variant of an enum, by its serde name.
    pub fn word<T: DeserializeOwned>(self) -> Result<T> {
        let line = self.line;
        serde_json::from_value(self.text()?.into())
            .map_err(|error| fault(line, Phrase::verbatim(error)))
    }

    pub fn parsed<T: std::str::FromStr>(self, expected: Phrase) -> Result<T> {
        let line = self.line;
        self.text()?.parse().map_err(|_| fault(line, expected))
    }

    /// Typed only where the value would be spelled the same again: `1.10` and `007` stay text.
    pub fn into_json(self) -> Value {
        match self.shape {
            _ if self.is_null() => Value::Null,
            Shape::Scalar { text, plain } => match serde_json::from_str(&text) {
                Ok(Value::Bool(flag)) if plain => flag.into(),
                Ok(Value::Number(number)) if plain && number.to_string() == text => number.into(),
                _ => text.into(),
            },
            Shape::List(nodes) => nodes.into_iter().map(Node::into_json).collect(),
            Shape::Map(pairs) => pairs.into_iter().map(|p| (p.key, p.value.into_json())).collect(),
        }
    }
}
