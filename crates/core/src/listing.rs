//! An item as it appears in a client's lists. Lists change exactly when these values do.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Result,
    item::{Annotations, Body, Content, Icon, Item, Resource, label},
    render::Renderer,
    skill::{Bundle, ListedSkill},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedPrompt {
    pub name: String,
    pub title: String,
    pub description: String,
    pub icons: Vec<Icon>,
    pub arguments: Vec<ListedArgument>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedArgument {
    pub name: String,
    pub description: String,
    pub required: bool,
}

/// A resource, or a URI template if `uri` has variables.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedResource {
    pub uri: String,
    pub name: String,
    pub title: String,
    pub description: String,
    pub mime_type: String,
    pub size: Option<u64>,
    pub icons: Vec<Icon>,
    pub annotations: Annotations,
}

pub enum Listing {
    Prompt(ListedPrompt),
    /// `rows` are a template's known values. A linked folder's files are not known here.
    Resource {
        own: Box<ListedResource>,
        rows: Vec<ListedResource>,
    },
    /// `files` starts with SKILL.md.
    Skill {
        skill: ListedSkill,
        files: Vec<ListedResource>,
    },
    Unlisted,
}

impl Listing {
    pub fn of(item: &Item, saved_at: Timestamp) -> Result<Self> {
        Ok(match &item.body {
            Body::Prompt(prompt) => Listing::Prompt(ListedPrompt {
                name: item.name.clone(),
                title: item.title.clone(),
                description: item.description.clone(),
                icons: item.icons.clone(),
                arguments: (prompt.arguments.iter())
                    .map(|argument| ListedArgument {
                        name: argument.name.clone(),
                        description: argument.description.clone(),
                        required: argument.required,
                    })
                    .collect(),
            }),
            Body::Resource(resource) => {
                let own = ListedResource::of(item, resource, saved_at);
                let mut rows = Vec::new();
                if !resource.rows().is_empty() {
                    // A row's title and description include no snippets.
                    let renderer = Renderer::new(item.clone(), |_| Ok(String::new()))?;
                    for row in 0..resource.rows().len() {
                        rows.push(renderer.list_row(row, &own)?);
                    }
                }
                Listing::Resource { own: Box::new(own), rows }
            }
            Body::Skill(skill) => {
                let bundle = Bundle::new(item, skill);
                let files = bundle.paths().map(|path| bundle.resource(path)).collect();
                Listing::Skill { skill: bundle.listed()?, files }
            }
            Body::Snippet(_) => Listing::Unlisted,
        })
    }
}

impl ListedResource {
    pub fn of(item: &Item, resource: &Resource, saved_at: Timestamp) -> Self {
        let mut listed = Self {
            uri: resource.uri.clone(),
            name: item.name.clone(),
            title: item.title.clone(),
            description: item.description.clone(),
            mime_type: resource.known_mime_type().unwrap_or_default().to_owned(),
            size: None,
            icons: item.icons.clone(),
            annotations: resource.annotations.clone(),
        };
        match &resource.content {
            Content::File { file } => listed.size = file.as_ref().map(|file| file.size),
            // What a template renders to has no one size.
            Content::Text { text, template: false }
                if resource.list_stats && !resource.has_variables() =>
            {
                listed.size = Some(text.len() as u64);
            }
            _ => {}
        }
        if resource.list_stats && resource.content.link().is_none() {
            listed.modified_at(saved_at);
        }
        listed
    }

    pub fn label(&self) -> &str {
        label(&self.title, &self.name)
    }

    /// A link to the resource, for a client that has no links.
    pub fn as_text(&self) -> String {
        format!("[{}]({}) {}", self.label(), self.uri, self.description).trim_end().to_owned()
    }

    /// Sets `lastModified`, unless the author has.
    pub fn modified_at(&mut self, time: Timestamp) {
        if self.annotations.last_modified.is_empty() {
            self.annotations.last_modified = format!("{time:.0}");
        }
    }
}
