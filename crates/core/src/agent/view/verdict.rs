use serde::Serialize;
use ts_rs::TS;

use crate::{Phrase, agent::ChangeKind, phrase};

/// How an item fares in an agent, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Intact,
    Quoted,
    Inlined,
    Merged,
    Changed,
    LosesWords,
    Unrun,
    RolesMerged,
    PartlyFetched,
    ReadByModel,
    Tools,
    Approximate,
    NotInMenu,
    OutOfReach,
    Fails,
}

/// A few words or a sentence, with the colour that they get.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "ClientMark")]
pub struct Mark {
    pub grade: Grade,
    pub text: Phrase,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Grade {
    Live,
    /// It arrives whole, by way of the model.
    Logic,
    Plain,
    Warn,
    Error,
}

impl From<Verdict> for Mark {
    fn from(verdict: Verdict) -> Self {
        let (grade, text) = match verdict {
            Verdict::Intact => (Grade::Live, phrase!("as written")),
            Verdict::Quoted => (Grade::Live, phrase!("as JSON")),
            Verdict::Inlined => (Grade::Live, phrase!("as text")),
            Verdict::Merged => (Grade::Live, phrase!("merged")),
            Verdict::Changed => (Grade::Warn, phrase!("changed")),
            Verdict::LosesWords => (Grade::Warn, phrase!("loses words")),
            Verdict::Unrun => (Grade::Warn, phrase!("lines not run")),
            Verdict::RolesMerged => (Grade::Warn, phrase!("roles merged")),
            Verdict::PartlyFetched => (Grade::Warn, phrase!("part by tools")),
            Verdict::ReadByModel => (Grade::Logic, phrase!("model reads it")),
            Verdict::Tools => (Grade::Logic, phrase!("through tools")),
            Verdict::Approximate => (Grade::Plain, phrase!("not known")),
            Verdict::NotInMenu => (Grade::Error, phrase!("not in its menu")),
            Verdict::OutOfReach => (Grade::Error, phrase!("out of reach")),
            Verdict::Fails => (Grade::Error, phrase!("fails")),
        };
        Self { grade, text }
    }
}

impl From<ChangeKind> for Verdict {
    fn from(kind: ChangeKind) -> Self {
        match kind {
            ChangeKind::Merged => Verdict::Merged,
            ChangeKind::Inlined => Verdict::Inlined,
            ChangeKind::RoleLost => Verdict::RolesMerged,
            ChangeKind::Opened | ChangeKind::Defused => Verdict::Changed,
            ChangeKind::Routed => Verdict::PartlyFetched,
        }
    }
}

impl From<ChangeKind> for Mark {
    fn from(kind: ChangeKind) -> Self {
        let (grade, text) = match kind {
            ChangeKind::Merged => (Grade::Plain, phrase!("Merged in")),
            ChangeKind::Inlined => (Grade::Plain, phrase!("Sent as text")),
            ChangeKind::RoleLost => (Grade::Warn, phrase!("Role lost")),
            ChangeKind::Opened => (Grade::Warn, phrase!("Opener added")),
            ChangeKind::Defused => (Grade::Warn, phrase!("Changed")),
            ChangeKind::Routed => (Grade::Warn, phrase!("Left to fetch")),
        };
        Self { grade, text }
    }
}
