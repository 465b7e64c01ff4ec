//! Merging another tool's file into an item that was edited.

use cuebook_core::{Result, item::Item, validate::Severity};
use cuebook_workspace::{ItemId, Store};

use super::plan::Content;
use crate::{
    entry::{Entry, Fingerprint, hash},
    imported, merge,
};

/// The base is `agreed` or else the marked version. `None` if both sides changed the same part, or nothing tells.
pub fn merged(
    store: &Store,
    id: ItemId,
    current: &Entry,
    theirs: &Item,
    agreed: Option<&Fingerprint>,
) -> Result<Option<Content>> {
    let (ours, (last, _)) = (&current.item, imported::parts(&current.imported));
    let is_base = |item: &Item| match agreed {
        Some(agreed) => hash(item) == agreed.content,
        None => imported::hash(item) == last,
    };
    if is_base(theirs) {
        return Ok(Some(Content::Edited));
    }
    let history = store.history(id)?.into_iter().map(|revision| store.content(revision.id));
    let mut known = imported::original(store, id)?.map(Ok).into_iter().chain(history);
    let base = known.find(|item| item.as_ref().map_or(true, is_base)).transpose()?;
    let base = base.or_else(|| agreed.is_none().then(|| imported::between(ours, theirs, last))?);
    let Some(mut base) = base else { return Ok(None) };
    let mut renamed = theirs.clone();
    follow_renames(ours, &mut base, &mut renamed);
    Ok(match merge::parts(&base, ours, &renamed) {
        None => None,
        Some(merged) if merged == *theirs => Some(Content::Theirs),
        Some(merged) if merged == *ours => Some(Content::Absorbed),
        Some(merged) => {
            // One side may have removed an argument that the other has just put to use.
            let before = [faults(store, id, ours)?, faults(store, id, theirs)?].concat();
            let is_sound = faults(store, id, &merged)?.iter().all(|fault| before.contains(fault));
            is_sound.then(|| Content::Merged(Box::new(merged)))
        }
    })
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
