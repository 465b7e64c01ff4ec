//! The keys that only a resource has.

use std::{collections::HashSet, path::Path};

use cuebook_core::item::*;
use serde_json::Value;

use super::{links_a_folder, path_inside, write::Writer};
use crate::yaml::Map;

impl Writer<'_> {
    pub fn resource(&mut self, map: &mut Map, resource: &Resource) {
        let Resource { uri, mime_type, content, also, known, annotations, list_stats } = resource;
        map.put_always("uri", uri).put("mimeType", mime_type);
        map.put("annotations", annotations_map(annotations)).put("listStats", list_stats);
        match content {
            Content::Text { text, template } => {
                map.put("template", template).put_always("text", text)
            }
            Content::File { file } => map.put_always("file", self.stored_file(file.as_ref())),
            Content::LinkedFile { path } => map
                .put_always("link", self.link(path))
                .put("linkType", links_a_folder(uri).then_some("file")),
            Content::LinkedFolder { path, overrides } => {
                let mut files = Map::default();
                for (file, summary) in overrides {
                    let mut stated = Map::default();
                    stated.put("title", &summary.title).put("description", &summary.description);
                    files.put_always(file, stated);
                }
                map.put_always("link", self.link(path))
                    .put("linkType", (!links_a_folder(uri)).then_some("folder"))
                    .put("overrides", files)
            }
        };
        map.put("also", also).put("rowTitle", &known.title);
        map.put("rowDescription", &known.description).put("renderOthers", known.render_others);
        put_rows(map, known);
    }

    /// Relative only inside the folder, where the target moves with it.
    fn link(&self, path: &str) -> String {
        path_inside(self.root, Path::new(path))
            .map_or(path.to_owned(), |inside| self.relative(&inside))
    }
}

fn annotations_map(annotations: &Annotations) -> Map {
    // Widened as a number, 0.8 would be written as 0.800000011920929.
    let priority = annotations.priority.and_then(|p| p.to_string().parse::<f64>().ok());
    let mut map = Map::default();
    map.put("audience", &annotations.audience).put("priority", priority);
    map.put("lastModified", &annotations.last_modified);
    map
}

fn put_rows(map: &mut Map, KnownValues { columns, rows, .. }: &KnownValues) {
    let is_regular = columns.iter().collect::<HashSet<_>>().len() == columns.len()
        && rows.iter().all(|row| row.len() == columns.len());
    if !is_regular {
        map.put("columns", columns).put("rows", rows);
        return;
    }
    let filled = |row: &Vec<Value>| -> serde_json::Map<_, _> {
        let cells = columns.iter().cloned().zip(row.iter().cloned());
        cells.filter(|(_, cell)| !cell.is_null()).collect()
    };
    let rows: Vec<_> = rows.iter().map(filled).collect();
    let mut seen = HashSet::new();
    let implied = rows.iter().flat_map(|row| row.keys()).filter(|key| seen.insert(*key));
    map.put("columns", (!implied.eq(columns)).then_some(columns)).put("rows", &rows);
}
