use super::arguments;
use crate::{
    item::Field,
    lint::{Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "undescribed-argument",
    finds: "Arguments without a description, reported once for a prompt.",
    why: || {
        phrase!(
            "Agents show no types or choices, so the description is the only hint of what to enter"
        )
    },
    bad: "# prompts/translate.md\n---\ndescription: Puts the last answer in another language.\n\
        arguments: [to]\n---\nTranslate that to {{ to }}.",
    good: "# prompts/translate.md\n---\ndescription: Puts the last answer in another language.\n\
        arguments: [{ name: to, description: A language such as French }]\n---\n\
        Translate that to {{ to }}.",
    in_draft,
    ..Rule::WARNING
};

fn in_draft(subject: &Subject) -> Vec<Spot> {
    let bare = arguments(subject.item).filter(|(_, a)| a.description.trim().is_empty());
    let (places, names): (Vec<_>, Vec<_>) = bare.map(|(index, a)| (index, &*a.name)).unzip();
    let phrase = match names[..] {
        [] => return Vec::new(),
        [name] => phrase!("The argument “{name}” has no description", name),
        _ => phrase!("These arguments have no description: {names}", names = names.join(", ")),
    };
    vec![Spot::new(Field::Argument { index: places[0] }, phrase)]
}
