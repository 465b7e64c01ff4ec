//! GitHub Models' prompt files: YAML `messages`, in which exactly `{{key}}` is a variable.

use cuebook_core::{bail, item::cell_text};
use serde_json::Value;

use super::{Draft, Drafts, File, Importer, header::Header};

pub const GITHUB_MODELS: Importer = Importer {
    id: "github-models",
    title: "GitHub Models",
    extensions: &["yml", "yaml"],
    recognises: |file| {
        pattern!("(?m)^messages:").is_match(&file.text) && file.text.contains("role:")
            || file.name_ends_with(".prompt.yml")
    },
    read,
};

fn read(file: &File) -> Drafts {
    let mut header = Header::strict(&file.text, 0)?;
    let Value::Array(messages) = header.take("messages") else {
        bail!(Invalid, "It has no list of `messages`");
    };
    let mut draft = Draft::new(&file.stem(), header);
    for message in messages {
        draft.role(message["role"].as_str().unwrap_or("user"));
        let content = cell_text(&message["content"]);
        draft.scan(&content, pattern!(r"\{\{(\w[\w.-]*)\}\}"), |draft, found| {
            draft.variable(&found[1]);
            true
        });
    }
    draft.alone()
}
