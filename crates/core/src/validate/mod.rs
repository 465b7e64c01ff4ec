//! Whether a draft can be served, as far as the draft alone tells.

mod prompt;
mod resource;
mod skill;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::{resource::check_json, skill::paths_fault};
use crate::{
    Phrase,
    item::{Body, Field, Item},
    limits, phrase, template,
    text::Utf16Offsets,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub field: Field,
    /// In UTF-16 units of the field's text.
    pub range: Option<(usize, usize)>,
    pub severity: Severity,
    pub phrase: Phrase,
    /// A name that the template uses and nothing defines.
    pub unknown_name: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// Keeps the draft from being served.
    Error,
    /// Keeps the draft from being served, but only because it is not written yet.
    Incomplete,
    Warning,
}

impl Finding {
    pub fn error(field: Field, phrase: Phrase) -> Self {
        Self { field, range: None, severity: Severity::Error, phrase, unknown_name: None }
    }

    pub fn incomplete(field: Field, phrase: Phrase) -> Self {
        Self { severity: Severity::Incomplete, ..Self::error(field, phrase) }
    }

    pub fn warning(field: Field, phrase: Phrase) -> Self {
        Self { severity: Severity::Warning, ..Self::error(field, phrase) }
    }

    pub fn refuses(&self) -> bool {
        self.severity != Severity::Warning
    }

    /// The finding with its place named, for where the field itself is not on show.
    pub fn located(&self) -> Phrase {
        let place = match self.field {
            Field::Message { index } => phrase!("Message {number}", number = index + 1),
            Field::RowTitle => phrase!("The row title"),
            Field::RowDescription => phrase!("The row description"),
            _ => return self.phrase.clone(),
        };
        place.because(self.phrase.clone())
    }

    fn at(self, offsets: &mut Utf16Offsets, range: Range<usize>) -> Self {
        Self { range: Some((offsets.at(range.start), offsets.at(range.end))), ..self }
    }
}

/// `snippet_fault` says why a snippet of some name cannot be included, if it cannot.
pub fn validate(
    item: &Item,
    mut snippet_fault: impl FnMut(&str) -> Option<Phrase>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    findings.extend(check_name(&item.name));
    for icon in &item.icons {
        if !icon.src.starts_with("https://") && !icon.src.starts_with("data:image/") {
            let phrase = phrase!("An icon must be an https: address or a data: image");
            findings.push(Finding::error(Field::Details, phrase));
        }
    }
    // A snippet sees the variables of whatever includes it, so any name may be right.
    let declared = match &item.body {
        Body::Prompt(prompt) => Some(prompt::check(prompt, &mut findings)),
        Body::Resource(resource) => resource::check(resource, &mut findings),
        Body::Skill(skill) => {
            skill::check(item, skill, &mut findings);
            None
        }
        Body::Snippet(snippet) => {
            if snippet.text.is_empty() {
                findings.push(Finding::incomplete(Field::Content, phrase!("Write some text")));
            }
            None
        }
    };

    for (field, source) in item.templates() {
        let inspection = template::inspect(source);
        let mut offsets = Utf16Offsets::new(source);
        for fault in inspection.faults {
            findings.push(Finding::error(field, fault.phrase).at(&mut offsets, fault.range));
        }
        for (name, range) in inspection.snippets {
            let fault = match field {
                Field::Content | Field::Message { .. } if !item.is_uri(field) => {
                    snippet_fault(&name)
                }
                _ => Some(phrase!("A snippet cannot be included here")),
            };
            findings
                .extend(fault.map(|phrase| Finding::error(field, phrase).at(&mut offsets, range)));
        }
        for (name, range) in inspection.variables {
            if declared.as_ref().is_some_and(|declared| !declared.contains(&name)) {
                let phrase = phrase!("“{name}” is not defined, so it renders as nothing", name);
                let finding = Finding::warning(field, phrase).at(&mut offsets, range);
                findings.push(Finding { unknown_name: Some(name), ..finding });
            }
        }
    }
    findings
}

fn check_name(name: &str) -> Option<Finding> {
    let phrase = if name.is_empty() {
        return Some(Finding::incomplete(Field::Name, phrase!("Give it a name")));
    } else if name.chars().count() > limits::NAME_CHARS {
        phrase!("A name has at most {limit} characters", limit = limits::NAME_CHARS)
    } else if name.trim() != name || name.contains(char::is_control) {
        phrase!("A name is one line, with no space at either end")
    } else {
        return None;
    };
    Some(Finding::error(Field::Name, phrase))
}
