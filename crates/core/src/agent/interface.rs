//! How a person reaches prompts and resources in an agent, and how it words them for the model.

/// In a pattern, `{server}`, `{name}` and `{uri}` stand for those of the item.
#[derive(Debug)]
pub struct Interface {
    pub terminal: bool,
    /// `None` if it has no prompt menu, or none that is documented.
    pub menu: Option<Menu>,
    pub wording: Wording,
    pub picker: Option<Picker>,
}

#[derive(Debug)]
pub struct Menu {
    /// What a person does to open it.
    pub opener: &'static str,
    pub row: &'static str,
    /// Empty if a prompt is picked rather than typed.
    pub command: &'static str,
    pub spelling: Spelling,
    pub entry: Entry,
    /// After this many, the description is cut.
    pub description_lines: u8,
    pub lists_arguments: bool,
}

/// What becomes of a prompt's name in its command.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spelling {
    AsIs,
    /// A name with a space is listed, but is an unknown command.
    OneWord,
    SpacesToHyphens,
    /// All but ASCII letters, digits, `_` and `-` become `_`.
    Underscores,
}

/// How the text after a command becomes arguments.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Entry {
    /// A word each, in order.
    Words,
    /// `--name="value"`, or words for the required ones.
    Flags,
    /// A word each, and the last takes the rest.
    Placeholders,
    /// `name=value`, split at spaces whatever the quotes.
    Pairs,
    /// All of it is one value. A prompt with more arguments is not in the menu.
    Single,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wording {
    AsServed,
    /// The command comes first, and content other than text is announced in brackets.
    Announced,
    /// As a JSON string.
    Quoted,
    /// With its placeholders filled in.
    Expanded,
}

/// Where a person attaches a resource.
#[derive(Debug)]
pub struct Picker {
    pub opener: &'static str,
    /// `{title}` is the title, or else the name.
    pub row: &'static str,
    /// Empty if a resource is picked rather than typed.
    pub mention: &'static str,
    /// Characters that end a mention, besides white space.
    pub mention_ends: &'static str,
    pub files: Files,
}

/// What becomes of a binary resource that a person attaches.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Files {
    Attached,
    SizeNote,
    Only { mime_types: &'static [&'static str], bytes: usize },
}

impl Interface {
    pub(super) const UNKNOWN: Self =
        Self { terminal: false, menu: None, wording: Wording::AsServed, picker: None };
}

impl Menu {
    pub(super) const SLASH: Self = Self {
        opener: "/",
        row: "/{name}",
        command: "/{name}",
        spelling: Spelling::AsIs,
        entry: Entry::Unknown,
        description_lines: 1,
        lists_arguments: false,
    };

    pub fn lists_prompt(&self, arguments: usize) -> bool {
        self.entry != Entry::Single || arguments < 2
    }
}

impl Picker {
    pub(super) const MENTION: Self = Self {
        opener: "@",
        row: "{server}:{uri}",
        mention: "@{server}:{uri}",
        mention_ends: "",
        files: Files::Attached,
    };
}

impl Spelling {
    pub(super) fn apply(self, name: &str) -> String {
        match self {
            Spelling::AsIs | Spelling::OneWord => name.to_owned(),
            Spelling::SpacesToHyphens => Vec::from_iter(name.split_whitespace()).join("-"),
            // JavaScript replaces each UTF-16 unit.
            Spelling::Underscores => (name.encode_utf16())
                .map(|unit| u8::try_from(unit).map_or('_', char::from))
                .map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' })
                .collect(),
        }
    }
}

/// Fills a pattern in one pass, so that braces in a value stay as they are.
pub(super) fn fill(pattern: &'static str, values: &[(&'static str, &str)]) -> String {
    let values = values.iter().map(|&(name, value)| (name.into(), value.to_owned())).collect();
    crate::Phrase { pattern: pattern.into(), values, cause: None }.to_string()
}
