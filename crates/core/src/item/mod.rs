//! Items as their authors write them. A revision stores an [`Item`] as JSON, so these types are
//! part of the file format: a field may be added with a default, but not renamed.

mod prompt;
mod resource;
mod skill;

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::{prompt::*, resource::*, skill::*};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Item {
    pub name: String,
    pub title: String,
    pub description: String,
    pub icons: Vec<Icon>,
    pub body: Body,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(clippy::large_enum_variant, reason = "an item's text dwarfs the enum")]
pub enum Body {
    Prompt(Prompt),
    Resource(Resource),
    Snippet(Snippet),
    Skill(Skill),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Prompt,
    Resource,
    Snippet,
    Skill,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Snippet {
    pub text: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Icon {
    /// An `https:` or `data:` URI.
    pub src: String,
    pub mime_type: String,
    pub sizes: Vec<String>,
}

/// An uploaded file. The workspace holds its bytes under the hash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StoredFile {
    pub hash: String,
    pub name: String,
    pub mime_type: String,
    pub size: u64,
}

/// What people see a thing as: its title, or else its name.
pub fn label<'a>(title: &'a str, name: &'a str) -> &'a str {
    if title.is_empty() { name } else { title }
}

impl Item {
    pub fn label(&self) -> &str {
        label(&self.title, &self.name)
    }

    pub fn new(name: impl Into<String>, body: Body) -> Self {
        Self {
            name: name.into(),
            title: String::new(),
            description: String::new(),
            icons: Vec::new(),
            body,
        }
    }

    /// What a new item starts as.
    pub fn blank(kind: Kind) -> Self {
        let messages = vec![Message::text(Role::User, "")];
        Self::new(
            "",
            match kind {
                Kind::Prompt => Body::Prompt(Prompt { arguments: Vec::new(), messages }),
                Kind::Resource => Body::Resource(Resource::default()),
                Kind::Snippet => Body::Snippet(Snippet::default()),
                Kind::Skill => Body::Skill(Skill::default()),
            },
        )
    }

    pub fn kind(&self) -> Kind {
        match self.body {
            Body::Prompt(_) => Kind::Prompt,
            Body::Resource(_) => Kind::Resource,
            Body::Snippet(_) => Kind::Snippet,
            Body::Skill(_) => Kind::Skill,
        }
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        match &self.body {
            Body::Prompt(prompt) => Some(prompt),
            _ => None,
        }
    }

    pub fn resource(&self) -> Option<&Resource> {
        match &self.body {
            Body::Resource(resource) => Some(resource),
            _ => None,
        }
    }

    pub fn skill(&self) -> Option<&Skill> {
        match &self.body {
            Body::Skill(skill) => Some(skill),
            _ => None,
        }
    }

    pub fn files(&self) -> Vec<&StoredFile> {
        match &self.body {
            Body::Prompt(prompt) => prompt.messages.iter().filter_map(|m| m.block.file()).collect(),
            Body::Resource(Resource { content: Content::File { file }, .. }) => {
                file.iter().collect()
            }
            Body::Skill(skill) => skill.files.values().filter_map(SkillFile::stored).collect(),
            _ => Vec::new(),
        }
    }

    /// Everything typed as content, template or not.
    pub fn texts(&self) -> Vec<&str> {
        match &self.body {
            Body::Resource(Resource { content: Content::Text { text, .. }, .. }) => vec![text],
            Body::Resource(_) => Vec::new(),
            Body::Skill(Skill { header, text, files }) => [&**text, header]
                .into_iter()
                .chain(files.values().filter_map(SkillFile::text))
                .collect(),
            _ => self.templates().into_iter().map(|(_, source)| source).collect(),
        }
    }

    /// Every field that is a Jinja template.
    pub fn templates(&self) -> Vec<(Field, &str)> {
        match &self.body {
            Body::Prompt(prompt) => (prompt.messages.iter().enumerate())
                .filter_map(|(index, m)| Some((Field::Message { index }, m.block.template()?)))
                .collect(),
            Body::Resource(resource) => resource.templates(),
            Body::Snippet(snippet) => vec![(Field::Content, &snippet.text)],
            Body::Skill(_) => Vec::new(),
        }
    }

    /// Rewrites the fields of [`Item::templates`]; `None` leaves one as it is.
    pub fn edit_templates(&mut self, mut edit: impl FnMut(Field, &str) -> Option<String>) {
        let edits: Vec<_> = (self.templates().into_iter())
            .filter_map(|(field, source)| Some((field, edit(field, source)?)))
            .collect();
        for (field, edited) in edits {
            let source = match (&mut self.body, field) {
                (Body::Prompt(prompt), Field::Message { index }) => {
                    prompt.messages[index].block.template_mut()
                }
                (Body::Resource(resource), _) => resource.template_mut(field),
                (Body::Snippet(snippet), _) => Some(&mut snippet.text),
                _ => None,
            };
            if let Some(source) = source {
                *source = edited;
            }
        }
    }

    /// Whether a template field renders to a URI rather than to text.
    pub fn is_uri(&self, field: Field) -> bool {
        match (&self.body, field) {
            (Body::Prompt(prompt), Field::Message { index }) => {
                matches!(prompt.messages[index].block, Block::Resource { .. } | Block::Link { .. })
            }
            _ => matches!(field, Field::Also { .. }),
        }
    }
}

/// `Code review!` becomes `code-review`.
pub fn name_from_title(title: &str) -> String {
    let words =
        title.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(64).collect()
}

/// A place in an item, for pointing at a fault or naming a template.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "name", rename_all = "camelCase")]
pub enum Field {
    Name,
    Description,
    Details,
    Checks,
    Argument {
        index: usize,
    },
    Message {
        index: usize,
    },
    Uri,
    MimeType,
    Content,
    Also {
        index: usize,
    },
    Rows,
    RowTitle,
    RowDescription,
    /// A skill's other header keys.
    Header,
    Files,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Prompt, Kind::Resource, Kind::Snippet, Kind::Skill];

    pub fn as_str(self) -> &'static str {
        match self {
            Kind::Prompt => "prompt",
            Kind::Resource => "resource",
            Kind::Snippet => "snippet",
            Kind::Skill => "skill",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
