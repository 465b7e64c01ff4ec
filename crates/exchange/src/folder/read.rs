//! One file's text to an entry.

use std::path::{Path, PathBuf};

use cuebook_core::{Phrase, Result, content_hash, item::*, mime, phrase, text::split_front_matter};
use cuebook_workspace::{Filing, ItemId, links::read_file};

use super::{
    body::{Line, classify, read_text},
    bounds::Bounds,
    checks, file_name, folder_of, stem,
};
use crate::{
    entry::{Entry, Released},
    yaml::{self, Fields, Node, Shape, fault, on_line},
};

pub struct Reader<'a> {
    pub bounds: Bounds<'a>,
    /// What the file's paths are relative to.
    pub directory: &'a Path,
    pub found: Found,
}

/// What reading a file turns up besides its entry.
#[derive(Default)]
pub struct Found {
    pub files: Vec<PathBuf>,
    pub links: Vec<PathBuf>,
    pub notes: Vec<Phrase>,
    /// It has comments or unknown keys.
    pub has_extras: bool,
}

impl Reader<'_> {
    pub fn entry(&mut self, kind: Kind, path: &str, text: &str) -> Result<Entry> {
        let (header, body) = match kind {
            Kind::Resource => (Some(text), ""),
            _ => split_front_matter(text),
        };
        if header.is_none() && text.lines().next().is_some_and(|line| line.trim_end() == "---") {
            self.note(1, phrase!("No second `---` ends the header, so it is read as text"));
        }
        let document =
            yaml::parse(header.unwrap_or_default(), usize::from(kind != Kind::Resource))?;
        self.found.has_extras = document.has_comments;
        let body_line = text[..text.len() - body.len()].matches('\n').count() + 1;

        let implied = (stem(path), folder_of(path));
        self.keys(kind, Fields::of(document.root)?, implied, (body, body_line))
    }

    /// `name` and `folder` are what the file's place implies.
    pub fn keys(
        &mut self,
        kind: Kind,
        mut fields: Fields,
        (name, folder): (&str, &str),
        (body, body_line): (&str, usize),
    ) -> Result<Entry> {
        let id = fields.get("id", read_id)?;
        let item = self.item(kind, &mut fields, name, body, body_line)?;
        let folder = fields.get("folder", Node::text)?.unwrap_or_else(|| folder.into());
        let filing = Filing { folder, tags: fields.each("tags", Node::text)? };
        let mode = fields.get("mode", Node::word)?.unwrap_or_default();
        let released = match fields.take("released") {
            None => Released::Draft,
            Some(Node { shape: Shape::Scalar { text, .. }, .. }) if text == "none" => {
                Released::Nothing
            }
            Some(node) => Released::Earlier(Box::new(
                self.map(node, |this, fields| this.nested(kind, fields, &item.name))?,
            )),
        };
        let pins = fields.each("pinned", |node| self.map(node, Self::pin))?;
        let checks = checks::read(kind, &mut fields)?;
        self.found.notes.extend(checks::unknown_rules(&checks));
        let imported = fields.text("imported")?;
        self.note_unknown(fields);
        Ok(Entry { id, item, filing, mode, checks, released, pins, imported })
    }

    /// Reads a map, and notes the keys that `read` leaves.
    pub fn map<T>(
        &mut self,
        node: Node,
        read: impl FnOnce(&mut Self, &mut Fields) -> Result<T>,
    ) -> Result<T> {
        let mut fields = Fields::of(node)?;
        let value = read(self, &mut fields)?;
        self.note_unknown(fields);
        Ok(value)
    }

    /// A path, or a map with the `path` and the `name` or `mimeType` that it does not tell.
    pub fn stored_file(&mut self, node: Node) -> Result<Option<StoredFile>> {
        let line = node.line;
        let (path, name, mime_type) = match node.shape {
            Shape::Map(_) => self.map(node, |_, fields| {
                let name = fields.get("name", Node::text)?;
                Ok((fields.text("path")?, name, fields.get("mimeType", Node::text)?))
            })?,
            _ => (node.text()?, None, None),
        };
        if path.is_empty() {
            return Ok(None);
        }
        let located = |error: cuebook_core::Error| fault(line, error.phrase);
        let source = self.bounds.admit(&self.directory.join(&path)).map_err(located)?;
        let bytes = read_file(&source).map_err(located)?;
        self.found.files.push(source);
        let name = name.unwrap_or_else(|| file_name(&path).to_owned());
        let mime_type = mime_type.unwrap_or_else(|| mime::of_file(&name, &bytes).to_owned());
        Ok(Some(StoredFile {
            hash: content_hash(&bytes),
            name,
            mime_type,
            size: bytes.len() as u64,
        }))
    }

    fn note(&mut self, line: usize, phrase: Phrase) {
        self.found.notes.push(on_line(line, phrase));
    }

    fn note_unknown(&mut self, fields: Fields) {
        for note in fields.unknown() {
            self.found.has_extras = true;
            self.found.notes.push(note);
        }
    }

    fn pin(&mut self, fields: &mut Fields) -> Result<(ItemId, Item)> {
        let Some((id, kind)) = fields.get("id", read_id)?.zip(fields.get("kind", Node::word)?)
        else {
            return Err(fault(fields.line, phrase!("A pinned item needs its `id` and `kind`")));
        };
        Ok((id, self.nested(kind, fields, "")?))
    }

    fn nested(&mut self, kind: Kind, fields: &mut Fields, name: &str) -> Result<Item> {
        let body =
            if matches!(kind, Kind::Resource | Kind::Skill) { None } else { fields.take("body") };
        let line = body.as_ref().map_or(fields.line, |body| body.line);
        let body = body.map(Node::text).transpose()?.unwrap_or_default();
        self.item(kind, fields, name, &body, line)
    }

    fn item(
        &mut self,
        kind: Kind,
        fields: &mut Fields,
        name: &str,
        body: &str,
        body_line: usize,
    ) -> Result<Item> {
        let lines: Vec<&str> = body.lines().collect();
        Ok(Item {
            name: fields.get("name", Node::text)?.unwrap_or_else(|| name.to_owned()),
            title: fields.text("title")?,
            description: fields.text("description")?,
            icons: fields.each("icons", |node| self.map(node, |_, fields| icon(fields)))?,
            body: match kind {
                Kind::Prompt => Body::Prompt(Prompt {
                    arguments: fields.each("arguments", |node| match node.shape {
                        Shape::Map(_) => self.map(node, |_, fields| argument(fields)),
                        _ => Ok(Argument { name: node.text()?, ..Argument::default() }),
                    })?,
                    messages: self.messages(&lines, body_line)?,
                }),
                Kind::Resource => Body::Resource(self.resource(fields)?),
                Kind::Skill => Body::Skill(self.skill(fields)?),
                Kind::Snippet => {
                    Body::Snippet(Snippet { text: read_text(&lines).unwrap_or_default() })
                }
            },
        })
    }

    fn messages(&mut self, lines: &[&str], first_line: usize) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        // Only a text marker makes a message of no text.
        let (mut role, mut start, mut marked) = (Role::User, 0, false);
        let text = |role, lines: &[&str], marked: bool| {
            read_text(lines).or(marked.then(String::new)).map(|text| Message::text(role, text))
        };
        for (index, line) in lines.iter().enumerate() {
            match classify(line) {
                Line::Marker(next, block) => {
                    messages.extend(text(role, &lines[start..index], marked));
                    (role, start, marked) = (next, index + 1, block.is_none());
                    if let Some((name, value)) = block {
                        let block = self.block(name, value, first_line + index)?;
                        messages.push(Message { role, block });
                    }
                }
                Line::Doubtful => self.note(
                    first_line + index,
                    phrase!("{line} is not a message marker, so it is kept as text", line),
                ),
                Line::Text | Line::Exact(_) => {}
            }
        }
        messages.extend(text(role, &lines[start..], marked));
        Ok(messages)
    }

    fn block(&mut self, name: &str, value: &str, line: usize) -> Result<Block> {
        let is_file = matches!(name, "image" | "audio");
        let node = if value.starts_with('"') || is_file && value.starts_with('{') {
            yaml::parse(value, line - 1)?.root
        } else {
            Node::quoted(line, value.to_owned())
        };
        Ok(match name {
            "image" => Block::Image { file: self.stored_file(node)? },
            "audio" => Block::Audio { file: self.stored_file(node)? },
            "resource" => Block::Resource { uri: node.text()? },
            _ => Block::Link { uri: node.text()? },
        })
    }
}

fn read_id(node: Node) -> Result<ItemId> {
    node.parsed(phrase!("An id is a UUID. It may be left out"))
}

fn icon(fields: &mut Fields) -> Result<Icon> {
    let (src, mime_type) = (fields.text("src")?, fields.text("mimeType")?);
    Ok(Icon { src, mime_type, sizes: fields.each("sizes", Node::text)? })
}

fn argument(fields: &mut Fields) -> Result<Argument> {
    let (name, description) = (fields.text("name")?, fields.text("description")?);
    let choices = fields.each("choices", Node::text)?;
    let (default, implied) = match fields.take("default") {
        Some(Node { shape: Shape::List(nodes), .. }) => {
            let entries = nodes.into_iter().map(Node::text).collect::<Result<Vec<_>>>()?;
            (serde_json::to_string(&entries)?, ValueType::List)
        }
        node => (node.map(Node::text).transpose()?.unwrap_or_default(), implied_type(&choices)),
    };
    let value_type = fields.get("type", Node::word)?.unwrap_or(implied);
    Ok(Argument {
        name,
        description,
        value_type,
        required: fields.flag("required")?,
        default,
        choices,
    })
}

pub fn implied_type(choices: &[String]) -> ValueType {
    if choices.is_empty() { ValueType::Text } else { ValueType::Choice }
}
