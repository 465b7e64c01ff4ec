//! What was copied from a running MCP server, on its way into a workspace.

use crate::{Phrase, Result, item::Item};

pub struct Capture {
    /// The server's own name.
    pub name: String,
    /// The URL or command that it was reached by.
    pub address: String,
    /// By prompt name or URI.
    pub items: Vec<(String, Result<Captured>)>,
    /// What the server offers that has no content to copy, and why.
    pub skipped: Vec<(String, Phrase)>,
}

pub struct Captured {
    pub item: Item,
    /// The bytes of its stored files.
    pub files: Vec<Vec<u8>>,
    pub notes: Vec<Phrase>,
}
