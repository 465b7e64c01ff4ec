//! The keys that only a resource has.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use cuebook_core::{Result, item::*, limits, phrase, summary::Summary};
use cuebook_workspace::links::resolve;
use serde_json::Value;

use super::{links_a_folder, read::Reader};
use crate::{
    report::refused,
    yaml::{Fields, Node, Pair, Shape, fault, on_line},
};

impl Reader<'_> {
    pub fn resource(&mut self, fields: &mut Fields) -> Result<Resource> {
        let Some(uri) = fields.get("uri", Node::text)? else {
            return Err(fault(fields.line, phrase!("A resource needs a `uri`")));
        };
        let annotations =
            fields.get("annotations", |node| self.map(node, |_, f| annotations(f)))?;
        Ok(Resource {
            mime_type: fields.text("mimeType")?,
            content: self.content(fields, &uri)?,
            also: fields.each("also", Node::text)?,
            known: known_values(fields)?,
            annotations: annotations.unwrap_or_default(),
            list_stats: fields.flag("listStats")?,
            uri,
        })
    }

    fn content(&mut self, fields: &mut Fields, uri: &str) -> Result<Content> {
        Ok(match (fields.take("text"), fields.take("file"), fields.take("link")) {
            (Some(text), None, None) => {
                Content::Text { text: text.text()?, template: fields.flag("template")? }
            }
            (None, Some(file), None) => Content::File { file: self.stored_file(file)? },
            (None, None, Some(link)) => {
                let path = self.link(link)?;
                let stated = fields.get("linkType", |node| match (node.line, &*node.text()?) {
                    (_, word @ ("file" | "folder")) => Ok(word == "folder"),
                    (line, _) => Err(fault(line, phrase!("`linkType` is file or folder"))),
                })?;
                if stated.unwrap_or(links_a_folder(uri)) {
                    Content::LinkedFolder { path, overrides: self.overrides(fields)? }
                } else {
                    Content::LinkedFile { path }
                }
            }
            _ => {
                let phrase = phrase!("A resource needs exactly one of `text`, `file` and `link`");
                return Err(fault(fields.line, phrase));
            }
        })
    }

    fn link(&mut self, node: Node) -> Result<String> {
        let (line, written) = (node.line, node.text()?);
        if written.is_empty() {
            return Ok(written);
        }
        let path = self.directory.join(&written);
        let refuse = |phrase| refused().because(on_line(line, phrase));
        match self.bounds.admit(&path) {
            Ok(target) => {
                let missing = phrase!("{path} is missing", path = target.display());
                self.found.notes.extend((!target.exists()).then(|| refuse(missing)));
                self.found.links.push(target);
            }
            Err(error) => self.found.notes.push(refuse(error.phrase)),
        }
        let is_absolute = Path::new(&written).is_absolute();
        Ok(if is_absolute { written } else { resolve(&path)?.to_string_lossy().into() })
    }

    fn overrides(&mut self, fields: &mut Fields) -> Result<BTreeMap<String, Summary>> {
        let pairs = fields.get("overrides", Node::pairs)?.unwrap_or_default();
        let summary = |_: &mut Self, fields: &mut Fields| {
            Ok(Summary { title: fields.text("title")?, description: fields.text("description")? })
        };
        pairs.into_iter().map(|pair| Ok((pair.key, self.map(pair.value, summary)?))).collect()
    }
}

fn annotations(fields: &mut Fields) -> Result<Annotations> {
    let priority = |node: Node| {
        let (line, expected) = (node.line, phrase!("The priority must be between 0 and 1"));
        let number: f32 = node.parsed(expected.clone())?;
        if number.is_finite() { Ok(number) } else { Err(fault(line, expected)) }
    };
    Ok(Annotations {
        audience: fields.each("audience", Node::word)?,
        priority: fields.get("priority", priority)?,
        last_modified: fields.text("lastModified")?,
    })
}

fn known_values(fields: &mut Fields) -> Result<KnownValues> {
    let mut columns = fields.each("columns", Node::text)?;
    let nodes = fields.each("rows", Ok)?;
    let mut places: HashMap<String, usize> = columns.iter().cloned().zip(0..).collect();
    for node in &nodes {
        let Shape::Map(pairs) = &node.shape else { continue };
        for Pair { key, .. } in pairs {
            places.entry(key.clone()).or_insert_with(|| {
                columns.push(key.clone());
                columns.len() - 1
            });
        }
    }
    // Rows that each bring a column of their own would fill memory with empty cells.
    limits::check_text(nodes.len().saturating_mul(columns.len()).saturating_mul(8))?;
    let row = |node: Node| {
        if matches!(node.shape, Shape::List(_)) {
            return Ok(node.list().into_iter().map(Node::into_json).collect());
        }
        let mut cells = vec![Value::Null; columns.len()];
        for pair in node.pairs()? {
            cells[places[&pair.key]] = pair.value.into_json();
        }
        Ok(cells)
    };
    Ok(KnownValues {
        rows: nodes.into_iter().map(row).collect::<Result<_>>()?,
        columns,
        title: fields.text("rowTitle")?,
        description: fields.text("rowDescription")?,
        render_others: fields.flag("renderOthers")?,
    })
}
