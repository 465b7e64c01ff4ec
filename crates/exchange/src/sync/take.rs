//! Bringing the folder's changes into the workspace.

use std::path::Path;

use cuebook_core::{
    ErrorKind, Phrase, Progress, Result,
    item::{Item, Kind},
    phrase,
};
use cuebook_workspace::{Author, Edit, ItemId, Mode, links::read_file};

use super::{
    state::{Agreement, INFO, ItemState, State},
    survey::Case,
};
use crate::{
    Outcome,
    apply::{or_refusal, release},
    entry::Entry,
    imported,
};

/// A case, and the merged state if the workspace is not simply to take the file's.
pub type Taking<'a> = (&'a mut Case, Option<State>);

pub struct Taker<'a> {
    pub tie: ItemId,
    pub root: &'a Path,
    pub author: Author,
}

impl Taker<'_> {
    /// Returns the merged cases, which have yet to be written out, and adds those that failed.
    pub fn take<'a>(
        &self,
        edit: &mut Edit,
        mut takings: Vec<Taking<'a>>,
        failures: &mut Vec<(ItemId, String, Phrase)>,
        progress: &Progress,
    ) -> Result<Vec<&'a mut Case>> {
        // Deletions free names, and of two that want one, what was served goes first.
        takings.sort_by_key(|(case, _)| {
            let kind = case.their_state().and_then(State::item).map(|state| state.item.kind());
            (kind.is_some(), case.last_good.is_none(), kind != Some(Kind::Snippet))
        });
        let mut current = Vec::new();
        for taking in takings {
            progress.check()?;
            // What was typed since the survey stands, and the next pass merges it.
            if State::load(edit, taking.0.id)? == taking.0.ours {
                current.push(taking);
            }
        }
        let mut stored = Vec::new();
        progress.begin(phrase!("Taking in items"), Some(current.len()))?;
        for (case, merged) in current {
            progress.advance()?;
            match or_refusal(self.store(edit, case, merged.as_ref().or(case.their_state())))? {
                Ok(entry) => stored.push((case, merged.is_some(), entry)),
                Err(why) => failures.push((case.id, case.path(), why)),
            }
        }
        let entries =
            || stored.iter().filter_map(|(case, _, entry)| Some((case.id, entry.as_ref()?)));
        // A release that cannot be served leaves the one before it, as a broken draft does.
        for (id, (entry, outcome)) in entries() {
            or_refusal(release(edit, id, entry, *outcome))?.ok();
            progress.check()?;
        }
        edit.settle_with(progress)?;
        for (id, (entry, _)) in entries().filter(|(_, (entry, _))| entry.mode == Mode::Held) {
            let pins: Vec<_> = entry.pins.iter().map(|(id, item)| (*id, item)).collect();
            or_refusal(edit.adopt_pins(id, &pins))?.ok();
            progress.check()?;
        }
        edit.settle()?;

        let mut merged = Vec::new();
        progress.begin(phrase!("Finishing"), Some(stored.len()))?;
        for (case, is_merged, _) in stored {
            progress.advance()?;
            case.ours = State::load(edit, case.id)?;
            // Until a merge is written out, it counts as an edit on top of the file.
            let ours = if is_merged { case.their_state().cloned() } else { case.ours.clone() };
            let (theirs, path) = (case.theirs.clone(), case.path());
            case.agreed = Agreement { ours, theirs, path, stranded_on: None };
            edit.agree(self.tie, case.id, &case.agreed.path, &case.agreed)?;
            merged.extend(is_merged.then_some(case));
        }
        Ok(merged)
    }

    /// Puts the file's version in the history, before the user's is written over it.
    pub fn keep_in_history(&self, edit: &mut Edit, case: &Case) -> Result<()> {
        let Some(theirs) = case.their_state().and_then(State::item) else { return Ok(()) };
        let Some(summary) = edit.find(case.id)? else { return Ok(()) };
        self.store_files(edit, case)?;
        edit.save(case.id, summary.draft, &theirs.item, self.author)?;
        edit.restore(case.id, summary.draft).map(drop)
    }

    fn store(
        &self,
        edit: &mut Edit,
        case: &Case,
        state: Option<&State>,
    ) -> Result<Option<(Entry, Outcome)>> {
        match state {
            Some(State::Item(state)) => return self.store_item(edit, case, state).map(Some),
            Some(State::Info(info)) => edit.set_info(info)?,
            None if case.id == INFO || case.ours.is_none() => {}
            None => edit.trash(case.id)?,
        }
        Ok(None)
    }

    fn store_item(
        &self,
        edit: &mut Edit,
        case: &Case,
        new: &ItemState,
    ) -> Result<(Entry, Outcome)> {
        let (id, entry) = (case.id, new.entry(None, case.last_good.clone()));
        self.store_files(edit, case)?;
        let outcome = match edit.find(id)? {
            None => {
                edit.create(id, &new.item, &new.filing, self.author)?;
                Outcome::Created
            }
            Some(summary) => {
                let old = edit.content(summary.draft)?;
                edit.save(id, summary.draft, &new.item, self.author)?;
                // Saved as they are, its users are not rewritten by a rename: their files decide.
                let uri = |item: &Item| item.resource().map(|resource| resource.uri.clone());
                let is_renamed = old.name != new.item.name || uri(&old) != uri(&new.item);
                for user in if is_renamed { edit.users_of(&old)? } else { Default::default() } {
                    let draft = edit.summary(user)?.draft;
                    edit.save(user, draft, &edit.content(draft)?, self.author)?;
                }
                edit.set_filing(id, &new.filing)?;
                edit.untrash(id)?;
                Outcome::Updated
            }
        };
        if entry.mode != Mode::Held {
            edit.set_mode(id, entry.mode)?;
        }
        edit.set_checks(id, &new.checks)?;
        imported::save(edit, id, &new.imported)?;
        Ok((entry, outcome))
    }

    fn store_files(&self, edit: &mut Edit, case: &Case) -> Result<()> {
        let Some(file) = &case.theirs else { return Ok(()) };
        let Some(entry) = file.state.item().map(|state| state.entry(None, case.last_good.clone()))
        else {
            return Ok(());
        };
        for (path, _) in file.hashes.iter().filter(|(_, hash)| entry.has_stored_file(hash)) {
            let bytes = read_file(&self.root.join(path));
            edit.store_file("", &bytes.map_err(|error| error.with_kind(ErrorKind::Invalid))?)?;
        }
        Ok(())
    }
}
