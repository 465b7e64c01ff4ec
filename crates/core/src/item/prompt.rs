use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::StoredFile;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Prompt {
    pub arguments: Vec<Argument>,
    pub messages: Vec<Message>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Argument {
    pub name: String,
    pub description: String,
    #[serde(rename = "type")]
    pub value_type: ValueType,
    pub required: bool,
    /// Spelled as a client would send it; empty for none.
    pub default: String,
    /// The only values of a choice. For other types, values to suggest.
    pub choices: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ValueType {
    #[default]
    Text,
    LongText,
    Number,
    YesNo,
    Choice,
    List,
    /// The URI of a resource in the workspace.
    Resource,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Message {
    pub role: Role,
    pub block: Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    User,
    Assistant,
}

/// A file is `None` in a draft whose author has not picked one yet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Block {
    Text { text: String },
    Image { file: Option<StoredFile> },
    Audio { file: Option<StoredFile> },
    Resource { uri: String },
    Link { uri: String },
}

impl Message {
    pub fn text(role: Role, text: impl Into<String>) -> Self {
        Self { role, block: Block::Text { text: text.into() } }
    }
}

impl Role {
    pub fn as_str(self) -> &'static str {
        match self {
            Role::User => "user",
            Role::Assistant => "assistant",
        }
    }
}

impl Block {
    pub fn file(&self) -> Option<&StoredFile> {
        match self {
            Block::Image { file } | Block::Audio { file } => file.as_ref(),
            _ => None,
        }
    }

    pub fn template(&self) -> Option<&str> {
        match self {
            Block::Text { text } => Some(text),
            Block::Resource { uri } | Block::Link { uri } => Some(uri),
            Block::Image { .. } | Block::Audio { .. } => None,
        }
    }

    pub(super) fn template_mut(&mut self) -> Option<&mut String> {
        match self {
            Block::Text { text } => Some(text),
            Block::Resource { uri } | Block::Link { uri } => Some(uri),
            Block::Image { .. } | Block::Audio { .. } => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.file().is_none() && self.template().is_none_or(|source| source.trim().is_empty())
    }
}
