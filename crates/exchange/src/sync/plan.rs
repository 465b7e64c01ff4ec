//! What to do about one item. Nothing here reads or writes.

use cuebook_core::{Phrase, phrase};
use cuebook_workspace::WorkspaceInfo;

use super::{Side, state::State, survey::Case};

pub enum Step {
    Nothing,
    /// The sides say the same, and only the agreement is behind.
    Agree,
    /// The workspace takes the file's state; if the file is gone, the item goes to the trash.
    Take,
    /// The file takes the workspace's state, or is removed.
    Give,
    /// Both sides take this.
    Merge(State),
    Conflict(Phrase),
}

pub fn plan(case: &Case, branch: Option<&str>) -> Step {
    let (agreed, ours, theirs) = (&case.agreed, case.ours.as_ref(), case.their_state());
    let (we_changed, they_changed) = (ours != agreed.ours.as_ref(), theirs != agreed.their_state());
    if ours == theirs || !we_changed && !they_changed {
        let is_recorded = !we_changed && case.theirs == agreed.theirs;
        return if is_recorded && agreed.stranded_on.is_none() {
            Step::Nothing
        } else {
            Step::Agree
        };
    }
    if !we_changed {
        return Step::Take;
    }
    if agreed.stranded_on.as_deref().is_some_and(|left| Some(left) != branch) {
        return Step::Conflict(phrase!("It has edits that were made on another branch"));
    }
    let step =
        if they_changed { both_changed(agreed.their_state(), ours, theirs) } else { Step::Give };
    let has_extras = ours.is_some() && case.theirs.as_ref().is_some_and(|file| file.has_extras);
    match step {
        Step::Give | Step::Merge(_) if has_extras => Step::Conflict(phrase!(
            "Writing your edit would remove the file's comments or unknown keys. To keep both, make the same edit in the file"
        )),
        step => step,
    }
}

fn both_changed(base: Option<&State>, ours: Option<&State>, theirs: Option<&State>) -> Step {
    let Some(ours) = ours else {
        return Step::Conflict(phrase!("You deleted it, and it was edited in the folder"));
    };
    let Some(theirs) = theirs else {
        return Step::Conflict(phrase!("You edited it, and it was deleted from the folder"));
    };
    // A workspace's first name is only its file's, so it gives way to the team's.
    let blank = match ours {
        State::Info(info) => {
            Some(State::Info(WorkspaceInfo { name: info.name.clone(), ..Default::default() }))
        }
        State::Item(_) => None,
    };
    match base.or(blank.as_ref()).map(|base| State::merged(base, ours, theirs)) {
        Some(Some(merged)) if merged == *theirs => Step::Take,
        Some(Some(merged)) => Step::Merge(merged),
        Some(None) => Step::Conflict(phrase!("The same part was edited here and in the folder")),
        None => Step::Conflict(phrase!("The workspace and the folder each have their own version")),
    }
}

/// For a mirror, which has no edits of its own.
pub fn follow(case: &Case) -> Step {
    if case.theirs == case.agreed.theirs { Step::Nothing } else { Step::Take }
}

pub fn settled(keep: Side) -> Step {
    match keep {
        Side::Mine => Step::Give,
        Side::Theirs => Step::Take,
    }
}
