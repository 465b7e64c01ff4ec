//! `render`, `read` and `set`.

use std::io::Read;

use cuebook_core::{
    Result, Values, bail,
    item::Role,
    limits,
    render::{Data, Rendered},
};
use cuebook_server::wire;

use super::Target;
use crate::{args::Format, output};

pub fn render(
    target: &Target,
    name: &str,
    values: Vec<(String, String)>,
    format: Format,
) -> Result<()> {
    let (catalog, values) = (target.catalog()?, Values::from_iter(values));
    let served = catalog.prompt(name)?;
    let arguments =
        served.renderer.item().prompt().into_iter().flat_map(|prompt| &prompt.arguments);
    let known: Vec<&str> = arguments.map(|argument| &*argument.name).collect();
    // The server forgives an unknown name, since a client's list may be old. Here it is a typo.
    match values.keys().find(|given| !known.contains(&given.as_str())) {
        Some(_) if known.is_empty() => {
            bail!(Invalid, "The prompt “{name}” takes no arguments", name)
        }
        Some(given) => bail!(
            Invalid,
            "There is no argument “{given}”; there are {known}",
            given,
            known = known.join(", ")
        ),
        None => {}
    }

    let prompt = catalog.render(name, &values)?;
    if format.json {
        return output::json(&wire::prompt_json(prompt));
    }
    let is_plain = matches!(&prompt.messages[..], [only] if only.role == Role::User);
    let messages = prompt.messages.into_iter().map(|message| {
        let marker =
            if is_plain { String::new() } else { format!("<!-- {} -->\n", message.role.as_str()) };
        marker + &shown(message.content)
    });
    output::line(messages.collect::<Vec<_>>().join("\n\n"))
}

pub fn read(target: &Target, uri: &str, format: Format) -> Result<()> {
    let read = target.catalog()?.read(uri)?;
    if format.json {
        return output::json(&wire::read_json(read));
    }
    let parts: Vec<Vec<u8>> = read.into_iter().map(|contents| contents.data.into_bytes()).collect();
    output::bytes(&parts.join(&b'\n'))
}

pub fn set(target: &Target, uri: &str) -> Result<()> {
    let workspace = target.open()?;
    let mut bytes = Vec::new();
    std::io::stdin().take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    limits::check_file(bytes.len() as u64)?;
    workspace.edit(|edit| edit.set_content(uri, &bytes))
}

fn shown(content: Rendered) -> String {
    match content {
        Rendered::Text { text, .. } => text,
        Rendered::Image { mime_type, .. } | Rendered::Audio { mime_type, .. } => {
            format!("[{mime_type}]")
        }
        Rendered::Link { resource } => resource.as_text(),
        Rendered::Resource { contents } => match contents.data {
            Data::Text { text, .. } => format!("[Resource {}]\n{text}", contents.uri),
            Data::Blob { .. } => format!("[Resource {}, {}]", contents.uri, contents.mime_type),
        },
    }
}
