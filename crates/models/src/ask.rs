//! A model finds its own way: it sees the list, picks a resource, and answers from it.

use cuebook_core::{
    Context, Result, bail,
    item::Role,
    limits,
    listing::ListedResource,
    phrase,
    render::{Contents, Rendered, RenderedMessage},
};
use serde::Serialize;
use ts_rs::TS;

use crate::{Cancel, Choice, Client, Reply};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "ModelPick")]
pub struct Pick {
    pub choice: Choice,
    pub reply: Reply,
}

/// In the order in which they come.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "AskStep")]
pub enum Step {
    /// All that the model sees before it picks.
    Listed {
        prompt: String,
    },
    /// What arrived of a pick that failed or was stopped. It is the last step.
    CutShort {
        text: String,
    },
    Picked {
        pick: Pick,
    },
    Read {
        contents: Vec<Contents>,
    },
    /// The next piece of the answer.
    Answering {
        text: String,
    },
}

impl Pick {
    fn of_reply(reply: Reply, resources: &[ListedResource]) -> Result<Self> {
        let reply = reply.whole()?;
        Ok(Self { choice: Choice::of_reply(reply.conclusion(), resources), reply })
    }
}

impl Client {
    /// The pick alone. A failed or cancelled run is an error, so that it is never scored as a miss.
    pub async fn pick(
        &self,
        resources: &[ListedResource],
        question: &str,
        cancel: &Cancel,
    ) -> Result<Pick> {
        let reply = self.reply_to(pick_prompt(resources, question)?, cancel).await?;
        Pick::of_reply(reply, resources)
    }

    /// Returns the answer. Without a pick to read, it stops after [`Step::Picked`] and says why.
    pub async fn ask(
        &self,
        resources: &[ListedResource],
        question: &str,
        read: impl FnOnce(&str) -> Result<Vec<Contents>>,
        cancel: &Cancel,
        mut on_step: impl FnMut(Step),
    ) -> Result<Reply> {
        let prompt = pick_prompt(resources, question)?;
        on_step(Step::Listed { prompt: prompt.clone() });
        let reply = self.reply_to(prompt, cancel).await?;
        let text = reply.text.clone();
        let pick = Pick::of_reply(reply, resources).inspect_err(|_| {
            if !text.is_empty() {
                on_step(Step::CutShort { text });
            }
        })?;
        on_step(Step::Picked { pick: pick.clone() });
        let uri = match pick.choice {
            Choice::Resource { uri } => uri,
            Choice::Unfilled { uri } => {
                bail!(NotFound, "The model picked {uri} but did not fill it in", uri)
            }
            Choice::Nothing => bail!(NotFound, "The model found no resource that fits"),
            Choice::Unclear => bail!(NotFound, "No pick can be made out from the model's reply"),
        };
        let contents =
            read(&uri).context(|| phrase!("Cannot read the model's pick, {uri}", uri))?;
        on_step(Step::Read { contents: contents.clone() });

        let request = format!("Answer this question from the resource above.\n\n{question}");
        let contents = contents.into_iter().map(|contents| Rendered::Resource { contents });
        let messages: Vec<_> = contents.chain([Rendered::text(request)]).map(from_user).collect();
        self.run(&messages, &[], cancel, |text| on_step(Step::Answering { text: text.into() }))
            .await
    }

    pub(crate) async fn reply_to(&self, prompt: String, cancel: &Cancel) -> Result<Reply> {
        self.run(&[from_user(Rendered::text(prompt))], &[], cancel, |_| {}).await
    }
}

fn from_user(content: Rendered) -> RenderedMessage {
    RenderedMessage { role: Role::User, content, source: 0 }
}

/// Plain text, so that a model with no tool calling can answer it.
fn pick_prompt(resources: &[ListedResource], question: &str) -> Result<String> {
    if question.trim().is_empty() {
        bail!(Invalid, "Enter a question");
    }
    if resources.is_empty() {
        bail!(Invalid, "There are no resources to pick from");
    }
    let mut prompt = String::from(
        "Choose the one resource that best answers the question. \
         Reply with its URI, or NONE if none fits.\n",
    );
    if resources.iter().any(|resource| resource.uri.contains('{')) {
        prompt += "Where a URI has a part in braces, put a value in its place.\n";
    }
    for ListedResource { uri, name, title, description, .. } in resources {
        let label = if title.is_empty() { name.clone() } else { format!("{name}, {title}") };
        let entry = format!("{uri} ({label}): {description}");
        // On one line, so that a description cannot pass for another entry.
        prompt += &format!("\n- {}", entry.split_whitespace().collect::<Vec<_>>().join(" "));
        limits::check_text(prompt.len())?;
    }
    let question = question.trim();
    // Asked for less than a sentence, a small model tends to repeat the whole list.
    Ok(format!(
        "{prompt}\n\nWhich one URI is best for \"{question}\"? Answer in one short sentence."
    ))
}
