use crate::{
    lint::{Level, Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "refused-draft",
    level: Level::Error,
    finds: "A draft that cannot be served: a broken template, a missing snippet, a name or address \
        that is taken, or no content yet. It cannot be silenced.",
    why: || {
        phrase!("Agents keep the last good revision, or get nothing, until the draft is mended")
    },
    bad: "# snippets/tone.md\n{% if formal %}Use full sentences.",
    good: "# snippets/tone.md\n{% if formal %}Use full sentences.{% endif %}",
    can_be_silenced: false,
    always: true,
    in_draft,
    ..Rule::WARNING
};

fn in_draft(subject: &Subject) -> Vec<Spot> {
    let refusal = subject.refusal.filter(|_| !subject.is_hidden);
    Vec::from_iter(
        refusal.map(|why| {
            Spot::new(why.field, phrase!("The draft is not served").because(why.located()))
        }),
    )
}
