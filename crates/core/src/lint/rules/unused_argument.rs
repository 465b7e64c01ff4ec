use super::arguments;
use crate::{
    item::Field,
    lint::{Fix, Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "unused-argument",
    finds: "An argument that neither the messages nor their snippets use.",
    why: || phrase!("People fill it in, and the model never sees what they wrote"),
    bad: "# prompts/review.md\n---\ndescription: Finds bugs in the last commit.\n\
        arguments: [{ name: focus, description: What to look at }]\n---\nReview the last commit.",
    good: "# prompts/review.md\n---\ndescription: Finds bugs in the last commit.\n\
        arguments: [{ name: focus, description: What to look at }]\n---\n\
        Review the last commit for {{ focus }}.",
    has_fix: true,
    in_draft,
    ..Rule::WARNING
};

fn in_draft(subject: &Subject) -> Vec<Spot> {
    let Some(used) = &subject.variables else { return Vec::new() };
    let unused = arguments(subject.item).filter(|(_, argument)| !used.contains(&argument.name));
    unused
        .map(|(index, argument)| Spot {
            field: Field::Argument { index },
            phrase: phrase!("The argument “{name}” is never used", name = argument.name),
            fix: Some(Fix::RemoveArgument(argument.name.clone())),
        })
        .collect()
}
