//! Gemini CLI's commands: TOML with a `prompt`, whose only variable is `{{args}}`.

use cuebook_core::{Context, bail, phrase};
use toml_edit::DocumentMut;

use super::{Draft, Drafts, File, Importer, header::Header};

pub const GEMINI_CLI: Importer = Importer {
    id: "gemini-cli",
    title: "Gemini CLI",
    extensions: &["toml"],
    recognises: |file| {
        file.inside(FOLDER).is_some() || pattern!(r"(?m)^\s*prompt\s*=").is_match(&file.text)
    },
    read,
};

const FOLDER: &str = ".gemini/commands";

fn read(file: &File) -> Drafts {
    let document = file.text.parse::<DocumentMut>().context(|| phrase!("This is not TOML"))?;
    let Some(prompt) = document.get("prompt").and_then(|prompt| prompt.as_str()) else {
        bail!(Invalid, "It has no `prompt`");
    };
    let others = document.iter().filter(|(key, _)| *key != "prompt").map(|(key, value)| {
        (key.to_owned(), value.as_str().map_or_else(|| value.to_string(), Into::into).into())
    });
    // Gemini calls git/commit.toml `git:commit`.
    let name = file.inside(FOLDER).map(|path| path.with_extension("").display().to_string());
    let mut draft = Draft::new(&name.unwrap_or_else(|| file.stem()), Header(others.collect()));
    draft.scan(prompt, pattern!(r"\{\{args\}\}"), |draft, _| {
        draft.variable("args");
        true
    });
    if !prompt.trim().is_empty() {
        draft.free_text("args", "");
    }
    for (opening, example) in [("!{", "!{command}"), ("@{", "@{file}")] {
        if prompt.contains(opening) {
            draft.note_directive(example);
        }
    }
    draft.alone()
}
