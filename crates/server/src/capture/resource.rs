//! A resource, as it reads now.

use cuebook_core::{
    Result, bail,
    capture::Captured,
    item::{Annotations, Body, Content, Resource},
    phrase,
};
use serde_json::{Value, from_value};

use super::{Client, item, list, stored, text};

pub async fn capture(client: &Client, listed: &Value) -> Result<Captured> {
    let uri = text(&listed["uri"]);
    let contents = client.read(&uri).await?;
    let contents = list(&contents);
    let Some(own) = contents.iter().find(|part| part["uri"] == uri).or(contents.first()) else {
        bail!(Invalid, "The server gave no content");
    };
    let (mut files, mut notes) = (Vec::new(), Vec::new());
    if contents.len() > 1 {
        let (count, uri) = (contents.len(), text(&own["uri"]));
        notes.push(phrase!(
            "Of the {count} parts that it reads as, only {uri} is copied",
            count,
            uri
        ));
    }
    let kind = own.get("mimeType").unwrap_or(&listed["mimeType"]);
    let content = match own.get("blob") {
        Some(blob) => {
            Content::File { file: Some(stored(&text(&listed["name"]), blob, kind, &mut files)?) }
        }
        None => Content::Text { text: text(&own["text"]), template: false },
    };
    let given = &listed["annotations"];
    let annotations = Annotations {
        audience: from_value(given["audience"].clone()).unwrap_or_default(),
        priority: given["priority"].as_f64().map(|priority| priority as f32),
        last_modified: text(&given["lastModified"]),
    };
    let resource =
        Resource { uri, mime_type: text(kind), content, annotations, ..Resource::default() };
    Ok(Captured { item: item(listed, Body::Resource(resource)), files, notes })
}
