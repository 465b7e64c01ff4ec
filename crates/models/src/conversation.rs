//! Rendered messages, as the strictly alternating turns that every provider takes.

use cuebook_core::{
    Phrase, Result, bail,
    item::Role,
    mime, phrase,
    render::{Contents, Data, Rendered, RenderedMessage, inlined},
};
use genai::chat::{ChatMessage, ChatRequest, ContentPart, MessageContent};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Provider;

/// What the model or the user said after the prompt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ModelTurn")]
pub struct Turn {
    pub role: Role,
    pub text: String,
}

/// What a run would add to these messages, or why it would refuse them.
pub fn check(provider: Provider, messages: &[RenderedMessage]) -> Result<Vec<Phrase>> {
    Ok(Conversation::new(provider, messages, &[])?.notes)
}

#[derive(Default)]
pub struct Conversation {
    turns: Vec<(Role, Vec<ContentPart>)>,
    notes: Vec<Phrase>,
}

impl Conversation {
    pub fn new(provider: Provider, messages: &[RenderedMessage], later: &[Turn]) -> Result<Self> {
        let mut this = Self::default();
        for message in messages {
            this.push(message.role, part(provider, message)?);
        }
        // Before the later turns too, so that a follow-up repeats what the model first saw.
        this.end_with_user();
        for turn in later {
            this.push(turn.role, ContentPart::from_text(&turn.text));
        }
        this.end_with_user();
        match this.turns.first() {
            None => bail!(Invalid, "There is nothing to send: the messages are empty"),
            Some((Role::User, _)) => {}
            Some((Role::Assistant, _)) => {
                this.turns.insert(0, (Role::User, vec![ContentPart::from_text("Begin.")]));
                this.notes.push(phrase!("The user must speak first, so “Begin.” is added"));
            }
        }
        Ok(this)
    }

    pub fn into_request(self) -> ChatRequest {
        let messages = self.turns.into_iter().map(|(role, parts)| match role {
            Role::User => ChatMessage::user(MessageContent::from_parts(parts)),
            Role::Assistant => ChatMessage::assistant(MessageContent::from_parts(parts)),
        });
        ChatRequest::new(messages.collect())
    }

    fn push(&mut self, role: Role, part: ContentPart) {
        // Anthropic and Gemini refuse blank text.
        if part.as_text().is_some_and(|text| text.trim().is_empty()) {
            return;
        }
        let Some((_, parts)) = self.turns.last_mut().filter(|(last, _)| *last == role) else {
            return self.turns.push((role, vec![part]));
        };
        match (parts.last_mut(), part) {
            (Some(ContentPart::Text(last)), ContentPart::Text(text)) => {
                last.extend(["\n\n", &text])
            }
            // Ollama's one text would otherwise run together across an image.
            (Some(_), ContentPart::Text(text)) => parts.push(format!("\n\n{text}").into()),
            (_, part) => parts.push(part),
        }
    }

    /// Some models carry on from a last assistant message, some ignore it and some refuse it.
    fn end_with_user(&mut self) {
        if matches!(self.turns.last(), Some((Role::Assistant, _))) {
            self.push(Role::User, ContentPart::from_text("Continue."));
            self.notes.push(phrase!("The user must speak last, so “Continue.” is added"));
        }
    }
}

fn part(provider: Provider, message: &RenderedMessage) -> Result<ContentPart> {
    let (mime_type, base64) = match &message.content {
        Rendered::Text { text, .. } => return Ok(ContentPart::from_text(text)),
        Rendered::Link { resource } => return Ok(resource.as_text().into()),
        Rendered::Image { mime_type, base64 } | Rendered::Audio { mime_type, base64, .. } => {
            (mime_type, base64)
        }
        Rendered::Resource { contents: Contents { uri, mime_type, data } } => match data {
            Data::Text { text, .. } => {
                return Ok(inlined(uri, text).into());
            }
            Data::Blob { base64 } => (mime_type, base64),
        },
    };
    // The library would drop these files without a word.
    if message.role == Role::Assistant {
        let number = message.source + 1;
        bail!(
            Invalid,
            "Message {number} has a file, which a model takes only from the user",
            number
        );
    }
    let Some(sent_as) = file_type(provider, mime_type) else {
        bail!(Invalid, "This provider cannot take {kind} files", kind = mime_type);
    };
    let name = (sent_as == "application/pdf").then(|| "document.pdf".to_owned());
    Ok(ContentPart::from_binary_base64(sent_as, base64.as_str(), name))
}

/// The provider's name for a type of file, if its API takes that type.
fn file_type(provider: Provider, mime_type: &str) -> Option<String> {
    use Provider::*;
    let plain = mime::essence(mime_type);
    let plain = match plain.as_str() {
        "audio/x-wav" | "audio/wave" | "audio/vnd.wave" => "audio/wav",
        "audio/mpeg" => "audio/mp3",
        "audio/x-flac" => "audio/flac",
        other => other,
    };
    let takes = match plain {
        "image/png" | "image/jpeg" | "image/webp" => true,
        "image/gif" => matches!(provider, OpenAi | Anthropic),
        "application/pdf" => provider != Ollama,
        "audio/wav" | "audio/mp3" => matches!(provider, OpenAi | Gemini),
        "image/heic" | "image/heif" | "audio/aac" | "audio/flac" | "audio/ogg" => {
            provider == Gemini
        }
        _ => false,
    };
    takes.then(|| plain.to_owned())
}
