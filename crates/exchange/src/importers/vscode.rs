//! VS Code's prompt files: `${input:name:hint}` and the editor's own values.

use cuebook_core::{item::ValueType, phrase};

use super::{Draft, Drafts, File, Importer, header::Header};

pub const VSCODE: Importer = Importer {
    id: "vscode",
    title: "VS Code",
    extensions: &["md"],
    recognises: |file| file.name_ends_with(".prompt.md"),
    read,
};

/// The variables that VS Code fills in by itself, as a regular expression.
pub const EDITOR_VALUES: &str = "selection|selectedText|file|fileBasename|fileDirname|fileBasenameNoExtension|workspaceFolder|workspaceFolderBasename";

fn read(file: &File) -> Drafts {
    // Files that were copied out of a chat come wrapped in its fence.
    let wrapped = pattern!(r"(?s)\A\s*````+\w*\n(---\n.*\n)````+\s*\z").captures(&file.text);
    let (header, body) = Header::lenient(wrapped.as_ref().map_or(&file.text, |found| &found[1]));
    let mut draft = Draft::new(&file.stem(), header);
    let placeholder = pattern!(&format!(
        r"\$\{{(?:input:(?<name>[^{{}}:|\n]+)(?:[:|](?<hint>[^{{}}\n]*))?|(?<editor>{EDITOR_VALUES}))\}}"
    ));
    draft.scan(body, placeholder, |draft, found| {
        if let Some(name) = found.name("editor").map(|name| name.as_str()) {
            draft.note(phrase!("The editor's “{name}” is now an argument", name));
            let argument = draft.variable(name);
            if name.starts_with("select") {
                (argument.required, argument.value_type) = (false, ValueType::LongText);
            }
        } else {
            let argument = draft.variable(found["name"].trim());
            if let Some(hint) = found.name("hint").filter(|_| argument.description.is_empty()) {
                argument.description = hint.as_str().to_owned();
            }
        }
        true
    });
    draft.alone()
}
