use crate::Phrase;

/// One way in which a prompt was changed for an agent.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub kind: ChangeKind,
    /// The index of the authored message; `None` for the prompt as a whole.
    pub source: Option<usize>,
    pub reason: Phrase,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    Merged,
    Inlined,
    RoleLost,
    /// A user message was put in front.
    Opened,
    /// The model is told to fetch it through the tools.
    Routed,
    Defused,
}

impl ChangeKind {
    pub(super) fn at(self, source: usize, reason: Phrase) -> Change {
        Change { kind: self, source: Some(source), reason }
    }

    pub(super) fn overall(self, reason: Phrase) -> Change {
        Change { kind: self, source: None, reason }
    }
}
