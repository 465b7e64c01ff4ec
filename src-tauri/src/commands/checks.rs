//! Saved examples and questions, and the list as a model gets it.

use cuebook_core::{
    Phrase, Result,
    checks::{Checks, Example, Question},
    limits::RANKED,
    summary::shorten,
    tokens,
};
use cuebook_workspace::{Candidate, CheckResults, ItemId, ListCost, QuestionResult};
use serde::Serialize;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    run_checks(id: ItemId) -> CheckResults;
    try_example(id: ItemId, example: Example) -> Trial;
    example_output(id: ItemId, example: Example) -> String;
    replace_example(id: ItemId, old: Option<Example>, new: Option<Example>) -> ();
    replace_question(id: ItemId, old: Option<Question>, new: Option<Question>) -> ();
    saved_questions() -> Vec<QuestionResult>;
    rank_resources(question: String, page: usize) -> Ranked;
    list_cost() -> ListCost;
}

const SHOWN_CHARS: usize = 5000;

#[derive(Serialize, TS)]
struct Trial {
    /// The start of the result.
    output: String,
    tokens: usize,
    failures: Vec<Phrase>,
}

#[derive(Serialize, TS)]
struct Ranked {
    /// Each with the tokens that reading it costs.
    candidates: Vec<(Candidate, usize)>,
    more: bool,
}

fn run_checks(studio: &Studio, id: ItemId) -> Result<CheckResults> {
    studio.open()?.catalog.check(id)
}

fn try_example(studio: &Studio, id: ItemId, example: Example) -> Result<Trial> {
    let output = example_output(studio, id, example.clone());
    let text = output.as_deref().unwrap_or_default();
    let (shown, tokens) = (shorten(text, SHOWN_CHARS), tokens::estimate(text));
    Ok(Trial { output: shown, tokens, failures: example.failures(output) })
}

fn example_output(studio: &Studio, id: ItemId, example: Example) -> Result<String> {
    let catalog = &studio.open()?.catalog;
    example.output(&catalog.compile(studio.read(|store| store.draft(id))?)?, &catalog.library())
}

fn replace_example(
    studio: &Studio,
    id: ItemId,
    old: Option<Example>,
    new: Option<Example>,
) -> Result<()> {
    replace(studio, id, |checks| &mut checks.examples, old, new)
}

fn replace_question(
    studio: &Studio,
    id: ItemId,
    old: Option<Question>,
    new: Option<Question>,
) -> Result<()> {
    replace(studio, id, |checks| &mut checks.questions, old, new)
}

/// Adds, changes or removes one check, so that another writer's changes to the rest stay.
fn replace<T: PartialEq>(
    studio: &Studio,
    id: ItemId,
    list: fn(&mut Checks) -> &mut Vec<T>,
    old: Option<T>,
    new: Option<T>,
) -> Result<()> {
    studio.edit(|edit| {
        let mut checks = edit.checks(id)?;
        let list = list(&mut checks);
        match list.iter().position(|entry| Some(entry) == old.as_ref()) {
            Some(index) => drop(list.splice(index..=index, new)),
            None => list.extend(new.filter(|new| !list.contains(new))),
        }
        edit.set_checks(id, &checks)
    })
}

fn saved_questions(studio: &Studio) -> Result<Vec<QuestionResult>> {
    studio.open()?.catalog.questions()
}

fn rank_resources(studio: &Studio, question: String, page: usize) -> Result<Ranked> {
    let catalog = &studio.open()?.catalog;
    let found = catalog.rank(&question, page * RANKED, RANKED + 1)?;
    let more = found.len() > RANKED;
    let with_cost = |candidate: Candidate| {
        let tokens =
            if candidate.is_template { 0 } else { catalog.read_tokens(&candidate.resource.uri) };
        (candidate, tokens)
    };
    Ok(Ranked { candidates: found.into_iter().take(RANKED).map(with_cost).collect(), more })
}

fn list_cost(studio: &Studio) -> Result<ListCost> {
    studio.open()?.catalog.list_cost()
}
