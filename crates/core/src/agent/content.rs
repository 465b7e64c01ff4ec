//! Text in place of the content that an agent would drop.

use super::{Change, ChangeKind, Part, Profile, tools};
use crate::{
    Result, phrase,
    render::{Contents, Data, Library, Rendered, RenderedMessage, inlined},
};

/// `fetch` says how to get the whole prompt through the tools.
pub fn replace_dropped(
    profile: &Profile,
    messages: &mut [RenderedMessage],
    fetch: String,
    library: &dyn Library,
    changes: &mut Vec<Change>,
) -> Result<()> {
    let agent = profile.name;
    // The call repeats every value, so it is spelled out once.
    let mut fetch = Some(fetch);
    let mut fetch =
        || fetch.take().unwrap_or_else(|| format!("make the same {} call", tools::GET_PROMPT));
    let dropped = |part| !profile.support.carries.contains(&part);
    for message in messages {
        let (text, kind, reason) = match &message.content {
            Rendered::Image { mime_type, .. } if dropped(Part::Image) => (
                format!("[An image ({mime_type}) belongs here. To see it, {}]", fetch()),
                ChangeKind::Routed,
                phrase!("{agent} may drop an image, so a note says how to fetch it", agent),
            ),
            Rendered::Audio { name, .. } if dropped(Part::Audio) => (
                format!("[The recording \"{name}\" belongs here. To hear it, {}]", fetch()),
                ChangeKind::Routed,
                phrase!("{agent} may drop audio, so a note says how to fetch it", agent),
            ),
            Rendered::Resource { contents: Contents { uri, mime_type, data } } => match data {
                Data::Text { text, .. } if dropped(Part::EmbeddedText) => (
                    inlined(uri, text),
                    ChangeKind::Inlined,
                    phrase!("{agent} may drop an embedded resource, so it is sent as text", agent),
                ),
                Data::Blob { .. } if dropped(Part::EmbeddedFile) => (
                    format!(
                        "[A file ({mime_type}) belongs here. To read it, {}]",
                        tools::read_resource(uri)
                    ),
                    ChangeKind::Routed,
                    phrase!("{agent} may drop a file, so a note says how to fetch it", agent),
                ),
                _ => continue,
            },
            Rendered::Link { resource } if dropped(Part::Link) => {
                let uri = &resource.uri;
                let reason = phrase!("{agent} may drop a link, so it is sent as text", agent);
                if library.describe(uri)?.is_some() {
                    let label = [&*resource.name, &resource.description].join(": ");
                    let label = label.trim_end_matches([':', '.', ' ']);
                    let read = tools::read_resource(uri);
                    (format!("[Link to {label}. To read it, {read}]"), ChangeKind::Routed, reason)
                } else {
                    (format!("[Link to {uri}]"), ChangeKind::Inlined, reason)
                }
            }
            _ => continue,
        };
        message.content = Rendered::text(text);
        changes.push(kind.at(message.source, reason));
    }
    Ok(())
}
