//! Revisions: listing, comparing, naming, restoring and releasing them.

use cuebook_core::{
    Result,
    diff::{self, DiffRow},
};
use cuebook_workspace::{ItemId, Revision, RevisionId, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    history(id: ItemId) -> Vec<Revision>;
    compare(old: Option<RevisionId>, new: RevisionId) -> Comparison;
    unreleased_changes(id: ItemId) -> Vec<Comparison>;
    release(id: ItemId, note: String) -> ();
    label_revision(id: ItemId, revision: RevisionId, label: String) -> ();
    restore_revision(id: ItemId, revision: RevisionId) -> ();
    dismiss_clash(id: ItemId) -> ();
}

#[derive(Serialize, TS)]
struct Comparison {
    name: String,
    rows: Vec<DiffRow>,
}

fn history(studio: &Studio, id: ItemId) -> Result<Vec<Revision>> {
    studio.read(|store| store.history(id))
}

fn compare(studio: &Studio, old: Option<RevisionId>, new: RevisionId) -> Result<Comparison> {
    studio.read(|store| comparison(store, old, new))
}

/// What a release would change: in the item itself, and in what it has pinned.
fn unreleased_changes(studio: &Studio, id: ItemId) -> Result<Vec<Comparison>> {
    studio.read(|store| {
        let summary = store.summary(id)?;
        let pinned = store.outdated_pins(id)?.into_iter().map(|(old, new)| (Some(old), new));
        let pairs = std::iter::once((summary.served, summary.draft)).chain(pinned);
        pairs
            .filter(|(old, new)| *old != Some(*new))
            .map(|(old, new)| comparison(store, old, new))
            .collect()
    })
}

fn release(studio: &Studio, id: ItemId, note: String) -> Result<()> {
    studio.edit(|edit| edit.release(id, &note))
}

fn label_revision(studio: &Studio, id: ItemId, revision: RevisionId, label: String) -> Result<()> {
    studio.edit(|edit| edit.label(id, revision, &label))
}

fn restore_revision(studio: &Studio, id: ItemId, revision: RevisionId) -> Result<()> {
    studio.edit(|edit| edit.restore(id, revision)).map(drop)
}

fn dismiss_clash(studio: &Studio, id: ItemId) -> Result<()> {
    studio.edit(|edit| edit.dismiss_clash(id))
}

fn comparison(store: &Store, old: Option<RevisionId>, new: RevisionId) -> Result<Comparison> {
    let old = old.map(|old| store.content(old)).transpose()?;
    let new = store.content(new)?;
    Ok(Comparison { rows: diff::items(old.as_ref(), &new), name: new.name })
}
