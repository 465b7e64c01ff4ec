//! Problems, their fixes, and silencing their rules.

use cuebook_core::{
    Phrase, Result, bail,
    item::{Field, Kind},
    lint::{Fix, Problem, RULES},
};
use cuebook_workspace::{ItemId, ItemProblems, RevisionId};
use serde::Serialize;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    rules() -> Vec<RuleHelp>;
    problem_count() -> usize;
    list_problems() -> Vec<ItemProblems>;
    item_problems(id: ItemId) -> Vec<Problem>;
    description_problems() -> Vec<ItemProblems>;
    apply_fix(id: ItemId, fix: Fix) -> RevisionId;
    allow_rule(id: ItemId, rule: String, allowed: bool) -> ();
}

const DESCRIPTIONS_SHOWN: usize = 8;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct RuleHelp {
    name: &'static str,
    why: Phrase,
    bad: &'static str,
    good: &'static str,
    can_be_silenced: bool,
}

fn rules(_: &Studio) -> Result<Vec<RuleHelp>> {
    Ok(Vec::from_iter(RULES.iter().map(|rule| RuleHelp {
        name: rule.name,
        why: (rule.why)(),
        bad: rule.bad,
        good: rule.good,
        can_be_silenced: rule.can_be_silenced,
    })))
}

fn problem_count(studio: &Studio) -> Result<usize> {
    studio.open()?.catalog.problem_count()
}

fn list_problems(studio: &Studio) -> Result<Vec<ItemProblems>> {
    studio.open()?.catalog.problems()
}

fn item_problems(studio: &Studio, id: ItemId) -> Result<Vec<Problem>> {
    studio.open()?.catalog.problems_of(id)
}

/// The first few resources whose descriptions would not lead a model to them.
fn description_problems(studio: &Studio) -> Result<Vec<ItemProblems>> {
    let mut items = list_problems(studio)?;
    items.retain_mut(|item| {
        item.problems.retain(|problem| problem.field == Field::Description);
        item.kind == Kind::Resource && !item.problems.is_empty()
    });
    items.truncate(DESCRIPTIONS_SHOWN);
    Ok(items)
}

/// Returns the revision to restore to undo it.
fn apply_fix(studio: &Studio, id: ItemId, fix: Fix) -> Result<RevisionId> {
    // What was safe when the button was drawn may not be after the latest edit.
    let problems = item_problems(studio, id)?;
    if !problems.iter().flat_map(|problem| &problem.fix).any(|(_, offered)| *offered == fix) {
        bail!(Conflict, "The item has changed, and no longer needs this fix");
    }
    studio.edit(|edit| edit.fix(id, fix))
}

fn allow_rule(studio: &Studio, id: ItemId, rule: String, allowed: bool) -> Result<()> {
    studio.edit(|edit| {
        let mut checks = edit.checks(id)?;
        checks.allow.retain(|name| *name != rule);
        checks.allow.extend(allowed.then_some(rule));
        edit.set_checks(id, &checks)
    })
}
