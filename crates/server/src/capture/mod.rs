//! Copying another MCP server's prompts and resources, as its client.

mod client;
mod prompt;
mod resource;

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use cuebook_core::{
    Context, Progress, Result,
    capture::Capture,
    item::{Body, Icon, Item, StoredFile},
    mime, phrase, skill,
};
use cuebook_workspace::content_hash;
use serde_json::Value;

use self::client::Client;

/// How soon a cancel ends a wait for the server.
const CANCEL_CHECK: Duration = Duration::from_millis(50);

pub struct Remote {
    /// An `http(s)` URL, or a command that is split into words but not given to a shell.
    pub address: String,
    /// Sent as a bearer token to a URL.
    pub token: Option<String>,
}

/// Blocks until all is copied, and stops the server if it started one.
pub fn capture(remote: &Remote, progress: &Progress) -> Result<Capture> {
    progress.begin(phrase!("Asking the server"), None)?;
    let copied = async {
        let client =
            Client::connect(remote).await.context(|| phrase!("Cannot reach the server"))?;
        let capture = copy(&client, remote, progress).await;
        client.close().await;
        capture.context(|| phrase!("Cannot list what the server has"))
    };
    let cancelled = async {
        loop {
            tokio::time::sleep(CANCEL_CHECK).await;
            progress.check()?;
        }
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        tokio::select! { capture = copied => capture, error = cancelled => error }
    })
}

async fn copy(client: &Client, remote: &Remote, progress: &Progress) -> Result<Capture> {
    let (prompts, resources) = (client.prompts().await?, client.resources().await?);
    let (skill_files, resources): (Vec<_>, Vec<_>) =
        resources.into_iter().partition(|listed| text(&listed["uri"]).starts_with(skill::SCHEME));
    progress.begin(phrase!("Copying from the server"), Some(prompts.len() + resources.len()))?;
    let mut items = Vec::new();
    for listed in prompts {
        items.push((text(&listed["name"]), prompt::capture(client, &listed).await));
        progress.advance()?;
    }
    for listed in resources {
        items.push((text(&listed["uri"]), resource::capture(client, &listed).await));
        progress.advance()?;
    }
    let why = phrase!(
        "The server makes a URI template's content on demand, so only the resources that it lists are copied"
    );
    let templates = client.templates().await?;
    let skipped = templates.iter().map(|listed| (text(&listed["uriTemplate"]), why.clone()));
    let why = phrase!("It is part of a skill. Import the skill from its folder");
    let skipped =
        skipped.chain(skill_files.iter().map(|listed| (text(&listed["uri"]), why.clone())));
    let (name, address) = (client.name(), remote.address.trim().to_owned());
    Ok(Capture { name, address, items, skipped: skipped.collect() })
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// An item with the details that prompts and resources share.
fn item(listed: &Value, body: Body) -> Item {
    let mut item = Item::new(text(&listed["name"]).trim(), body);
    (item.title, item.description) = (text(&listed["title"]), text(&listed["description"]));
    let icons = list(&listed["icons"]).iter().map(|icon| Icon {
        src: text(&icon["src"]),
        mime_type: text(&icon["mimeType"]),
        sizes: list(&icon["sizes"]).iter().map(text).collect(),
    });
    item.icons = icons.collect();
    item
}

/// Decodes binary content, whose bytes it adds to `files`.
fn stored(
    name: &str,
    base64: &Value,
    kind: &Value,
    files: &mut Vec<Vec<u8>>,
) -> Result<StoredFile> {
    let bytes = BASE64_STANDARD.decode(text(base64))?;
    let mime_type = kind.as_str().unwrap_or_else(|| mime::of_file(name, &bytes)).to_owned();
    let (hash, size) = (content_hash(&bytes), bytes.len() as u64);
    files.push(bytes);
    Ok(StoredFile { hash, name: name.to_owned(), mime_type, size })
}
