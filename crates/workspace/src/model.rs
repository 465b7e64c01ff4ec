//! What the workspace records about items, beyond their content.

use cuebook_core::{
    item::{Body, Content, Item, Kind},
    validate::Finding,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type ItemId = uuid::Uuid;
pub type RevisionId = i64;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct WorkspaceInfo {
    pub name: String,
    pub title: String,
    pub instructions: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// Agents get every valid save.
    #[default]
    Live,
    /// Agents get a pinned revision until another is released.
    Held,
    Hidden,
}

/// Where an item is filed. Changing this makes no revision.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Filing {
    /// A `/`-separated path; empty for the top.
    pub folder: String,
    pub tags: Vec<String>,
}

/// What made a revision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Author {
    /// The window. A run of typing folds into one revision.
    Studio,
    /// `cuebook set`. Calls in a row fold into one revision.
    Script,
    Import,
    /// Something that the item uses was renamed.
    Rename,
    Restore,
    Copy,
}

/// What sort of thing an item is, as far as its icon tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    Prompt,
    Snippet,
    Skill,
    Text,
    Template,
    File,
    Image,
    LinkedFile,
    LinkedFolder,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ItemSummary {
    pub id: ItemId,
    pub kind: Kind,
    pub shape: Shape,
    pub name: String,
    pub title: String,
    pub filing: Filing,
    pub mode: Mode,
    pub draft: RevisionId,
    /// The last good revision, or the held one. Agents get it unless the item is hidden or trashed.
    pub served: Option<RevisionId>,
    pub refusal: Option<Finding>,
    pub trashed_at: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Revision {
    pub id: RevisionId,
    /// Counts from 1 within its item.
    pub number: u32,
    pub author: Author,
    /// Unix seconds.
    pub saved_at: i64,
    pub label: String,
    /// A revision that another writer saved while this one was being written.
    pub clash: Option<RevisionId>,
}

impl Shape {
    pub fn of(item: &Item) -> Self {
        match &item.body {
            Body::Prompt(_) => Shape::Prompt,
            Body::Snippet(_) => Shape::Snippet,
            Body::Skill(_) => Shape::Skill,
            Body::Resource(resource) => match &resource.content {
                Content::Text { .. } if resource.has_variables() => Shape::Template,
                Content::Text { .. } => Shape::Text,
                Content::File { file: Some(file) } if file.mime_type.starts_with("image/") => {
                    Shape::Image
                }
                Content::File { .. } => Shape::File,
                Content::LinkedFile { .. } => Shape::LinkedFile,
                Content::LinkedFolder { .. } => Shape::LinkedFolder,
            },
        }
    }
}
