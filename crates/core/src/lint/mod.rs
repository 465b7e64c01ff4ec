//! Problems: what is likely to go wrong with an item. Each rule is a file in `rules`.

mod fix;
mod rules;
mod twins;

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;

pub use self::{
    fix::Fix,
    rules::{
        RULES,
        exposed_secret::{line_with_secret, without_secrets},
        similar_description::similar_to,
        unrun_directive::unrun_directives,
    },
    twins::Twins,
};
use crate::{
    Phrase,
    checks::Checks,
    item::{Field, Item},
    listing::ListedResource,
    validate::{Finding, Severity},
};

pub struct Rule {
    /// Reads well after the word "allow".
    pub name: &'static str,
    pub level: Level,
    pub finds: &'static str,
    pub why: fn() -> Phrase,
    /// Files of a workspace folder, each under a line `# PATH`. A test imports them.
    pub bad: &'static str,
    pub good: &'static str,
    pub has_fix: bool,
    pub can_be_silenced: bool,
    /// It also applies to items that are hidden or not written yet.
    always: bool,
    in_draft: fn(&Subject) -> Vec<Spot>,
    in_reading: fn(&Item, &Reading) -> Option<Spot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Problem {
    pub rule: &'static str,
    pub level: Level,
    pub field: Field,
    pub phrase: Phrase,
    /// What its button says, and what it does.
    pub fix: Option<(Phrase, Fix)>,
}

/// A draft, with what the rules need to know from the rest of the workspace.
pub struct Subject<'a> {
    pub item: &'a Item,
    pub checks: &'a Checks,
    pub is_hidden: bool,
    pub refusal: Option<&'a Finding>,
    /// What the draft and its snippets read; `None` if it does not compile.
    pub variables: Option<BTreeSet<String>>,
    /// The URI fields at which nothing is served.
    pub unserved: Vec<(Field, &'a str)>,
    pub link_fault: Option<Phrase>,
    /// Its rows or linked files, as they are listed.
    pub entries: &'a [ListedResource],
}

/// One thing that an item yields: a prompt's text, or a resource at one URI.
pub struct Reading {
    /// The URI, or the prompt's name.
    pub place: String,
    pub mime_type: String,
    pub bytes: Vec<u8>,
    pub is_text: bool,
}

/// What a rule found.
struct Spot {
    field: Field,
    phrase: Phrase,
    fix: Option<Fix>,
}

impl Rule {
    /// What a rule is unless it says otherwise.
    const WARNING: Self = Self {
        name: "",
        level: Level::Warning,
        finds: "",
        why: || Phrase::verbatim(""),
        bad: "",
        good: "",
        has_fix: false,
        can_be_silenced: true,
        always: false,
        in_draft: |_| Vec::new(),
        in_reading: |_, _| None,
    };

    pub fn named(name: &str) -> Option<&'static Self> {
        RULES.iter().copied().find(|rule| rule.name == name)
    }

    fn is_silenced(&self, allow: &[String]) -> bool {
        self.can_be_silenced && allow.iter().any(|name| name == self.name)
    }

    fn problem(&self, Spot { field, phrase, fix }: Spot) -> Problem {
        let (phrase, fix) = (without_secrets(phrase), fix.map(|fix| (fix.title(), fix)));
        Problem { rule: self.name, level: self.level, field, phrase, fix }
    }
}

impl Spot {
    fn new(field: Field, phrase: Phrase) -> Self {
        Self { field, phrase, fix: None }
    }
}

impl Subject<'_> {
    /// Advice on an item that is hidden, or not written yet, would be noise.
    pub fn is_in_use(&self) -> bool {
        !self.is_hidden && self.refusal.is_none_or(|why| why.severity != Severity::Incomplete)
    }
}

/// The problems of one item, errors first. A rule reports only the first reading that it faults.
pub fn lint(subject: &Subject, readings: impl Iterator<Item = Reading>) -> Vec<Problem> {
    let mut rules = RULES.to_vec();
    rules.retain(|rule| {
        (rule.always || subject.is_in_use()) && !rule.is_silenced(&subject.checks.allow)
    });
    let mut problems = Vec::new();
    for rule in &rules {
        problems.extend((rule.in_draft)(subject).into_iter().map(|spot| rule.problem(spot)));
    }
    for reading in readings {
        rules.retain(|rule| {
            let found = (rule.in_reading)(subject.item, &reading).map(|spot| rule.problem(spot));
            found.map(|problem| problems.push(problem)).is_none()
        });
    }
    problems.sort_by_key(|problem| problem.level);
    problems
}
