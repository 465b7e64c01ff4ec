//! What an item is, whether it is valid, and what it renders to. Nothing here does I/O.

pub mod address;
pub mod agent;
pub mod arguments;
pub mod capture;
pub mod checks;
pub mod completion;
pub mod diff;
mod error;
mod hash;
pub mod item;
pub mod limits;
pub mod lint;
pub mod listing;
pub mod mime;
mod phrase;
mod progress;
pub mod references;
pub mod render;
pub mod skill;
pub mod summary;
pub mod table;
pub mod template;
pub mod text;
pub mod tokens;
pub mod validate;
pub mod words;

pub use error::{Context, Error, ErrorKind, Result};
pub use hash::content_hash;
pub use phrase::Phrase;
pub use progress::{Headway, Progress};

/// Argument or variable values by name, as clients send them.
pub type Values = std::collections::BTreeMap<String, String>;
