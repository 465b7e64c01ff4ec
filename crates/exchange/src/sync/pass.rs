//! One pass: over everything, or over the items that were edited since the last.

use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
    time::SystemTime,
};

use cuebook_core::{Phrase, Progress, Result, phrase};
use cuebook_workspace::{Author, ItemId, links::resolve};

use super::{
    Conflict, FolderSync, LastPass, Phase, Status, Tie,
    git::Checkout,
    give::Giver,
    plan::{self, Step},
    state::{Agreement, INFO, State},
    survey::{Case, Survey},
    take::Taker,
};
use crate::{disk::Disk, folder::Names};

/// The items that could not be synced, with their paths and why.
type Failures = Vec<(ItemId, String, Phrase)>;

impl FolderSync {
    /// Looks at every item and every file.
    pub fn pass(&mut self, progress: &Progress) -> Result<Status> {
        self.last = None;
        let Some((tie, _lock)) = self.lock()? else { return Ok(Status::default()) };
        let began = SystemTime::now();
        let status = self.pass_locked(tie, progress)?;
        // Without a stamp, the next start only takes longer.
        self.stamp(began).ok();
        Ok(status)
    }

    pub(super) fn pass_locked(&mut self, tie: Tie, progress: &Progress) -> Result<Status> {
        let root = resolve(&tie.folder)?;
        let (checkout, survey) = self.survey(&tie, &root, progress)?;
        let status =
            Status { folder: Some(tie.folder.clone()), phase: Phase::InStep, ..Status::default() };
        let (unsettled, sources) = (HashSet::new(), HashSet::new());
        let mut last = LastPass { tie, root, checkout, change: 0, unsettled, sources, status };
        match survey {
            Some(survey) => self.sync_all(survey, &mut last, progress)?,
            None => {
                last.status.phase = Phase::Missing;
                let path = last.root.display();
                last.status.reason = Some(phrase!(
                    "{path} is missing or empty. Nothing changes until it is back",
                    path
                ));
            }
        }
        Ok(self.last.insert(last).status.clone())
    }

    /// Writes out what was edited since the last pass, in a time that depends on that alone.
    /// Returns `false` if it takes a whole [`FolderSync::pass`] to know what to do.
    pub fn write_edits(&mut self) -> Result<bool> {
        let Some((tie, _lock)) = self.lock()? else { return Ok(self.last.is_none()) };
        let root = resolve(&tie.folder)?;
        let mut checkout = Checkout::of(&root);
        let Some(last) = &self.last else { return Ok(false) };
        // Even `git status` takes the lock for a moment. That calls for a wait, but not for a survey.
        let is_busy = checkout.is_locked && !last.checkout.is_locked;
        checkout.is_locked &= !is_busy;
        if (&last.tie, &last.root, &last.checkout) != (&tie, &root, &checkout) {
            return Ok(false);
        }
        if is_busy || self.is_mirror || last.status.phase != Phase::InStep {
            return Ok(true);
        }
        let (change, mut cases) = self.workspace.read(|store| {
            let ids: BTreeSet<_> =
                store.changed_since(last.change)?.into_iter().chain([INFO]).collect();
            let cases = ids
                .into_iter()
                .filter(|id| !last.unsettled.contains(id))
                .map(|id| Case::load(store, id, store.agreement(tie.id, id)?.unwrap_or_default()));
            Ok((store.last_change()?, cases.collect::<Result<Vec<_>>>()?))
        })?;
        cases.retain(|case| case.ours != case.agreed.ours);
        let mut steps = Vec::new();
        for case in &mut cases {
            case.theirs = case.agreed.theirs.clone().filter(|file| file.is_unchanged(Disk(&root)));
            let stays =
                case.ours.as_ref().map(State::place) == case.their_state().map(State::place);
            let step = plan::plan(case, checkout.branch.as_deref());
            if case.theirs.is_none() || !stays || matches!(step, Step::Conflict(_)) {
                return Ok(false);
            }
            steps.push((case, step));
        }
        let (names, progress) = (&mut Names::default(), &Progress::default());
        let failures = self.carry_out(&tie, &root, &checkout, steps, names, progress)?;
        // A write that was put off comes up again.
        if cases.iter().all(|case| case.ours == case.agreed.ours) {
            self.last.iter_mut().for_each(|last| last.change = change);
        }
        Ok(failures.is_empty())
    }

    pub(super) fn survey(
        &self,
        tie: &Tie,
        root: &Path,
        progress: &Progress,
    ) -> Result<(Checkout, Option<Survey>)> {
        let (before, access) = (Checkout::of(root), self.workspace.access());
        let survey =
            self.workspace.read(|store| Survey::of(store, tie.id, Disk(root), access, progress))?;
        // If git moved meanwhile, the survey may have some files of each branch.
        let is_locked = before.is_locked || before != Checkout::of(root);
        Ok((Checkout { is_locked, ..before }, survey))
    }

    pub(super) fn taker<'a>(&self, tie: &Tie, root: &'a Path) -> Taker<'a> {
        // A script's saves fold into one revision, so a mirror grows no history.
        let author = if self.is_mirror { Author::Script } else { Author::Import };
        Taker { tie: tie.id, root, author }
    }

    fn sync_all(&self, survey: Survey, last: &mut LastPass, progress: &Progress) -> Result<()> {
        let Survey { mut cases, faults, mut names, change } = survey;
        let LastPass { tie, root, checkout, unsettled, sources, status, .. } = last;
        (last.change, status.conflicts) = (change, faults);
        // A mirror that has just started has nothing better to serve than what is there.
        let is_starting = self.is_mirror && cases.iter().all(|case| case.agreed.theirs.is_none());
        if (checkout.is_locked || checkout.is_merging) && !is_starting {
            status.phase = Phase::WaitingForGit;
            status.reason = Some(match checkout.is_merging {
                true => {
                    phrase!("Sync goes on once you finish the merge or rebase in git, or abort it")
                }
                false => phrase!("Git is at work, or has left its index.lock behind"),
            });
            return Ok(());
        }
        if tie.branch != checkout.branch {
            self.strand(tie, &mut cases)?;
            tie.branch.clone_from(&checkout.branch);
            self.save_tie(tie)?;
        }
        let mut steps = Vec::new();
        for case in &mut cases {
            let step = match self.is_mirror {
                _ if case.is_blocked => {
                    unsettled.insert(case.id);
                    continue;
                }
                true => plan::follow(case),
                false => plan::plan(case, checkout.branch.as_deref()),
            };
            if let Step::Conflict(reason) = step {
                unsettled.insert(case.id);
                status.conflicts.push(Conflict { path: case.path(), reason, has_sides: true });
            } else {
                steps.push((case, step));
            }
        }
        for (id, path, reason) in
            self.carry_out(tie, root, checkout, steps, &mut names, progress)?
        {
            unsettled.insert(id);
            status.conflicts.push(Conflict { path, reason, has_sides: false });
        }
        // A write that was put off comes up again.
        let is_behind =
            |case: &Case| case.ours != case.agreed.ours && !unsettled.contains(&case.id);
        if cases.iter().any(is_behind) {
            last.change = 0;
        }
        status.conflicts.sort_by(|a, b| a.path.cmp(&b.path));
        for file in cases.iter().flat_map(|case| case.theirs.iter().chain(&case.agreed.theirs)) {
            sources.extend(
                file.hashes.keys().filter(|path| **path != file.path).map(|path| root.join(path)),
            );
        }
        Ok(())
    }

    /// Marks the edits that were never written to the branch that has been left.
    fn strand(&self, tie: &Tie, cases: &mut [Case]) -> Result<()> {
        self.workspace.edit(|edit| {
            for Case { id, agreed, ours, .. } in cases {
                if *ours != agreed.ours && agreed.stranded_on.is_none() && tie.branch.is_some() {
                    agreed.stranded_on.clone_from(&tie.branch);
                    edit.agree(tie.id, *id, &agreed.path, agreed)?;
                }
            }
            Ok(())
        })
    }

    pub(super) fn carry_out(
        &self,
        tie: &Tie,
        root: &Path,
        checkout: &Checkout,
        steps: Vec<(&mut Case, Step)>,
        names: &mut Names,
        progress: &Progress,
    ) -> Result<Failures> {
        let (mut takings, mut givings, mut agreed) = (Vec::new(), Vec::new(), Vec::new());
        let (mut failures, access, mut has_approved) = (Vec::new(), self.workspace.access(), false);
        for (case, step) in steps {
            // The survey has only the links that stay inside the folder, or are approved already.
            for link in case.links.iter().filter(|link| access.check(link).is_err()) {
                access.approve(link)?;
                has_approved = true;
            }
            match step {
                Step::Nothing | Step::Conflict(_) => {}
                Step::Take => takings.push((case, None)),
                Step::Merge(merged) => takings.push((case, Some(merged))),
                Step::Give => givings.push(case),
                Step::Agree => {
                    let (ours, theirs, path) =
                        (case.ours.clone(), case.theirs.clone(), case.path());
                    case.agreed = Agreement { ours, theirs, path, stranded_on: None };
                    agreed.push(case);
                }
            }
        }
        if has_approved || !takings.is_empty() {
            givings.extend(self.workspace.edit(|edit| {
                has_approved.then(|| edit.touch_links()).transpose()?;
                self.taker(tie, root).take(edit, takings, &mut failures, progress)
            })?);
        }
        self.workspace.read(|store| {
            let mut giver =
                Giver { store, tie: tie.id, disk: Disk(root), names, in_use: HashSet::new() };
            progress.begin(phrase!("Writing files"), Some(givings.len()))?;
            // Should git begin meanwhile, what is left waits for the next pass.
            for case in givings.into_iter().take_while(|_| Checkout::of(root) == *checkout) {
                progress.advance()?;
                match giver.give(case) {
                    Ok(Some(agreement)) => {
                        case.agreed = agreement;
                        agreed.push(case);
                    }
                    Ok(None) => {}
                    Err(error) => failures.push((case.id, case.path(), error.phrase)),
                }
            }
            Ok(())
        })?;
        if !agreed.is_empty() {
            self.workspace.edit(|edit| {
                progress.begin(phrase!("Finishing"), Some(agreed.len()))?;
                agreed.iter().try_for_each(|case| {
                    edit.agree(tie.id, case.id, &case.agreed.path, &case.agreed)?;
                    progress.advance()
                })
            })?;
        }
        Ok(failures)
    }
}
