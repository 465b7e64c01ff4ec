//! Running a prompt on a model.

use std::sync::Arc;

use cuebook_core::{
    Phrase, Result, Values, bail, error,
    render::{Options, RenderedMessage},
};
use cuebook_models::{Models, Provider, Reply, Step, Turn};
use cuebook_workspace::ItemId;
use jiff::Timestamp;
use parking_lot::Mutex;
use serde::Deserialize;
use tauri::{Manager, async_runtime::block_on};
use ts_rs::TS;
use uuid::Uuid;

use crate::{jobs::Job, studio::Studio};

commands! {
    run_notes(provider: Provider, id: ItemId, values: Values) -> Vec<Phrase>;
    start_conversation(job: Uuid, model: Uuid, id: ItemId, values: Values) -> Reply;
    follow_up(job: Uuid, model: Uuid, id: ItemId, later: Vec<Turn>) -> Reply;
    run_example(job: Uuid, model: Uuid, id: ItemId, version: Version, values: Values) -> Reply;
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "PromptVersion")]
enum Version {
    Draft,
    /// What agents get, with the snippets and resources that a held prompt has pinned.
    Served,
}

/// What the preview last sent, which follow-ups repeat even if the prompt has changed since.
#[derive(Default)]
pub struct OpenConversation(Mutex<Option<(ItemId, Arc<[RenderedMessage]>)>>);

/// What a run would add to the draft, or why it would be refused. Sends nothing.
fn run_notes(
    studio: &Studio,
    provider: Provider,
    id: ItemId,
    values: Values,
) -> Result<Vec<Phrase>> {
    cuebook_models::check(provider, &render(studio, id, Version::Draft, &values)?)
}

fn start_conversation(
    studio: &Studio,
    job: Uuid,
    model: Uuid,
    id: ItemId,
    values: Values,
) -> Result<Reply> {
    let messages: Arc<[_]> = render(studio, id, Version::Draft, &values)?.into();
    *studio.app.state::<OpenConversation>().0.lock() = Some((id, messages.clone()));
    run(studio, job, model, &messages, &[])
}

fn follow_up(
    studio: &Studio,
    job: Uuid,
    model: Uuid,
    id: ItemId,
    later: Vec<Turn>,
) -> Result<Reply> {
    let open = studio.app.state::<OpenConversation>().0.lock().clone();
    let Some((_, messages)) = open.filter(|(item, _)| *item == id) else {
        bail!(NotFound, "This conversation has ended. Run the prompt again");
    };
    run(studio, job, model, &messages, &later)
}

fn run_example(
    studio: &Studio,
    job: Uuid,
    model: Uuid,
    id: ItemId,
    version: Version,
    values: Values,
) -> Result<Reply> {
    let messages = render(studio, id, version, &values)?;
    run(studio, job, model, &messages, &[])
}

fn render(
    studio: &Studio,
    id: ItemId,
    version: Version,
    values: &Values,
) -> Result<Vec<RenderedMessage>> {
    let catalog = &studio.open()?.catalog;
    catalog.refresh()?;
    let prompt = match version {
        Version::Draft => {
            let renderer = catalog.compile(studio.read(|store| store.draft(id))?)?;
            renderer.prompt(values, &catalog.library(), Options::at(Timestamp::now()))?
        }
        Version::Served => {
            let served = studio.read(|store| {
                let revision = store.summary(id)?.served;
                store
                    .content(revision.ok_or_else(|| error!(NotFound, "This prompt is not served"))?)
            })?;
            catalog.render(&served.name, values)?
        }
    };
    Ok(prompt.messages)
}

fn run(
    studio: &Studio,
    job: Uuid,
    model: Uuid,
    messages: &[RenderedMessage],
    later: &[Turn],
) -> Result<Reply> {
    let (job, client) = (Job::start(studio, job), Models(&studio.home).client(model)?);
    let on_text = |text: &str| job.report(Step::Answering { text: text.into() });
    block_on(client.run(messages, later, &job.cancel, on_text))
}
