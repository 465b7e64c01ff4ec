//! Cursor's commands and rules: Markdown without variables.

use super::{Importer, markdown};

pub const CURSOR: Importer = Importer {
    id: "cursor",
    title: "Cursor",
    extensions: &["mdc", "md"],
    recognises: |file| file.name_ends_with(".mdc") || file.inside(".cursor").is_some(),
    read: markdown::read,
};
