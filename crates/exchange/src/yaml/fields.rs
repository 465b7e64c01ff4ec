//! Taking known keys out of a map, so that the rest can be named.

use cuebook_core::{Phrase, Result, phrase};

use super::{Node, Pair, fault, on_line};

pub struct Fields {
    pub line: usize,
    pairs: Vec<Pair>,
    known: Vec<&'static str>,
}

impl Fields {
    pub fn of(node: Node) -> Result<Self> {
        Ok(Self { line: node.line, pairs: node.pairs()?, known: Vec::new() })
    }

    /// A key without a value counts as left out.
    pub fn take(&mut self, key: &'static str) -> Option<Node> {
        self.known.push(key);
        let index = self.pairs.iter().position(|pair| pair.key == key)?;
        Some(self.pairs.remove(index).value).filter(|value| !value.is_null())
    }

    pub fn get<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(key).map(read).transpose()
    }

    pub fn text(&mut self, key: &'static str) -> Result<String> {
        Ok(self.get(key, Node::text)?.unwrap_or_default())
    }

    pub fn each<T>(
        &mut self,
        key: &'static str,
        read: impl FnMut(Node) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.take(key).into_iter().flat_map(Node::list).map(read).collect()
    }

    pub fn flag(&mut self, key: &'static str) -> Result<bool> {
        let Some(node) = self.take(key) else { return Ok(false) };
        let line = node.line;
        match &*node.text()?.to_lowercase() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(fault(line, phrase!("“{key}” is true or false", key))),
        }
    }

    /// A note for each key that nothing took.
    pub fn unknown(self) -> impl Iterator<Item = Phrase> {
        let known = self.known.join(", ");
        self.pairs.into_iter().map(move |Pair { key, line, .. }| {
            on_line(line, phrase!("“{key}” is ignored. The keys here are {known}", key, known))
        })
    }
}
