use std::collections::HashSet;

use super::Finding;
use crate::{
    Phrase,
    item::{Argument, Block, Field, Prompt, ValueType},
    phrase,
    template::is_variable_name,
};

/// Returns the names that the prompt's templates may use.
pub fn check(prompt: &Prompt, findings: &mut Vec<Finding>) -> HashSet<String> {
    let mut names = HashSet::new();
    for (index, argument) in prompt.arguments.iter().enumerate() {
        let (field, name) = (Field::Argument { index }, &argument.name);
        if name.is_empty() {
            findings.push(Finding::incomplete(field, phrase!("Give the argument a name")));
        } else if !names.insert(name.clone()) {
            findings.push(Finding::error(field, phrase!("Two arguments are named “{name}”", name)));
        } else if let Some(phrase) = argument_fault(argument) {
            findings.push(Finding::error(field, phrase));
        }
    }
    if prompt.messages.iter().all(|message| message.block.is_empty()) {
        findings.push(Finding::incomplete(Field::Content, phrase!("Write a message")));
    }
    for (index, message) in prompt.messages.iter().enumerate() {
        let phrase = match &message.block {
            Block::Image { file: Some(file) } if !file.mime_type.starts_with("image/") => {
                phrase!("{name} is not an image", name = file.name)
            }
            Block::Audio { file: Some(file) } if !file.mime_type.starts_with("audio/") => {
                phrase!("{name} is not an audio file", name = file.name)
            }
            _ => continue,
        };
        findings.push(Finding::error(Field::Message { index }, phrase));
    }
    names
}

fn argument_fault(argument: &Argument) -> Option<Phrase> {
    let name = &argument.name;
    if !is_variable_name(name) {
        return Some(phrase!(
            "“{name}” cannot name an argument. Use letters, digits and _, and no word that templates reserve",
            name,
        ));
    }
    if argument.value_type == ValueType::Choice && argument.choices.is_empty() {
        return Some(phrase!("The argument “{name}” needs some choices", name));
    }
    let error = argument.convert(&argument.default).err()?;
    Some(phrase!("The default does not fit").because(error.phrase))
}
