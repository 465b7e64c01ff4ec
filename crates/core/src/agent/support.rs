//! What an agent does with a server's prompts and resources.

#[derive(Debug)]
pub struct Support {
    /// Which prompts a person can start.
    pub prompts: Reach,
    /// Which resources the model can read by itself.
    pub resources: Reach,
    pub turns: Turns,
    /// What is known to reach the model from a prompt, besides text.
    pub carries: &'static [Part],
    /// It sends `$1`, `$2` for values, fills them in afterwards, and then runs shell spans.
    pub expands_prompts: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    All,
    Partly,
    None,
    Unknown,
}

/// What becomes of a prompt's messages.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Turns {
    Kept,
    /// Kept, but they must start with the user and alternate.
    Alternating,
    /// Each becomes a block of one user turn.
    RolesLost,
    /// They become one text, without roles.
    Joined,
    FirstOnly,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Image,
    Audio,
    EmbeddedText,
    EmbeddedFile,
    Link,
}

impl Part {
    pub const ALL: &[Part] =
        &[Part::Image, Part::Audio, Part::EmbeddedText, Part::EmbeddedFile, Part::Link];
}

impl Support {
    /// Relies on nothing but one text message and the tools.
    pub(super) const UNKNOWN: Self = Self {
        prompts: Reach::Unknown,
        resources: Reach::Unknown,
        turns: Turns::Unknown,
        carries: &[],
        expands_prompts: false,
    };

    /// Whether some content can reach the model only through the tools.
    pub fn needs_tools(&self) -> bool {
        self.prompts != Reach::All
            || self.resources != Reach::All
            || self.expands_prompts
            || Part::ALL.iter().any(|part| !self.carries.contains(part))
    }
}
