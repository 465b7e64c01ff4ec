use std::collections::HashSet;

use crate::{
    lint::{Fix, Rule, Spot, Subject},
    phrase,
    template::is_variable_name,
    validate::validate,
};

pub const RULE: Rule = Rule {
    name: "undeclared-argument",
    finds: "A name in a template that is not an argument, or not a variable of the address.",
    why: || phrase!("Nobody is asked for it, so the model gets a gap in the text"),
    bad: "# prompts/explain.md\n---\ndescription: Teaches a subject to a beginner.\n---\n\
        Explain {{ topic }}.",
    good: "# prompts/explain.md\n---\ndescription: Teaches a subject to a beginner.\n\
        arguments: [{ name: topic, description: What to explain }]\n---\nExplain {{ topic }}.",
    has_fix: true,
    in_draft,
    ..Rule::WARNING
};

fn in_draft(Subject { item, .. }: &Subject) -> Vec<Spot> {
    let mut seen = HashSet::new();
    let spots = validate(item, |_| None).into_iter().filter_map(|finding| {
        let name = finding.unknown_name.filter(|name| seen.insert(name.clone()))?;
        let can_add = item.prompt().is_some() && is_variable_name(&name);
        let fix = can_add.then_some(Fix::AddArgument(name));
        Some(Spot { field: finding.field, phrase: finding.phrase, fix })
    });
    spots.collect()
}
