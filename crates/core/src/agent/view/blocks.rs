//! What reaches the model, with the origin of each run of text.

use serde::Serialize;
use ts_rs::TS;

use crate::{
    item::Role,
    render::{Contents, Data, Rendered, RenderedMessage},
};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "ClientBlock")]
pub struct Block {
    pub speaker: Speaker,
    pub spans: Vec<Span>,
    /// The MIME type of content that is not text.
    pub media: Option<String>,
    /// The end of the text was left out for display.
    pub abridged: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Speaker {
    User,
    Assistant,
    /// The result of a tool that the model has to call.
    Tool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "ClientSpan")]
pub struct Span {
    pub text: String,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "SpanOrigin")]
pub enum Origin {
    Written,
    Value,
    /// By Cuebook or by the agent.
    Added,
}

impl From<Role> for Speaker {
    fn from(role: Role) -> Self {
        match role {
            Role::User => Speaker::User,
            Role::Assistant => Speaker::Assistant,
        }
    }
}

impl Block {
    pub(super) fn of_text(speaker: Speaker, text: String, origin: Origin) -> Self {
        Self { speaker, spans: vec![Span { text, origin }], media: None, abridged: false }
    }

    pub fn of(speaker: Speaker, content: &Rendered) -> Self {
        let media = match content {
            Rendered::Image { mime_type, .. }
            | Rendered::Audio { mime_type, .. }
            | Rendered::Resource {
                contents: Contents { mime_type, data: Data::Blob { .. }, .. },
            } => Some(mime_type.clone()),
            Rendered::Link { resource } => {
                return Self::of_text(speaker, resource.as_text(), Origin::Written);
            }
            _ => None,
        };
        Self { speaker, spans: spans_of(content), media, abridged: false }
    }

    pub fn text(&self) -> String {
        self.spans.iter().map(|span| &*span.text).collect()
    }

    pub fn cut(&mut self, mut chars: usize) {
        for span in &mut self.spans {
            if let Some((end, _)) = span.text.char_indices().nth(chars) {
                span.text.truncate(end);
                self.abridged = true;
            }
            chars -= span.text.chars().count();
        }
        self.spans.retain(|span| !span.text.is_empty());
    }
}

fn spans_of(content: &Rendered) -> Vec<Span> {
    let (Rendered::Text { text, pieces }
    | Rendered::Resource { contents: Contents { data: Data::Text { text, pieces }, .. } }) =
        content
    else {
        return Vec::new();
    };
    if pieces.iter().flat_map(|piece| piece.text.bytes()).ne(text.bytes()) {
        return vec![Span { text: text.clone(), origin: Origin::Written }];
    }
    let origin = |substituted| if substituted { Origin::Value } else { Origin::Written };
    pieces.iter().map(|p| Span { text: p.text.clone(), origin: origin(p.substituted) }).collect()
}

/// Finds the written messages, spelled by `spell`, in the blocks; what lies between them was added.
/// The text never changes, and if a message cannot be found, neither does its marking.
pub fn mark_origins(blocks: &mut [Block], written: &[RenderedMessage], spell: fn(&str) -> String) {
    let spelled = |message: &RenderedMessage| {
        let spans = spans_of(&message.content).into_iter();
        Vec::from_iter(spans.map(|span| Span { text: spell(&span.text), ..span }))
    };
    let mut sought = written.iter().map(spelled).filter(|spans| !spans.is_empty()).peekable();
    let added = |text: &str| Span { text: text.to_owned(), origin: Origin::Added };
    let mut marked = Vec::new();
    for block in blocks.iter() {
        let (text, mut spans) = (block.text(), Vec::new());
        let mut rest = &*text;
        while block.spans.first().is_some_and(|span| span.origin != Origin::Added)
            && let Some(next) = sought.peek()
            && let Some((before, after)) =
                rest.split_once(&String::from_iter(next.iter().map(|span| &*span.text)))
        {
            spans.push(added(before));
            spans.extend(sought.next().into_iter().flatten());
            rest = after;
        }
        spans.push(added(rest));
        spans.retain(|span| !span.text.is_empty());
        marked.push(spans);
    }
    if sought.peek().is_none() {
        blocks.iter_mut().zip(marked).for_each(|(block, spans)| block.spans = spans);
    }
}
