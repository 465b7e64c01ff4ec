//! Edits that mend a problem and lose nothing that an item renders.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Phrase,
    item::{Argument, Body, Item},
    phrase,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum Fix {
    Rename(String),
    AddArgument(String),
    RemoveArgument(String),
    SetMimeType(String),
}

impl Fix {
    pub fn title(&self) -> Phrase {
        match self {
            Fix::Rename(name) => phrase!("Rename to {name}", name),
            Fix::AddArgument(_) => phrase!("Add the argument"),
            Fix::RemoveArgument(_) => phrase!("Remove the argument"),
            Fix::SetMimeType(name) => phrase!("Use {name}", name),
        }
    }

    pub fn apply(self, item: &mut Item) {
        match (self, &mut item.body) {
            (Fix::Rename(name), _) => {
                let old = std::mem::replace(&mut item.name, name);
                if item.title.is_empty() {
                    item.title = old;
                }
            }
            (Fix::AddArgument(name), Body::Prompt(prompt)) => {
                prompt.arguments.push(Argument { name, ..Argument::default() });
            }
            (Fix::RemoveArgument(name), Body::Prompt(prompt)) => {
                prompt.arguments.retain(|argument| argument.name != name);
            }
            (Fix::SetMimeType(name), Body::Resource(resource)) => resource.mime_type = name,
            _ => {}
        }
    }
}
