//! The problems of every draft, kept current: a change reruns that item and those that use it.

mod examine;
mod users;

use std::collections::{HashMap, HashSet};

use cuebook_core::{
    Phrase, Result,
    item::Kind,
    lint::{Level, Problem, Twins, similar_to},
};
use serde::Serialize;
use ts_rs::TS;

use self::{examine::Examined, users::Users};
use super::Catalog;
use crate::{ItemId, database::Query};

/// What is wrong with one item.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ItemProblems {
    pub id: ItemId,
    pub kind: Kind,
    pub name: String,
    pub title: String,
    pub problems: Vec<Problem>,
    /// The examples that fail, by name.
    pub failed_checks: Vec<(String, Vec<Phrase>)>,
}

#[derive(Default)]
pub struct Audit {
    items: HashMap<ItemId, Examined>,
    users: Users,
    twins: Twins<ItemId>,
    /// For the items that have any, the number of problems and failed examples.
    counts: HashMap<ItemId, usize>,
    total: usize,
}

impl Catalog {
    /// Problems and failed examples together.
    pub fn problem_count(&self) -> Result<usize> {
        self.audited(|audit| audit.total)
    }

    pub fn problems_of(&self, id: ItemId) -> Result<Vec<Problem>> {
        self.audited(|audit| audit.report(id).map(|found| found.problems).unwrap_or_default())
    }

    /// Every item that has something wrong, those with an error or a failed example first.
    pub fn problems(&self) -> Result<Vec<ItemProblems>> {
        let mut all: Vec<_> =
            self.audited(|audit| audit.counts.keys().filter_map(|id| audit.report(*id)).collect())?;
        all.sort_by_cached_key(|item| (!item.has_errors(), item.kind, item.name.clone(), item.id));
        Ok(all)
    }

    fn audited<T>(&self, read: impl FnOnce(&Audit) -> T) -> Result<T> {
        let mut slot = self.audit.lock();
        // Taken out meanwhile, so that an audit whose update fails is made anew next time.
        let audit = slot.take();
        self.refresh()?;
        drop(self.links()?);
        let changed = self.reader()?.backlog.audit.replace(HashSet::new());
        let (mut audit, changed): (_, Vec<ItemId>) = match audit.zip(changed) {
            Some((audit, changed)) => (audit, changed.into_iter().collect()),
            None => (Audit::default(), self.reader()?.db.column("SELECT id FROM items", [])?),
        };
        let mut seen: HashSet<ItemId> = changed.iter().copied().collect();
        let mut pending = changed;
        while let Some(id) = pending.pop() {
            let users = audit.replace(id, self.examine(id)?);
            pending.extend(users.into_iter().filter(|user| seen.insert(*user)));
        }
        Ok(read(slot.insert(audit)))
    }
}

impl ItemProblems {
    fn has_errors(&self) -> bool {
        let is_error = |problem: &Problem| problem.level == Level::Error;
        !self.failed_checks.is_empty() || self.problems.iter().any(is_error)
    }
}

impl Audit {
    /// Returns the items that use this one, as it was or as it is.
    fn replace(&mut self, id: ItemId, new: Option<Examined>) -> Vec<ItemId> {
        let old = self.items.remove(&id);
        old.iter().for_each(|old| self.users.remove(id, &old.uses));
        new.iter().for_each(|new| self.users.add(id, &new.uses));
        let offers: HashSet<_> = old.iter().chain(&new).filter_map(|e| e.offers.as_ref()).collect();
        let users = offers.into_iter().flat_map(|key| self.users.of(key)).collect();

        let description =
            new.as_ref().and_then(|new| Some((new.kind, new.description.as_deref()?)));
        let twins = self.twins.set(id, description);
        self.items.extend(new.map(|new| (id, new)));
        for id in twins.into_iter().chain([id]) {
            let count = self.report(id).map_or(0, |r| r.problems.len() + r.failed_checks.len());
            let before =
                if count > 0 { self.counts.insert(id, count) } else { self.counts.remove(&id) };
            self.total = self.total + count - before.unwrap_or(0);
        }
        users
    }

    fn report(&self, id: ItemId) -> Option<ItemProblems> {
        let item = self.items.get(&id)?;
        let twin = self.twins.of(id).and_then(|twin| self.items.get(&twin));
        let similar = twin.and_then(|twin| similar_to(&twin.name, &item.allow));
        Some(ItemProblems {
            id,
            kind: item.kind,
            name: item.name.clone(),
            title: item.title.clone(),
            problems: item.problems.iter().cloned().chain(similar).collect(),
            failed_checks: item.failed_checks.clone(),
        })
    }
}
