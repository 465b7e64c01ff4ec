use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::StoredFile;
use crate::{content_hash, limits};

/// Its SKILL.md is made of the item's name and description, `header` and `text`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Skill {
    /// The header's other keys, as YAML.
    pub header: String,
    pub text: String,
    /// The files beside SKILL.md, by their `/`-separated path.
    pub files: BTreeMap<String, SkillFile>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum SkillFile {
    Text { text: String },
    Stored { file: StoredFile },
}

impl SkillFile {
    /// Text if it can be edited without changing a byte. Otherwise the caller stores the bytes.
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        match exact_text(bytes).filter(|text| text.len() <= limits::SKILL_TEXT_BYTES) {
            Some(text) => Self::Text { text: text.to_owned() },
            None => {
                Self::Stored { file: Self::describe(name, content_hash(bytes), bytes.len() as u64) }
            }
        }
    }

    /// Whether [`SkillFile::of`] makes the same of its bytes again.
    pub fn reads_back_as(&self, name: &str) -> bool {
        match self {
            Self::Text { text } => Self::of(name, text.as_bytes()) == *self,
            Self::Stored { file } => Self::describe(name, file.hash.clone(), file.size) == *file,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text { text } => Some(text),
            Self::Stored { .. } => None,
        }
    }

    pub fn stored(&self) -> Option<&StoredFile> {
        match self {
            Self::Text { .. } => None,
            Self::Stored { file } => Some(file),
        }
    }

    pub fn hash(&self) -> String {
        match self {
            Self::Text { text } => content_hash(text.as_bytes()),
            Self::Stored { file } => file.hash.clone(),
        }
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Text { text } => text.len() as u64,
            Self::Stored { file } => file.size,
        }
    }

    /// The type that it is served with follows its path, so none is recorded.
    fn describe(name: &str, hash: String, size: u64) -> StoredFile {
        StoredFile { hash, name: name.to_owned(), mime_type: String::new(), size }
    }
}

/// The text whose UTF-8 is exactly these bytes.
pub(crate) fn exact_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}
