//! The read-only tools, and the words that send a model to them.

use crate::{Values, item::Item};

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
