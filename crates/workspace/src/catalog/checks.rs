//! Running saved examples against drafts, and saved questions against the served list.

use cuebook_core::{
    Phrase, Result,
    address::canonical,
    checks::{Checks, Example, Question},
    item::{Item, label},
    limits,
    render::{Library, Renderer},
};
use serde::Serialize;
use ts_rs::TS;

use super::{Candidate, Catalog};
use crate::{ItemId, ItemSummary, Mode, database::Query};

#[derive(Debug, Default, Serialize, TS)]
pub struct CheckResults {
    pub examples: Vec<ExampleResult>,
    pub questions: Vec<QuestionResult>,
    pub allow: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct ExampleResult {
    pub example: Example,
    /// Empty if it passes.
    pub failures: Vec<Phrase>,
}

#[derive(Debug, Serialize, TS)]
pub struct QuestionResult {
    pub item: ItemId,
    pub question: Question,
    /// The label of what it should pick, and of what it does.
    pub expected: String,
    pub picked: Option<String>,
    pub passed: bool,
}

impl Catalog {
    pub fn check(&self, id: ItemId) -> Result<CheckResults> {
        self.refresh()?;
        let Some((summary, item, checks)) = self.draft_with_checks(id)? else {
            return Ok(CheckResults::default());
        };
        Ok(CheckResults {
            examples: run(&checks.examples, &self.compile(item), &self.library()),
            questions: self.ask(&summary, checks.questions)?,
            allow: checks.allow,
        })
    }

    /// How many examples the items outside the trash have.
    pub fn example_count(&self) -> Result<usize> {
        let sql = "
            SELECT coalesce(sum(json_array_length(body, '$.examples')), 0)
            FROM checks CROSS JOIN items ON id = item WHERE trashed_at IS NULL";
        Ok(self.reader()?.db.one::<(usize,)>(sql, [])?.0)
    }

    /// Every saved question.
    pub fn questions(&self) -> Result<Vec<QuestionResult>> {
        let sql = "
            SELECT id FROM checks CROSS JOIN items ON id = item
            WHERE json_array_length(body, '$.questions') > 0 ORDER BY name";
        let (ids, mut results) = (self.reader()?.db.column(sql, [])?, Vec::new());
        for id in ids {
            if let Some((summary, _, checks)) = self.draft_with_checks(id)? {
                results.extend(self.ask(&summary, checks.questions)?);
            }
        }
        Ok(results)
    }

    /// `None` for an item that is in the trash or gone.
    pub(super) fn draft_with_checks(
        &self,
        id: ItemId,
    ) -> Result<Option<(ItemSummary, Item, Checks)>> {
        let reader = self.reader()?;
        // Without a snapshot, a save could fold the draft away between two of the queries.
        let _snapshot = reader.db.unchecked_transaction()?;
        let store = reader.store();
        let Some(summary) = store.find(id)?.filter(|summary| summary.trashed_at.is_none()) else {
            return Ok(None);
        };
        let item = store.content(summary.draft)?;
        Ok(Some((summary, item, store.checks(id)?)))
    }

    fn ask(&self, summary: &ItemSummary, questions: Vec<Question>) -> Result<Vec<QuestionResult>> {
        let judge = |question: Question| {
            let is_expected = |candidate: &&Candidate| {
                let (picks, uri) = (&question.picks, &candidate.resource.uri);
                candidate.item == summary.id
                    && (picks.is_empty() || canonical(picks) == canonical(uri))
            };
            // A tie is no pick, so of the joint best a wrong one counts.
            let ranked = self.rank(&question.ask, 0, limits::RANKED)?;
            let wrong = ranked.iter().filter(|c| c.strength >= 1.0).find(|c| !is_expected(c));
            let picked = wrong.or(ranked.first());
            let expected = match &*question.picks {
                "" => label(&summary.title, &summary.name).to_owned(),
                uri => match self.library().describe(uri).ok().flatten() {
                    Some(listed) => listed.label().to_owned(),
                    None => uri.to_owned(),
                },
            };
            Ok(QuestionResult {
                item: summary.id,
                expected,
                passed: picked.as_ref().is_some_and(is_expected),
                picked: picked.map(|c| c.resource.label().to_owned()),
                question,
            })
        };
        // Nothing can pick a hidden resource, and hiding it was no accident.
        questions.into_iter().filter(|_| summary.mode != Mode::Hidden).map(judge).collect()
    }
}

pub(super) fn run(
    examples: &[Example],
    renderer: &Result<Renderer>,
    library: &dyn Library,
) -> Vec<ExampleResult> {
    let result = |example: &Example| {
        let output =
            renderer.as_ref().map_err(Clone::clone).and_then(|r| example.output(r, library));
        ExampleResult { example: example.clone(), failures: example.failures(output) }
    };
    examples.iter().map(result).collect()
}
