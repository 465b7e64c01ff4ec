//! What to do with an entry, decided before anything is written.

use cuebook_core::{
    Phrase, Result,
    checks::Checks,
    diff::{self, DiffRow},
    item::Item,
    phrase,
};
use cuebook_workspace::{Author, Filing, ItemId, Mode, Store, links::resolve};

use super::{
    Choice, Source,
    merging::{Merge, merged},
};
use crate::{
    Outcome,
    entry::{Entry, Fingerprint, Incoming},
    imported,
};

pub enum Step {
    Create,
    Update(Changes),
    Leave(Outcome, Phrase),
    /// With the workspace's version beside the file's.
    Conflict(Phrase, Vec<DiffRow>),
}

/// The parts of an entry that replace the workspace's.
#[derive(Default)]
pub struct Changes {
    pub content: Content,
    pub filing: bool,
    pub mode: bool,
    pub release: bool,
    pub checks: Option<Checks>,
    pub mark: bool,
}

#[derive(Default)]
pub enum Content {
    #[default]
    Same,
    Theirs,
    /// The file has no news for an item that was edited.
    Edited,
    /// The item has the file's news already, among its edits.
    Absorbed,
    /// The user's choice, after which the file's is in the history.
    Mine,
    Merged(Box<Item>),
}

impl Changes {
    pub fn outcome(&self) -> Outcome {
        let content = matches!(self.content, Content::Theirs | Content::Merged(_));
        let is_updated =
            content || self.filing || self.mode || self.release || self.checks.is_some();
        if is_updated { Outcome::Updated } else { Outcome::Unchanged }
    }

    pub fn note(&self) -> Option<Phrase> {
        match self.content {
            Content::Same | Content::Theirs => None,
            Content::Edited | Content::Absorbed | Content::Mine => {
                Some(phrase!("The workspace's edits stay"))
            }
            Content::Merged(_) => Some(phrase!("Merged with the workspace's edits")),
        }
    }
}

pub fn plan(
    store: &Store,
    source: &Source,
    id: ItemId,
    new: &Incoming,
    choice: Option<Choice>,
) -> Result<Step> {
    let entry = &new.entry;
    if choice == Some(Choice::LeaveOut) {
        return Ok(Step::Leave(Outcome::Skipped, phrase!("You left it out")));
    }
    let Some(summary) = store.find(id)? else { return Ok(Step::Create) };
    let current = Entry::load(store, &summary)?;
    let (theirs, ours) = (entry.fingerprint(), current.fingerprint());
    let agreed = Fingerprint::agreed(store, id, source.name)?;
    let was =
        |part: fn(&Fingerprint) -> &String, side| agreed.as_ref().map(part) == Some(part(side));
    let (differs, is_old_file) = (theirs.content != ours.content, was(|f| &f.content, &theirs));
    if summary.trashed_at.is_some() {
        return Ok(Step::Leave(
            if differs && !is_old_file { Outcome::Conflict } else { Outcome::Skipped },
            phrase!("It is in the trash. To import it, restore it or delete it for good first"),
        ));
    }
    let author = store.revision(summary.draft)?.author;
    if differs && is_old_file && author == Author::Script {
        let why = phrase!("The file is as it was, so the content that a script has set stays");
        return Ok(Step::Leave(Outcome::Skipped, why));
    }
    let unopposed = if !differs {
        Some(Content::Same)
    } else if author == Author::Script {
        Some(Content::Theirs)
    } else if source.folder.is_none() {
        // In the team's checkout the file and the mark move together. Elsewhere, a file goes on
        // from what this workspace last saw of it.
        let file = resolve(new.path.as_ref())?;
        let is_teams = source.terms.checkout().is_some_and(|checkout| file.starts_with(checkout));
        let agreed = agreed.as_ref().filter(|_| !is_teams || current.imported.is_empty());
        match merged(store, id, &current, &entry.item, agreed, choice)? {
            Merge::Done(content) => Some(content),
            Merge::Impossible => None,
            Merge::Clash(rows) => {
                let why = phrase!(
                    "The workspace and the file both changed a part. The rest merges once you choose"
                );
                return Ok(Step::Conflict(why, rows));
            }
        }
    } else {
        // A teammate's edit and a merge come in as a file's, too.
        let may_be_synced = source.terms.tied.is_some() && agreed.is_some();
        let is_a_files =
            author == Author::Import && !may_be_synced && imported::original(store, id)?.is_none();
        let is_unedited = was(|f| &f.content, &ours) || is_a_files;
        is_unedited.then_some(Content::Theirs)
    };
    let content = if let Some(content) = unopposed {
        content
    } else if choice == Some(Choice::Theirs) {
        Content::Theirs
    } else if choice == Some(Choice::Mine) {
        return Ok(Step::Update(Changes {
            content: Content::Mine,
            mark: source.folder.is_none(),
            ..Changes::default()
        }));
    } else {
        let why = match source.folder {
            Some(_) => {
                phrase!("It was edited in the studio, so choose that version or the file's, whole")
            }
            None => {
                phrase!("Its changes and the file's cannot be merged, so choose one version whole")
            }
        };
        return Ok(Step::Conflict(why, diff::items(Some(&current.item), &entry.item)));
    };

    // Filing, hiding and holding make no revision. They stand until the file says something new.
    let is_new = |part: fn(&Fingerprint) -> &String, is_stated: bool| {
        part(&theirs) != part(&ours) && !was(part, &theirs) && (is_stated || agreed.is_some())
    };
    let mode = is_new(|f| &f.mode, entry.mode != Mode::Live);
    let stays_held = summary.mode == Mode::Held && is_new(|f| &f.release, true);
    // Checks have no history to fall back on, so where both sides changed them, both are kept.
    let kept = if was(|f| &f.checks, &ours) { Checks::default() } else { current.checks };
    let has_new_checks = is_new(|f| &f.checks, entry.checks != Checks::default());
    // A file that lags behind a teammate's leaves the mark to theirs.
    let [last, now] = [&current.imported, &entry.imported].map(|mark| imported::parts(mark).0);
    let lags = matches!(content, Content::Edited) && !last.is_empty() && last != now;
    Ok(Step::Update(Changes {
        mark: !now.is_empty() && !lags,
        checks: has_new_checks.then(|| entry.checks.clone().merged_with(kept)),
        content,
        filing: is_new(|f| &f.filing, entry.filing != Filing::default()),
        mode,
        release: entry.mode == Mode::Held && (mode || stays_held),
    }))
}
