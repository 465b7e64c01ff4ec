use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Field, Role, StoredFile};
use crate::{Values, address::Address, mime, summary::Summary};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Resource {
    /// A fixed URI or an RFC 6570 template.
    pub uri: String,
    /// Empty when the content decides.
    pub mime_type: String,
    pub content: Content,
    /// URIs, as Jinja templates, of other resources whose contents follow in the same read.
    pub also: Vec<String>,
    pub known: KnownValues,
    pub annotations: Annotations,
    /// List the size and time of change. Opt-in, because every edit then changes the list.
    pub list_stats: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Content {
    /// `template` matters only at a fixed URI; behind a URI template, text always is one.
    Text {
        text: String,
        template: bool,
    },
    File {
        file: Option<StoredFile>,
    },
    /// `path` is absolute.
    LinkedFile {
        path: String,
    },
    /// `overrides` is keyed by a file's `/`-separated path inside the folder.
    LinkedFolder {
        path: String,
        overrides: BTreeMap<String, Summary>,
    },
}

/// The table behind a URI template. Each row is listed as a resource.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct KnownValues {
    pub columns: Vec<String>,
    /// Cells in the order of `columns`; null where a row has none.
    #[ts(type = "unknown[][]")]
    pub rows: Vec<Vec<Value>>,
    /// Jinja templates for a row's title and description.
    pub title: String,
    pub description: String,
    /// Render values that are in no row, instead of answering "not found".
    pub render_others: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Annotations {
    pub audience: Vec<Role>,
    pub priority: Option<f32>,
    /// An ISO 8601 instant; empty for none.
    pub last_modified: String,
}

impl Default for Content {
    fn default() -> Self {
        Content::Text { text: String::new(), template: false }
    }
}

impl Content {
    pub fn link(&self) -> Option<&str> {
        match self {
            Content::LinkedFile { path } | Content::LinkedFolder { path, .. } => Some(path),
            _ => None,
        }
    }
}

impl Resource {
    pub fn has_variables(&self) -> bool {
        self.uri.contains('{')
    }

    /// The rows that are in force. A table left behind by a change of URI or content is not.
    pub fn rows(&self) -> &[Vec<Value>] {
        let applies = self.has_variables() && !matches!(self.content, Content::LinkedFolder { .. });
        if applies { &self.known.rows } else { &[] }
    }

    /// The MIME type, where it is known without reading a linked file.
    pub fn known_mime_type(&self) -> Option<&str> {
        match &self.content {
            _ if !self.mime_type.is_empty() => Some(&self.mime_type),
            Content::Text { .. } => Some("text/plain"),
            Content::File { file } => file.as_ref().map(|file| &*file.mime_type),
            Content::LinkedFile { path } => mime::from_name(path),
            Content::LinkedFolder { .. } => None,
        }
    }

    pub(super) fn templates(&self) -> Vec<(Field, &str)> {
        let mut templates = Vec::new();
        if let Content::Text { text, template } = &self.content
            && (*template || self.has_variables())
        {
            templates.push((Field::Content, &**text));
        }
        if !self.rows().is_empty() {
            templates.push((Field::RowTitle, &self.known.title));
            templates.push((Field::RowDescription, &self.known.description));
        }
        let also = self.also.iter().enumerate();
        templates.extend(also.map(|(index, uri)| (Field::Also { index }, &**uri)));
        templates
    }

    pub(super) fn template_mut(&mut self, field: Field) -> Option<&mut String> {
        match (field, &mut self.content) {
            (Field::Content, Content::Text { text, .. }) => Some(text),
            (Field::RowTitle, _) => Some(&mut self.known.title),
            (Field::RowDescription, _) => Some(&mut self.known.description),
            (Field::Also { index }, _) => self.also.get_mut(index),
            _ => None,
        }
    }
}

impl KnownValues {
    /// The values that a row gives to the address's variables. Empty cells give none.
    pub fn values_of(&self, row: &[Value], address: &Address) -> Values {
        (self.columns.iter().zip(row))
            .filter(|(column, _)| address.variables().any(|variable| variable == *column))
            .map(|(column, cell)| (column.clone(), cell_text(cell)))
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }
}

pub fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
