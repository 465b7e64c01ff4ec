//! An entry to its file's text.

use std::path::Path;

use cuebook_core::{item::*, mime, text::quote};
use cuebook_workspace::{Mode, WorkspaceInfo};
use serde_json::{Value, json};

use super::{
    body::{write_text, write_value},
    file_name, folder_of,
    read::implied_type,
    stem,
};
use crate::{
    entry::{Entry, Released},
    yaml::Map,
};

pub struct Writer<'a> {
    pub root: &'a Path,
    /// Where the entry goes, from the root.
    pub path: &'a str,
    /// Says where a stored file goes, from the root.
    pub place_file: &'a mut dyn FnMut(&StoredFile) -> String,
}

pub fn info_text(info: &WorkspaceInfo) -> String {
    let mut map = Map::default();
    map.put("name", &info.name).put("title", &info.title).put("instructions", &info.instructions);
    map.to_yaml()
}

impl Writer<'_> {
    pub fn entry(&mut self, entry: &Entry) -> String {
        let Entry { id, item, filing, mode, checks, released, pins, imported } = entry;
        let mut map = Map::default();
        // Above the id, so that git does not see a change to it as touching an edit.
        map.put("imported", imported).put("id", id);
        // A skill's place is its folder, and its SKILL.md states its name and description.
        let place = match item.kind() {
            Kind::Skill => {
                put_icons(map.put("title", &item.title), item);
                self.path.rsplit_once('/').unwrap_or_default().0
            }
            _ => {
                describe(&mut map, item, stem(self.path));
                self.path
            }
        };
        map.put("folder", Some(&filing.folder).filter(|folder| *folder != folder_of(place)));
        map.put("tags", &filing.tags).put("mode", Some(mode).filter(|mode| **mode != Mode::Live));
        let body =
            if item.skill().is_none() { self.content(&mut map, item) } else { String::new() };
        super::checks::write(&mut map, checks);
        match released {
            Released::Draft => &mut map,
            Released::Nothing => map.put("released", "none"),
            Released::Earlier(earlier) => {
                map.put_always("released", self.nested(Map::default(), earlier, &item.name))
            }
        };
        let pins = pins.iter().map(|(id, item)| {
            let mut map = Map::default();
            map.put("id", id).put("kind", item.kind());
            self.nested(map, item, "")
        });
        map.put("pinned", pins.collect::<Vec<_>>());
        match &item.body {
            Body::Resource(_) => map.to_yaml(),
            Body::Skill(skill) => self.skill_document(map, item, skill),
            _ => format!("---\n{}---\n{body}", map.to_yaml()),
        }
    }

    /// From the entry's file to a path that is given from the root.
    pub fn relative(&self, path: &str) -> String {
        "../".repeat(self.path.matches('/').count()) + path
    }

    pub fn stored_file(&mut self, file: Option<&StoredFile>) -> Value {
        let Some(file) = file else { return "".into() };
        let placed = (self.place_file)(file);
        let path = self.relative(&placed);
        let is_told =
            file_name(&path) == file.name && mime::from_name(&file.name) == Some(&file.mime_type);
        let stated = || json!({ "path": path, "name": file.name, "mimeType": file.mime_type });
        if is_told { json!(path) } else { stated() }
    }

    fn nested(&mut self, mut map: Map, item: &Item, implied_name: &str) -> Map {
        describe(&mut map, item, implied_name);
        let body = self.content(&mut map, item);
        map.put("body", body);
        map
    }

    /// Adds the keys of the item's kind, and returns the text below the header.
    fn content(&mut self, map: &mut Map, item: &Item) -> String {
        match &item.body {
            Body::Snippet(snippet) => write_text(&snippet.text),
            Body::Resource(resource) => {
                self.resource(map, resource);
                String::new()
            }
            Body::Skill(skill) => {
                self.skill(map, skill);
                String::new()
            }
            Body::Prompt(prompt) => {
                map.put("arguments", prompt.arguments.iter().map(argument).collect::<Vec<_>>());
                let messages = prompt.messages.iter().enumerate();
                let parts = messages.map(|(index, message)| self.message(message, index == 0));
                parts.collect::<Vec<_>>().join("\n")
            }
        }
    }

    fn message(&mut self, message: &Message, is_first: bool) -> String {
        let role = message.role.as_str();
        let (name, value) = match &message.block {
            Block::Text { text } if is_first && message.role == Role::User && !text.is_empty() => {
                return write_text(text);
            }
            Block::Text { text } => return format!("<!-- {role} -->\n{}", write_text(text)),
            Block::Image { file } => ("image", self.stored_file(file.as_ref())),
            Block::Audio { file } => ("audio", self.stored_file(file.as_ref())),
            Block::Resource { uri } => ("resource", json!(uri)),
            Block::Link { uri } => ("link", json!(uri)),
        };
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let value = match &value {
            Value::Object(map) => {
                let pairs =
                    map.iter().map(|(key, value)| format!("{key}: {}", quote(&text(value))));
                format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
            }
            value => write_value(&text(value)),
        };
        format!("<!-- {role} {name}: {value} -->\n")
    }
}

fn describe(map: &mut Map, item: &Item, implied_name: &str) {
    if item.name != implied_name {
        map.put_always("name", &item.name);
    }
    put_icons(map.put("title", &item.title).put("description", &item.description), item);
}

fn put_icons(map: &mut Map, item: &Item) {
    let icons = item.icons.iter().map(|icon| {
        let mut map = Map::default();
        map.put("src", &icon.src).put("mimeType", &icon.mime_type).put("sizes", &icon.sizes);
        map
    });
    map.put("icons", icons.collect::<Vec<_>>());
}

fn argument(argument: &Argument) -> Map {
    let Argument { name, description, value_type, required, default, choices } = argument;
    let mut map = Map::default();
    map.put("name", name).put("description", description);
    map.put("type", Some(value_type).filter(|stated| **stated != implied_type(choices)));
    map.put("required", required).put("default", default).put("choices", choices);
    map
}
