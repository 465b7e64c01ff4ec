use crate::{
    item::{Field, name_from_title},
    lint::{Fix, Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "untypable-name",
    finds: "A prompt whose name has a space in it.",
    why: || {
        phrase!(
            "A slash command ends at the first space, so Claude Code lists the prompt but cannot start it"
        )
    },
    bad: "# prompts/Weekly report.md\n---\ndescription: Sums up seven days of commits.\n---\nSum up.",
    good: "# prompts/weekly-report.md\n---\ntitle: Weekly report\n\
        description: Sums up seven days of commits.\n---\nSum up.",
    has_fix: true,
    in_draft,
    ..Rule::WARNING
};

fn in_draft(Subject { item, .. }: &Subject) -> Vec<Spot> {
    let is_untypable = item.prompt().is_some() && item.name.contains(char::is_whitespace);
    Vec::from_iter(is_untypable.then(|| Spot {
        field: Field::Name,
        phrase: phrase!("The name has a space, so it cannot be typed as a command"),
        fix: Some(name_from_title(&item.name)).filter(|name| !name.is_empty()).map(Fix::Rename),
    }))
}
