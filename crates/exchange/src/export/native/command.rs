//! A prompt reduced to what a command file can hold: one text, with holes for its arguments.

use cuebook_core::{
    Phrase, Result, Values, bail,
    item::{Argument, Role, ValueType},
    phrase,
    render::{Contents, Data, Library, Options, Rendered, Renderer},
    template::{TagKind, tags},
};
use jiff::Timestamp;
use regex::Captures;

/// Any moment other than the present.
pub const CLOCK: Timestamp = Timestamp::UNIX_EPOCH;

pub struct Command {
    pub description: String,
    /// Those that have a hole.
    pub arguments: Vec<Argument>,
    /// A hole is an argument's index between two private-use characters.
    pub text: String,
    pub notes: Vec<Phrase>,
}

impl Command {
    pub fn of(renderer: &Renderer, library: &dyn Library) -> Result<Self> {
        let item = renderer.item();
        let (mut arguments, mut holes, mut notes) = (Vec::new(), Values::new(), Vec::new());
        for argument in item.prompt().into_iter().flat_map(|prompt| &prompt.arguments) {
            let (name, default) = (&argument.name, &argument.default);
            let is_text = matches!(argument.value_type, ValueType::Text | ValueType::LongText);
            match renderer.has_logic(&[name]) {
                true if is_text => notes.push(phrase!(
                    "Conditions and filters on “{name}” are settled as if it were given",
                    name
                )),
                true if argument.required => {
                    bail!(
                        Invalid,
                        "Its text depends on “{name}”, and a command file has no logic",
                        name
                    )
                }
                true => {
                    notes.push(phrase!(
                        "“{name}” is fixed at its default, since a command file has no logic",
                        name
                    ));
                    continue;
                }
                false if !is_text => notes.push(phrase!("“{name}” takes any text", name)),
                false => {}
            }
            if !default.is_empty() {
                notes.push(phrase!("“{name}” loses its default, “{default}”", name, default));
            }
            holes.insert(name.clone(), format!("\u{e000}{}\u{e001}", arguments.len()));
            arguments.push(argument.clone());
        }
        let render = |now| {
            renderer.prompt_with_placeholders(&Values::new(), &holes, library, Options::at(now))
        };
        let prompt = match render(Timestamp::now()) {
            Err(error) if has_hole(&error.to_string()) => {
                bail!(Invalid, "It embeds a resource that an argument decides")
            }
            prompt => prompt?,
        };
        if render(CLOCK)? != prompt {
            notes.push(phrase!("The date and time are those of the export"));
        }

        let mut tags = item.texts().into_iter().flat_map(tags);
        if tags.any(|tag| matches!(tag.kind, TagKind::Comment { .. })) {
            notes.push(phrase!(
                "Its notes are left out, with any imported settings such as `allowed-tools`"
            ));
        }

        let has_turns = prompt.messages.iter().any(|message| message.role != Role::User);
        notes.extend(has_turns.then(|| phrase!("Its turns are joined into one message")));
        let mut parts = Vec::new();
        for message in prompt.messages {
            let Some(text) = text_of(message.content, &mut notes)? else { continue };
            let role = message.role.as_str();
            parts.push(if has_turns { format!("<{role}>\n{text}\n</{role}>") } else { text });
        }
        if parts.is_empty() {
            bail!(Invalid, "It has no text");
        }
        let description = if item.description.is_empty() { &item.title } else { &item.description };
        Ok(Self { description: description.clone(), arguments, text: parts.join("\n\n"), notes })
    }

    /// Writes `placeholder` of each hole's index and argument name into it.
    pub fn fill(&mut self, placeholder: impl Fn(usize, &str) -> String) {
        let filled =
            pattern!("\u{e000}([0-9]+)\u{e001}").replace_all(&self.text, |found: &Captures| {
                let index = found[1].parse().unwrap_or(usize::MAX);
                let argument = self.arguments.get(index);
                argument.map_or_else(|| found[0].to_owned(), |a| placeholder(index, &a.name))
            });
        self.text = filled.into_owned();
    }
}

/// In a URI, a hole may be percent-encoded.
fn has_hole(text: &str) -> bool {
    text.contains('\u{e000}') || text.contains("%EE%80%80")
}

fn text_of(content: Rendered, notes: &mut Vec<Phrase>) -> Result<Option<String>> {
    let (text, note) = match content {
        Rendered::Text { text, .. } => return Ok(Some(text)),
        Rendered::Resource { contents: Contents { data: Data::Text { text, .. }, .. } } => {
            (Some(text), phrase!("Embedded resources are copied in as they are now"))
        }
        Rendered::Link { resource } if has_hole(&resource.uri) => {
            bail!(Invalid, "It links to an address that an argument decides")
        }
        Rendered::Link { resource } => (Some(resource.as_text()), phrase!("Links are plain text")),
        _ => (None, phrase!("Images, audio and other binary content are left out")),
    };
    if !notes.contains(&note) {
        notes.push(note);
    }
    Ok(text)
}
