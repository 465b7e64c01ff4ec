use crate::{
    item::Field,
    lint::{Level, Rule, Spot},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "broken-link",
    level: Level::Error,
    finds: "A linked file or folder that is missing, unreadable or not approved on this computer.",
    why: || phrase!("An agent that reads the resource gets an error in place of the content"),
    bad: "# resources/setup.yaml\ndescription: Installing the toolchain on a new laptop.\n\
        uri: docs://setup\nlink: ../moved.md",
    good: "# resources/setup.yaml\ndescription: Installing the toolchain on a new laptop.\n\
        uri: docs://setup\nlink: ../setup.md\n# setup.md\nRun the installer.",
    in_draft: |subject| {
        Vec::from_iter(subject.link_fault.clone().map(|fault| Spot::new(Field::Content, fault)))
    },
    ..Rule::WARNING
};
