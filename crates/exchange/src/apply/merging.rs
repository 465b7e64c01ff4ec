//! Merging another tool's file into an item that was edited.

use cuebook_core::{
    Result,
    diff::{self, DiffRow},
    item::Item,
    validate::Severity,
};
use cuebook_workspace::{ItemId, Store};

use super::{Choice, plan::Content};
use crate::{
    entry::{Entry, Fingerprint, hash},
    imported, merge,
};

pub enum Merge {
    Done(Content),
    /// The parts that both sides changed. A choice settles these, and the rest is merged.
    Clash(Vec<DiffRow>),
    /// Only one version or the other can be taken.
    Impossible,
}

/// The base is `agreed` or else the marked version. A choice settles a clash.
pub fn merged(
    store: &Store,
    id: ItemId,
    current: &Entry,
    theirs: &Item,
    agreed: Option<&Fingerprint>,
    choice: Option<Choice>,
) -> Result<Merge> {
    let (ours, (last, _)) = (&current.item, imported::parts(&current.imported));
    let is_base = |item: &Item| match agreed {
        Some(agreed) => hash(item) == agreed.content,
        None => imported::hash(item) == last,
    };
    if is_base(theirs) {
        return Ok(Merge::Done(Content::Edited));
    }
    let history = store.history(id)?.into_iter().map(|revision| store.content(revision.id));
    let mut known = imported::original(store, id)?.map(Ok).into_iter().chain(history);
    let base = known.find(|item| item.as_ref().map_or(true, is_base)).transpose()?;
    let base = base.or_else(|| agreed.is_none().then(|| imported::between(ours, theirs, last))?);
    let Some(mut base) = base else { return Ok(Merge::Impossible) };
    let mut renamed = theirs.clone();
    follow_renames(ours, &mut base, &mut renamed);
    let sides =
        merge::favouring(&base, ours, &renamed).zip(merge::favouring(&base, &renamed, ours));
    let Some((mine, files)) = sides else { return Ok(Merge::Impossible) };
    // One side may have removed an argument that the other has just put to use.
    let before = [faults(store, id, ours)?, faults(store, id, theirs)?].concat();
    let after = [faults(store, id, &mine)?, faults(store, id, &files)?].concat();
    Ok(match choice {
        _ if after.iter().any(|fault| !before.contains(fault)) => Merge::Impossible,
        Some(Choice::Theirs) => Merge::Done(content_of(files, ours, theirs)),
        _ if choice == Some(Choice::Mine) || mine == files => {
            Merge::Done(content_of(mine, ours, theirs))
        }
        _ => Merge::Clash(diff::items(Some(&mine), &files)),
    })
}

fn content_of(merged: Item, ours: &Item, theirs: &Item) -> Content {
    match merged {
        merged if merged == *theirs => Content::Theirs,
        merged if merged == *ours => Content::Absorbed,
        merged => Content::Merged(Box::new(merged)),
    }
}

/// Gives the file's arguments the names that they have been given in the workspace.
fn follow_renames(ours: &Item, base: &mut Item, theirs: &mut Item) {
    let names = |item: &Item| {
        let arguments = item.prompt().into_iter().flat_map(|prompt| &prompt.arguments);
        Vec::from_iter(arguments.map(|argument| argument.name.clone()))
    };
    let (before, now) = (names(base), names(ours));
    let changed =
        before.iter().zip(&now).filter(|(old, new)| !now.contains(old) && !before.contains(new));
    for (old, new) in changed {
        for item in [&mut *base, &mut *theirs] {
            if let Some(index) = names(item).iter().position(|name| name == old) {
                item.rename_argument(index, new);
            }
        }
    }
}

fn faults(store: &Store, id: ItemId, item: &Item) -> Result<Vec<String>> {
    let mut findings = store.findings(id, item)?;
    findings
        .retain(|finding| finding.severity == Severity::Error || finding.unknown_name.is_some());
    Ok(findings.iter().map(|finding| finding.phrase.to_string()).collect())
}
