//! A model picks from the served list, and proposes descriptions.

use cuebook_core::{
    Error, Result,
    address::{Address, canonical},
    bail,
    checks::{Question, text_of_read},
    item::{Content, Item},
    listing::ListedResource,
    render::Options,
};
use cuebook_models::{Choice, Models, Reply, Step};
use cuebook_workspace::{Candidate, Catalog, ItemId};
use jiff::Timestamp;
use serde::Serialize;
use tauri::async_runtime::block_on;
use ts_rs::TS;
use uuid::Uuid;

use crate::{jobs::Job, studio::Studio};

commands! {
    ask_model(job: Uuid, model: Uuid, question: String) -> Asked;
    score_question(job: Uuid, model: Uuid, id: ItemId, question: Question) -> Score;
    propose_description(job: Uuid, model: Uuid, id: ItemId) -> String;
}

#[derive(Serialize, TS)]
struct Asked {
    /// Those before the answer, again, since their events may reach the window after this does.
    steps: Vec<Step>,
    reply: Option<Reply>,
    failure: Option<Error>,
}

#[derive(Serialize, TS)]
struct Score {
    choice: Choice,
    /// The entry of the list that was picked.
    picked: Option<ListedResource>,
    passed: bool,
}

fn ask_model(studio: &Studio, job: Uuid, model: Uuid, question: String) -> Result<Asked> {
    let catalog = &studio.open()?.catalog;
    let (job, client) = (Job::start(studio, job), Models(&studio.home).client(model)?);
    let mut steps = Vec::new();
    let on_step = |step: Step| {
        if !matches!(step, Step::Answering { .. }) {
            steps.push(step.clone());
        }
        job.report(step);
    };
    let (list, read) = (resources(&whole_list(catalog)?), |uri: &str| catalog.read(uri));
    let outcome = block_on(client.ask(&list, &question, read, &job.cancel, on_step));
    Ok(Asked { steps, failure: outcome.as_ref().err().cloned(), reply: outcome.ok() })
}

fn score_question(
    studio: &Studio,
    job: Uuid,
    model: Uuid,
    id: ItemId,
    question: Question,
) -> Result<Score> {
    let list = whole_list(&studio.open()?.catalog)?;
    let (job, client) = (Job::start(studio, job), Models(&studio.home).client(model)?);
    let choice = block_on(client.pick(&resources(&list), &question.ask, &job.cancel))?.choice;
    let (Choice::Resource { uri } | Choice::Unfilled { uri }) = &choice else {
        return Ok(Score { choice, picked: None, passed: false });
    };
    let (picked, picks) = (entry_for(&list, uri), &question.picks);
    let passed = picked.is_some_and(|entry| entry.item == id)
        && (picks.is_empty() || canonical(picks) == canonical(uri));
    Ok(Score { picked: picked.map(|entry| entry.resource.clone()), choice, passed })
}

fn propose_description(studio: &Studio, job: Uuid, model: Uuid, id: ItemId) -> Result<String> {
    let item = studio.read(|store| store.draft(id))?;
    let text = text_of(&studio.open()?.catalog, id, &item)?;
    if text.trim().is_empty() {
        bail!(Invalid, "This item has no text to describe");
    }
    let (job, client) = (Job::start(studio, job), Models(&studio.home).client(model)?);
    block_on(client.describe(&item, &text, &job.cancel))
}

fn whole_list(catalog: &Catalog) -> Result<Vec<Candidate>> {
    catalog.rank("", 0, u32::MAX as usize)
}

fn resources(list: &[Candidate]) -> Vec<ListedResource> {
    list.iter().map(|entry| entry.resource.clone()).collect()
}

/// The entry at this address, or else the template that it fills in.
fn entry_for<'a>(list: &'a [Candidate], uri: &str) -> Option<&'a Candidate> {
    let is_filled = |entry: &&Candidate| {
        entry.is_template
            && Address::parse(&entry.resource.uri)
                .is_ok_and(|template| template.matches(uri).is_some())
    };
    list.iter().find(|entry| entry.resource.uri == uri).or_else(|| list.iter().find(is_filled))
}

/// What a description has to cover: for a template its source, and for a folder its list of files.
fn text_of(catalog: &Catalog, id: ItemId, item: &Item) -> Result<String> {
    let Some(resource) = item.resource() else { return Ok(item.texts().join("\n\n")) };
    Ok(match &resource.content {
        Content::Text { text, .. } => text.clone(),
        Content::LinkedFolder { .. } => {
            Vec::from_iter(catalog.linked_listing(id)?.iter().map(ListedResource::as_text))
                .join("\n")
        }
        Content::File { .. } | Content::LinkedFile { .. } => {
            let (renderer, now) = (catalog.compile(item.clone())?, Options::at(Timestamp::now()));
            text_of_read(renderer.read(&resource.uri, &catalog.library(), now)?)
        }
    })
}
