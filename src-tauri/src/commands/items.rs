//! Creating, saving, filing and deleting items.

use cuebook_core::{
    Result,
    item::{Body, Item, Kind, Snippet, name_from_title},
};
use cuebook_workspace::{Author, Edit, Filing, ItemId, ItemSummary, Mode, Revision, RevisionId};
use serde::Serialize;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    list_items() -> Vec<ItemSummary>;
    find_items(ids: Vec<ItemId>) -> Vec<ItemSummary>;
    search_items(query: String) -> Vec<ItemId>;
    open_item(id: ItemId) -> ItemDetail;
    create_item(kind: Kind, folder: String) -> ItemId;
    create_snippet(name: String, text: String) -> String;
    save_item(id: ItemId, base: RevisionId, item: Item) -> RevisionId;
    suggest_name(kind: Kind, title: String, own: String) -> String;
    duplicate_items(ids: Vec<ItemId>) -> Vec<ItemId>;
    file_items(filings: Vec<(ItemId, Filing)>) -> ();
    set_mode(ids: Vec<ItemId>, mode: Mode) -> ();
    trash_items(ids: Vec<ItemId>) -> ();
    untrash_items(ids: Vec<ItemId>) -> ();
    purge_items(ids: Vec<ItemId>) -> ();
}

const SEARCH_RESULTS: usize = 30;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ItemDetail {
    summary: ItemSummary,
    item: Item,
    draft: Revision,
    served: Option<Revision>,
    /// Releasing it would change what agents get.
    unreleased: bool,
    used_by: Vec<ItemId>,
}

fn list_items(studio: &Studio) -> Result<Vec<ItemSummary>> {
    studio.read(|store| store.items())
}

/// Leaves out those that have been deleted for good.
fn find_items(studio: &Studio, ids: Vec<ItemId>) -> Result<Vec<ItemSummary>> {
    studio.read(|store| ids.into_iter().filter_map(|id| store.find(id).transpose()).collect())
}

fn search_items(studio: &Studio, query: String) -> Result<Vec<ItemId>> {
    studio.read(|store| store.search(&query, SEARCH_RESULTS))
}

fn open_item(studio: &Studio, id: ItemId) -> Result<ItemDetail> {
    studio.read(|store| {
        let summary = store.summary(id)?;
        let item = store.content(summary.draft)?;
        Ok(ItemDetail {
            draft: store.revision(summary.draft)?,
            served: summary.served.map(|served| store.revision(served)).transpose()?,
            unreleased: summary.mode == Mode::Held && store.has_unreleased_changes(id)?,
            used_by: store.users_of(&item)?.into_iter().collect(),
            summary,
            item,
        })
    })
}

fn create_item(studio: &Studio, kind: Kind, folder: String) -> Result<ItemId> {
    let (id, filing) = (ItemId::new_v4(), Filing { folder, tags: Vec::new() });
    studio.edit(|edit| edit.create(id, &Item::blank(kind), &filing, Author::Studio)).map(|()| id)
}

/// Returns the name that the snippet got, which differs if `name` is taken.
fn create_snippet(studio: &Studio, name: String, text: String) -> Result<String> {
    studio.edit(|edit| {
        let item =
            Item::new(edit.free_name(Kind::Snippet, name.trim())?, Body::Snippet(Snippet { text }));
        edit.create(ItemId::new_v4(), &item, &Filing::default(), Author::Studio).map(|()| item.name)
    })
}

fn save_item(studio: &Studio, id: ItemId, base: RevisionId, item: Item) -> Result<RevisionId> {
    let fetch = studio.open()?.activity.lock().last_fetch(id).unwrap_or_default();
    studio.edit(|edit| {
        // A prompt that someone has used is one to go back to. A resource may be read after each save.
        if let Some(fetch) = fetch.filter(|_| item.kind() == Kind::Prompt)
            && let Some(served) = edit.summary(id)?.served
            && fetch.at >= edit.revision(served)?.saved_at
        {
            edit.keep(served)?;
        }
        edit.save(id, base, &item, Author::Studio)
    })
}

/// Empty if the title has nothing to make a name of.
/// `own` is the item's name so far, which does not count as taken.
fn suggest_name(studio: &Studio, kind: Kind, title: String, own: String) -> Result<String> {
    // A skill's name has only ASCII letters and digits between its hyphens.
    let is_left_out = |c: char| kind == Kind::Skill && !c.is_ascii_alphanumeric();
    let name = name_from_title(&title.replace(is_left_out, " "));
    let name = name.trim_end_matches('-').to_owned();
    if name.is_empty() || name == own {
        Ok(name)
    } else {
        studio.read(|store| store.free_name(kind, &name))
    }
}

fn duplicate_items(studio: &Studio, ids: Vec<ItemId>) -> Result<Vec<ItemId>> {
    studio.edit(|edit| ids.into_iter().map(|id| edit.duplicate(id)).collect())
}

fn file_items(studio: &Studio, filings: Vec<(ItemId, Filing)>) -> Result<()> {
    for_each(studio, filings, |edit, (id, filing)| edit.set_filing(id, &filing))
}

fn set_mode(studio: &Studio, ids: Vec<ItemId>, mode: Mode) -> Result<()> {
    for_each(studio, ids, |edit, id| edit.set_mode(id, mode))
}

fn trash_items(studio: &Studio, ids: Vec<ItemId>) -> Result<()> {
    for_each(studio, ids, |edit, id| edit.trash(id))
}

fn untrash_items(studio: &Studio, ids: Vec<ItemId>) -> Result<()> {
    for_each(studio, ids, |edit, id| edit.untrash(id))
}

fn purge_items(studio: &Studio, ids: Vec<ItemId>) -> Result<()> {
    for_each(studio, ids, |edit, id| edit.purge(id))
}

fn for_each<T>(
    studio: &Studio,
    all: Vec<T>,
    apply: impl Fn(&mut Edit, T) -> Result<()>,
) -> Result<()> {
    studio.edit(|edit| all.into_iter().try_for_each(|one| apply(edit, one)))
}
