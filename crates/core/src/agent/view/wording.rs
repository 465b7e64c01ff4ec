//! What an agent makes of the messages that it is served.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Block, Origin, Screen, Speaker, line};
use crate::{
    agent::Wording,
    render::{Contents, Data, Rendered, RenderedMessage},
    text::json_escaped,
};

/// Stands for the file in which the agent saves a copy.
const SAVED_AT: &str = "‹path›";

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$([0-9]+)").expect("the pattern is fixed"));

pub fn blocks(
    wording: Wording,
    server: &str,
    screen: &Screen,
    messages: &[RenderedMessage],
) -> Vec<Block> {
    let typed = screen.typed.as_deref().unwrap_or_default();
    let served = messages.iter().map(|message| Block::of(message.role.into(), &message.content));
    match wording {
        Wording::AsServed => served.collect(),
        Wording::Quoted => served
            .take(1)
            .map(|block| said(format!("\"{}\"", json_escaped(&block.text()))))
            .collect(),
        Wording::Expanded => {
            let text = Vec::from_iter(served.map(|block| block.text())).join("\n");
            vec![said(expanded(&text, typed))]
        }
        Wording::Announced => {
            let announced = messages.iter().flat_map(|message| announce(server, &message.content));
            [echo(&screen.command, typed.trim())].into_iter().chain(announced).collect()
        }
    }
}

fn said(text: String) -> Block {
    Block::of_text(Speaker::User, text, Origin::Written)
}

fn added(text: String) -> Block {
    Block::of_text(Speaker::User, text, Origin::Added)
}

/// The highest placeholder in the text takes all the words that remain.
fn expanded(text: &str, typed: &str) -> String {
    let words = line::pieces(typed);
    let number = |found: &Captures| found[1].parse().unwrap_or(usize::MAX);
    let Some(highest) = PLACEHOLDER.captures_iter(text).map(|found| number(&found)).max() else {
        return format!("{text}\n\n{typed}").trim().to_owned();
    };
    let filled = PLACEHOLDER.replace_all(text, |found: &Captures| {
        let rest = words.get(number(found).saturating_sub(1)..).unwrap_or_default();
        if number(found) == highest {
            rest.join(" ")
        } else {
            rest.first().cloned().unwrap_or_default()
        }
    });
    filled.trim().to_owned()
}

fn echo(command: &str, typed: &str) -> Block {
    let name = command.trim_start_matches('/');
    let mut text = format!(
        "<command-message>{name}</command-message>\n<command-name>{command}</command-name>"
    );
    if !typed.is_empty() {
        text += &format!("\n<command-args>{typed}</command-args>");
    }
    added(text)
}

fn announce(server: &str, content: &Rendered) -> Vec<Block> {
    let image =
        || [Block::of(Speaker::User, content), added(format!("[Image: source: {SAVED_AT}]"))];
    let saved = |mime_type: &str, base64: &str| {
        format!("Binary content ({mime_type}, {}) saved to {SAVED_AT}", size(byte_count(base64)))
    };
    match content {
        Rendered::Text { text, .. } => vec![said(text.clone())],
        Rendered::Image { .. } => image().into(),
        Rendered::Audio { mime_type, base64, .. } => {
            vec![added(format!("[Audio from {server}] {}", saved(mime_type, base64)))]
        }
        Rendered::Resource { contents: Contents { uri, mime_type, data } } => {
            let from = format!("[Resource from {server} at {uri}] ");
            match data {
                Data::Text { text, .. } => vec![said(from + text)],
                Data::Blob { .. } if is_picture(mime_type) => {
                    [added(from)].into_iter().chain(image()).collect()
                }
                Data::Blob { base64 } => vec![added(from + &saved(mime_type, base64))],
            }
        }
        Rendered::Link { resource } => {
            let mut text = format!("[Resource link: {}] {}", resource.name, resource.uri);
            if !resource.description.is_empty() {
                text += &format!(" ({})", resource.description);
            }
            vec![added(text)]
        }
    }
}

fn is_picture(mime_type: &str) -> bool {
    matches!(mime_type, "image/png" | "image/jpeg" | "image/gif" | "image/webp")
}

pub fn byte_count(base64: &str) -> usize {
    base64.trim_end_matches('=').len() * 3 / 4
}

fn size(bytes: usize) -> String {
    let rounded = |amount: f64| (amount * 10.0).round() / 10.0;
    match bytes as f64 / 1024.0 {
        ..1.0 => format!("{bytes} bytes"),
        kilobytes @ ..1024.0 => format!("{}KB", rounded(kilobytes)),
        kilobytes => format!("{}MB", rounded(kilobytes / 1024.0)),
    }
}
