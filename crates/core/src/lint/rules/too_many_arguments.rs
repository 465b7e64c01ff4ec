use super::arguments;
use crate::{
    item::Field,
    limits::REQUIRED_ARGUMENTS,
    lint::{Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "too-many-arguments",
    finds: "A prompt that requires more than four arguments. Optional ones do not count.",
    why: || {
        phrase!(
            "Several agents take arguments by position on one line, where a long list is easy to get wrong"
        )
    },
    bad: "# prompts/trip.md\n---\ndescription: Plans a journey.\narguments:\n\
        - { name: start, description: The first city, required: true }\n\
        - { name: end, description: The last city, required: true }\n\
        - { name: day, description: When to leave, required: true }\n\
        - { name: budget, description: The most to spend, required: true }\n\
        - { name: seats, description: How many travel, required: true }\n---\n\
        Plan {{ start }} to {{ end }} on {{ day }} for {{ seats }}, under {{ budget }}.",
    good: "# prompts/trip.md\n---\ndescription: Plans a journey.\narguments:\n\
        - { name: wishes, description: Where and when, required: true }\n---\n\
        Plan this trip, and ask for what is missing: {{ wishes }}",
    in_draft,
    ..Rule::WARNING
};

fn in_draft(subject: &Subject) -> Vec<Spot> {
    let required: Vec<_> = arguments(subject.item).filter(|(_, a)| a.required).collect();
    Vec::from_iter(required.get(REQUIRED_ARGUMENTS).map(|&(index, _)| {
        let phrase =
            phrase!("It requires {count} arguments. Give some a default", count = required.len());
        Spot::new(Field::Argument { index }, phrase)
    }))
}
