use crate::{
    item::{Block, Field},
    lint::{Level, Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "dangling-reference",
    level: Level::Error,
    finds: "An embedded, linked or also-returned address at which nothing is served. A link to the \
        web, a file or a mailbox may lead outside the workspace.",
    why: || phrase!("A missing embed fails the whole request, and a dead link misleads the model"),
    bad: "# prompts/commit.md\n---\ndescription: Writes a message for the staged diff.\n---\n\
        <!-- user resource: docs://style -->",
    good: "# prompts/commit.md\n---\ndescription: Writes a message for the staged diff.\n---\n\
        <!-- user resource: docs://style -->\n# resources/style.yaml\n\
        description: How the team words its commits.\nuri: docs://style\ntext: Be brief.",
    in_draft,
    ..Rule::WARNING
};

const OUTSIDE: [&str; 4] = ["http:", "https:", "file:", "mailto:"];

fn in_draft(subject: &Subject) -> Vec<Spot> {
    let is_link = |field| match (subject.item.prompt(), field) {
        (Some(prompt), Field::Message { index }) => {
            matches!(prompt.messages[index].block, Block::Link { .. })
        }
        _ => false,
    };
    (subject.unserved.iter())
        .filter(|(field, uri)| !(is_link(*field) && OUTSIDE.iter().any(|s| uri.starts_with(s))))
        .map(|(field, uri)| Spot::new(*field, phrase!("Nothing is served at {uri}", uri)))
        .collect()
}
