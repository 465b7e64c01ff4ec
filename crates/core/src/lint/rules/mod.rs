//! One rule to a file: what it finds, why that hurts, an example, and the check.

mod action_resource;
mod broken_link;
mod dangling_reference;
pub mod exposed_secret;
mod missing_description;
mod oversized_content;
mod refused_draft;
mod search_resource;
pub mod similar_description;
mod too_many_arguments;
mod undeclared_argument;
mod undescribed_argument;
pub mod unrun_directive;
mod untypable_name;
mod unused_argument;
mod vague_description;
mod wrong_mime_type;

use super::Rule;
use crate::item::{Argument, Item};

pub const RULES: &[&Rule] = &[
    &refused_draft::RULE,
    &broken_link::RULE,
    &dangling_reference::RULE,
    &exposed_secret::RULE,
    &missing_description::RULE,
    &vague_description::RULE,
    &similar_description::RULE,
    &unused_argument::RULE,
    &undeclared_argument::RULE,
    &undescribed_argument::RULE,
    &too_many_arguments::RULE,
    &untypable_name::RULE,
    &unrun_directive::RULE,
    &wrong_mime_type::RULE,
    &oversized_content::RULE,
    &action_resource::RULE,
    &search_resource::RULE,
];

/// The arguments that have a name, with their places.
fn arguments(item: &Item) -> impl Iterator<Item = (usize, &Argument)> {
    let all = item.prompt().into_iter().flat_map(|prompt| &prompt.arguments);
    all.enumerate().filter(|(_, argument)| !argument.name.is_empty())
}
