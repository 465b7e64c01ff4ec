//! A model's proposal for a description.

use cuebook_core::{Result, bail, item::Item, limits, summary::shorten};

use crate::{Cancel, Client, Ending};

impl Client {
    /// `text` is what the item says: a resource's contents, or a prompt's messages.
    pub async fn describe(&self, item: &Item, text: &str, cancel: &Cancel) -> Result<String> {
        let Item { name, title, description, .. } = item;
        let (kind, verb) =
            if item.resource().is_some() { ("resource", "read") } else { ("prompt", "use") };
        let text = shorten(text, limits::DESCRIBED_CHARS);
        let labels =
            [("Its title", title), ("Its present description, to improve on", description)];
        let labels = labels.iter().filter(|(_, value)| !value.is_empty());
        let labels: String = labels.map(|(label, value)| format!("{label}: {value}\n\n")).collect();
        let prompt = format!(
            "Here is the text of a {kind} named \"{name}\":\n\n{text}\n\n{labels}\
             In one or two sentences, in the language of the text, describe what this {kind} \
             covers and when to {verb} it. Reply with only the description."
        );
        let reply = self.reply_to(prompt, cancel).await?.whole()?;
        let proposal = unwrap(reply.conclusion());
        if proposal.is_empty() || reply.ending == Ending::Length {
            bail!(Failed, "No description can be made out from the model's reply");
        }
        Ok(proposal)
    }
}

/// The first paragraph, without a lead-in, a label or quotation marks around it.
fn unwrap(reply: &str) -> String {
    let lines = reply.lines().map(str::trim).filter(|line| !line.starts_with("```"));
    let lines = lines.skip_while(|line| line.is_empty() || line.ends_with([':', '：']));
    let paragraph = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    let text = paragraph.strip_prefix("Description:").unwrap_or(&paragraph).trim();
    let inside = text.strip_prefix(['"', '“']).and_then(|text| text.strip_suffix(['"', '”']));
    inside.filter(|inside| !inside.contains(['"', '“'])).unwrap_or(text).to_owned()
}
