//! The read-only tools: what they return, and the words that send a model to them.

use crate::{
    Values,
    item::{Item, Role},
    render::{Contents, Data, Rendered, RenderedMessage},
};

pub const SEARCH: &str = "search";
/// Takes `name` and `arguments`. It must give the prompt unadapted, since adapted ones lead to it.
pub const GET_PROMPT: &str = "get_prompt";
/// Takes `uri`.
pub const READ_RESOURCE: &str = "read_resource";

/// A clause, without its full stop. Values go between tags because a client may fill them in
/// later, unescaped.
pub(super) fn get_prompt(item: &Item, values: &Values) -> String {
    let arguments = item.prompt().into_iter().flat_map(|prompt| &prompt.arguments);
    let given: String = arguments
        .filter_map(|argument| Some((&argument.name, values.get(&argument.name)?)))
        .map(|(name, value)| format!("\n<argument name=\"{name}\">{value}</argument>"))
        .collect();
    let call = format!("call this MCP server's {GET_PROMPT} tool with name \"{}\"", item.name);
    if given.is_empty() {
        call
    } else {
        format!("{call} and these arguments, leaving out any that is empty:{given}\n")
    }
}

pub(super) fn read_resource(uri: &str) -> String {
    format!("call this MCP server's {READ_RESOURCE} tool with uri \"{uri}\"")
}

pub fn prompt_result(messages: Vec<RenderedMessage>) -> Vec<Rendered> {
    let mut output = Vec::new();
    let mut speaker =
        messages.iter().all(|message| message.role == Role::User).then_some(Role::User);
    for message in messages {
        if speaker.replace(message.role) != Some(message.role) {
            output.push(Rendered::text(format!("[{}]", message.role.as_str())));
        }
        output.push(match message.content {
            Rendered::Resource { contents } => plainly(contents, true),
            Rendered::Link { resource } => Rendered::text(resource.as_text()),
            content => content,
        });
    }
    output
}

pub fn read_result(read: Vec<Contents>) -> Vec<Rendered> {
    let several = read.len() > 1;
    read.into_iter().map(|contents| plainly(contents, several)).collect()
}

/// Clients that need these tools tend to drop embedded resources, but show text and images.
fn plainly(Contents { uri, mime_type, data }: Contents, labelled: bool) -> Rendered {
    match data {
        Data::Text { text, .. } if labelled => Rendered::text(format!("[Resource {uri}]\n{text}")),
        Data::Text { text, .. } => Rendered::text(text),
        Data::Blob { base64 } if mime_type.starts_with("image/") => {
            Rendered::Image { mime_type, base64 }
        }
        data => Rendered::Resource { contents: Contents { uri, mime_type, data } },
    }
}
