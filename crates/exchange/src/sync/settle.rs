//! Showing a conflict, and settling it as the user says.

use std::{fs::File, path::PathBuf};

use cuebook_core::{
    Error, ErrorKind, Progress, Result, bail,
    diff::{self, DiffRow},
    error,
    item::StoredFile,
};
use cuebook_workspace::links::resolve;

use super::{
    FolderSync, Side, Tie,
    git::{self, Checkout},
    give::beside,
    plan::{self, Step},
    state::State,
    survey::{Case, Survey},
};
use crate::{
    disk::Disk,
    folder::{Writer, info_text},
};

/// How much of a stored file's hash a diff shows, to tell two of one name apart.
const HASH_CHARS: usize = 8;

impl FolderSync {
    /// The user's version beside the other.
    pub fn diff(&self, path: &str) -> Result<Vec<DiffRow>> {
        let (tie, root, _lock) = self.locked()?;
        let (checkout, mut survey) = self.survey_present(&tie, &root)?;
        let [mine, theirs] = match marked_sides(&survey, Disk(&root), &checkout, path) {
            Some(sides) => sides,
            None => {
                let case = in_conflict(&mut survey.cases, &checkout, path)?;
                let mut sides = [case.ours.as_ref(), case.their_state()].map(|state| {
                    state.map(|state| shown(state, Disk(&root), path)).unwrap_or_default()
                });
                // The comments are what is at stake, and only the file itself has them.
                if case.theirs.as_ref().is_some_and(|file| file.has_extras) {
                    sides[1] = Disk(&root).text(path).unwrap_or_default();
                }
                sides
            }
        };
        Ok(diff::texts(&mine, &theirs))
    }

    /// Works during a merge too. Where git left markers, what it merged by itself is kept.
    pub fn settle(&self, path: &str, keep: Side) -> Result<()> {
        let (mut tie, root, _lock) = self.locked()?;
        let (mut checkout, mut survey) = self.survey_present(&tie, &root)?;
        let steps = if let Some([mine, theirs]) =
            marked_sides(&survey, Disk(&root), &checkout, path)
        {
            Disk(&root).write(path, if keep == Side::Mine { mine } else { theirs }.as_bytes())?;
            (checkout, survey) = self.survey_present(&tie, &root)?;
            let cases = survey.cases.iter_mut().filter(|case| {
                !case.is_blocked && case.theirs.iter().any(|file| file.hashes.contains_key(path))
            });
            // Edits that were never written out are left for a pass to merge.
            let taken = cases.filter(|case| matches!(plan::plan(case, None), Step::Take));
            taken.map(|case| (case, Step::Take)).collect()
        } else {
            let case = in_conflict(&mut survey.cases, &checkout, path)?;
            if keep == Side::Mine {
                self.workspace.edit(|edit| self.taker(&tie, &root).keep_in_history(edit, case))?;
                case.ours = self.workspace.read(|store| State::load(store, case.id))?;
            }
            vec![(case, plan::settled(keep))]
        };
        let (names, progress) = (&mut survey.names, &Progress::default());
        let failure = self.carry_out(&tie, &root, &checkout, steps, names, progress)?.pop();
        tie.settled += 1;
        self.save_tie(&tie)?;
        failure.map_or(Ok(()), |(_, _, phrase)| Err(Error { kind: ErrorKind::Failed, phrase }))
    }

    fn locked(&self) -> Result<(Tie, PathBuf, File)> {
        let Some((tie, lock)) = self.lock()? else {
            bail!(NotFound, "The workspace is not tied to a folder. `cuebook sync DIR` ties it");
        };
        let root = resolve(&tie.folder)?;
        Ok((tie, root, lock))
    }

    fn survey_present(&self, tie: &Tie, root: &std::path::Path) -> Result<(Checkout, Survey)> {
        match self.survey(tie, root, &Progress::default())? {
            (checkout, _) if checkout.is_locked => {
                bail!(Conflict, "Git is at work, or has left its index.lock behind")
            }
            (checkout, Some(survey)) => Ok((checkout, survey)),
            _ => bail!(NotFound, "{path} is missing", path = root.display()),
        }
    }
}

fn marked_sides(
    survey: &Survey,
    disk: Disk,
    checkout: &Checkout,
    path: &str,
) -> Option<[String; 2]> {
    survey.faults.iter().find(|fault| fault.has_sides && fault.path == path)?;
    git::sides(&disk.text(path)?, checkout.is_rebasing)
}

fn in_conflict<'a>(cases: &'a mut [Case], checkout: &Checkout, path: &str) -> Result<&'a mut Case> {
    let found = cases.iter_mut().find(|case| {
        let step = || plan::plan(case, checkout.branch.as_deref());
        !case.is_blocked && case.path() == path && matches!(step(), Step::Conflict(_))
    });
    found.ok_or_else(|| error!(NotFound, "{path} has no conflict to settle", path))
}

fn shown(state: &State, disk: Disk, path: &str) -> String {
    let place_file = &mut |file: &StoredFile| format!("{}/{}", &file.hash[..HASH_CHARS], file.name);
    let mut text = match state {
        State::Info(info) => info_text(info),
        State::Item(state) => {
            Writer { root: disk.0, path, place_file }.entry(&state.entry(None, None))
        }
    };
    for (path, file) in beside(disk, state, path) {
        text += &format!("\n── {path} ──\n{}\n", file.text().unwrap_or(&file.hash()[..HASH_CHARS]));
    }
    text
}
