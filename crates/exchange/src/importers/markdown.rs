//! Plain Markdown or text, which has no variables.

use super::{Draft, Drafts, File, Importer, header::Header};

pub const MARKDOWN: Importer = Importer {
    id: "markdown",
    title: "Markdown",
    extensions: &["md", "markdown", "txt"],
    recognises: |_| true,
    read,
};

pub fn read(file: &File) -> Drafts {
    let (header, body) = Header::lenient(&file.text);
    let mut draft = Draft::new(&file.stem(), header);
    draft.text(body);
    draft.alone()
}
