//! The client view: what a person sees of an item in an agent, and what its model then gets.

mod blocks;
mod line;
mod prompt;
mod resource;
mod verdict;
mod wording;

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

pub use self::{
    blocks::{Block, Origin, Span, Speaker},
    line::Split,
    prompt::PromptTrial,
    resource::ResourceTrial,
    verdict::{Grade, Mark, Verdict},
};
use super::Profile;
use crate::{Phrase, phrase, tokens};

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ClientView {
    pub agent: &'static str,
    pub name: &'static str,
    pub verdict: Mark,
    #[serde(skip)]
    gravest: Verdict,
    /// What this was checked against, or that it is approximate.
    pub basis: Phrase,
    /// `None` if the person has no known way to the item.
    pub screen: Option<Screen>,
    pub blocks: Vec<Block>,
    /// The messages that did not arrive as they were written.
    pub handled: Vec<Handled>,
    pub notes: Vec<Mark>,
    /// Why nothing reaches the model.
    pub failure: Option<Phrase>,
    /// Zero until [`count_and_cut`] has counted them.
    pub tokens: usize,
}

/// The item's row in a menu or picker, and the line that starts or attaches it.
#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Screen {
    pub terminal: bool,
    pub opener: &'static str,
    pub label: String,
    pub description: String,
    pub description_lines: u8,
    /// Empty if the item is picked rather than typed.
    pub command: String,
    /// What follows the command; `None` if nothing can, or it is not known what.
    pub typed: Option<String>,
    pub split: Split,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Handled {
    /// Counts from 1.
    pub number: usize,
    pub excerpt: String,
    pub mark: Mark,
}

impl ClientView {
    fn new(profile: &Profile) -> Self {
        let agent = profile.name;
        Self {
            agent: profile.id,
            name: agent,
            verdict: Verdict::Intact.into(),
            gravest: Verdict::Intact,
            basis: match profile.checked_version {
                Some(version) => phrase!("Checked against {agent} {version}", agent, version),
                None => phrase!(
                    "Approximate: {agent} was not run, so this follows what is published about it",
                    agent
                ),
            },
            screen: None,
            blocks: Vec::new(),
            handled: Vec::new(),
            notes: Vec::new(),
            failure: None,
            tokens: 0,
        }
    }

    /// Of several verdicts, the gravest stands.
    fn judge(&mut self, verdicts: impl IntoIterator<Item = Verdict>) {
        self.gravest = verdicts.into_iter().fold(self.gravest, Verdict::max);
        self.verdict = self.gravest.into();
    }

    fn note(&mut self, grade: Grade, text: Phrase) {
        let note = Mark { grade, text };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn failed(mut self, verdict: Verdict, failure: Phrase) -> Self {
        self.judge([verdict]);
        Self { failure: Some(failure), ..self }
    }

    /// For an item that no agent can get.
    pub fn of_failure(profile: &Profile, failure: Phrase) -> Self {
        Self::new(profile).failed(Verdict::Fails, failure)
    }
}

/// Estimates each view's tokens, then cuts its blocks to `chars` each.
pub fn count_and_cut(views: &mut [ClientView], chars: usize) {
    // Most agents get the same text.
    let mut counted = HashMap::new();
    for view in views {
        for block in &mut view.blocks {
            view.tokens +=
                *counted.entry(block.text()).or_insert_with_key(|text| tokens::estimate(text));
            block.cut(chars);
        }
    }
}
