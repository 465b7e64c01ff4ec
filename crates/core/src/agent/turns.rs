//! A prompt's messages, in the order and roles that an agent can take.

use super::{Change, ChangeKind, Profile, Turns};
use crate::{
    Phrase,
    item::Role,
    phrase,
    render::{Rendered, RenderedMessage},
};

pub fn arrange(profile: &Profile, messages: &mut Vec<RenderedMessage>, changes: &mut Vec<Change>) {
    let agent = profile.name;
    let reason = match profile.support.turns {
        Turns::Kept => return,
        Turns::RolesLost => return label_roles(agent, messages, changes),
        Turns::Alternating => phrase!(
            "{agent} refuses two messages in a row from one role, so they are merged",
            agent
        ),
        Turns::Joined => phrase!("{agent} joins all messages into one", agent),
        Turns::FirstOnly => {
            phrase!("{agent} uses only the first message, so all are merged into one", agent)
        }
        Turns::Unknown => {
            phrase!("{agent} is not known to use more than one message, so all are merged", agent)
        }
    };
    if profile.support.turns != Turns::Alternating {
        label_roles(agent, messages, changes);
    } else if let Some(first) = messages.first().filter(|first| first.role != Role::User) {
        let reason = phrase!("{agent} needs the user to speak first", agent);
        changes.push(ChangeKind::Opened.at(first.source, reason));
        messages.insert(0, from_user("Begin.".into(), first.source));
    }
    merge(messages, &reason, changes);
}

/// Makes every message the user's, with a line that names the speaker wherever that changes.
fn label_roles(agent: &str, messages: &mut Vec<RenderedMessage>, changes: &mut Vec<Change>) {
    if messages.iter().all(|message| message.role == Role::User) {
        return;
    }
    let mut speaker = None;
    for mut message in std::mem::take(messages) {
        let role = std::mem::replace(&mut message.role, Role::User);
        if role == Role::Assistant {
            let reason = phrase!("{agent} may not keep roles, so a label names the speaker", agent);
            changes.push(ChangeKind::RoleLost.at(message.source, reason));
        }
        if speaker.replace(role) != Some(role) {
            let label = format!("[{}]", role.as_str());
            match &message.content {
                Rendered::Text { text, .. } => {
                    message.content = Rendered::text(format!("{label}\n{text}"));
                }
                _ => messages.push(from_user(label, message.source)),
            }
        }
        messages.push(message);
    }
}

/// Joins neighbouring texts of one role.
fn merge(messages: &mut Vec<RenderedMessage>, reason: &Phrase, changes: &mut Vec<Change>) {
    messages.dedup_by(|next, kept| match (&mut kept.content, &next.content) {
        (Rendered::Text { text, pieces }, Rendered::Text { text: more, .. })
            if kept.role == next.role =>
        {
            text.push_str(if text.ends_with('\n') { "\n" } else { "\n\n" });
            text.push_str(more);
            pieces.clear();
            changes.push(ChangeKind::Merged.at(next.source, reason.clone()));
            true
        }
        _ => false,
    });
}

fn from_user(text: String, source: usize) -> RenderedMessage {
    RenderedMessage { role: Role::User, content: Rendered::text(text), source }
}
