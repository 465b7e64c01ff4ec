//! What rendering yields. The server maps these to the protocol's types.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Serialize;
use ts_rs::TS;

use crate::{item::Role, listing::ListedResource, mime, template::Piece, text};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RenderedPrompt {
    pub description: String,
    pub messages: Vec<RenderedMessage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct RenderedMessage {
    pub role: Role,
    pub content: Rendered,
    /// The index of the authored message that this came from.
    pub source: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Rendered {
    /// `pieces` is empty unless tracing was asked for.
    Text {
        text: String,
        pieces: Vec<Piece>,
    },
    Image {
        mime_type: String,
        base64: String,
    },
    Audio {
        name: String,
        mime_type: String,
        base64: String,
    },
    Resource {
        contents: Contents,
    },
    Link {
        resource: Box<ListedResource>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    pub uri: String,
    pub mime_type: String,
    pub data: Data,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Data {
    Text { text: String, pieces: Vec<Piece> },
    Blob { base64: String },
}

impl Rendered {
    pub fn text(text: String) -> Self {
        Rendered::Text { text, pieces: Vec::new() }
    }
}

impl Data {
    pub(super) fn of_file(mime_type: &str, bytes: &[u8]) -> Self {
        if mime::is_text(mime_type, bytes) {
            Data::Text { text: text::decode(bytes), pieces: Vec::new() }
        } else {
            Data::Blob { base64: encode(bytes) }
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Data::Text { text, .. } => text.into_bytes(),
            Data::Blob { base64 } => STANDARD.decode(base64).expect("this crate encoded it"),
        }
    }
}

pub fn data_url(mime_type: &str, bytes: &[u8]) -> String {
    format!("data:{mime_type};base64,{}", encode(bytes))
}

pub(super) fn encode(bytes: &[u8]) -> String {
    STANDARD.encode(bytes)
}

/// An embedded resource, for a reader that takes only text.
pub fn inlined(uri: &str, text: &str) -> String {
    format!("<resource uri=\"{uri}\">\n{text}\n</resource>")
}
