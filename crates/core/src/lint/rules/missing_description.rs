use crate::{
    item::{Field, Kind},
    lint::{Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "missing-description",
    finds: "A prompt or resource without a description, or a linked document that is listed with \
        neither a title nor a description.",
    why: || phrase!("People and models choose from a list that has only names and descriptions"),
    bad: "# resources/refunds.yaml\nuri: docs://refunds\ntext: Within 30 days.",
    good: "# resources/refunds.yaml\ndescription: When a customer gets money back.\n\
        uri: docs://refunds\ntext: Within 30 days.",
    in_draft,
    ..Rule::WARNING
};

fn in_draft(Subject { item, entries, .. }: &Subject) -> Vec<Spot> {
    if item.kind() != Kind::Snippet && item.description.trim().is_empty() {
        return vec![Spot::new(Field::Description, phrase!("It has no description"))];
    }
    // Only Markdown describes itself; asking it of every source file would be noise.
    let bare = entries.iter().find(|entry| {
        entry.mime_type == "text/markdown" && entry.title.is_empty() && entry.description.is_empty()
    });
    Vec::from_iter(bare.map(|entry| {
        Spot::new(Field::Content, phrase!("{uri} has no title or description", uri = entry.uri))
    }))
}
