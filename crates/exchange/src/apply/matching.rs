//! Which item each entry stands for: the one with its id, else one of its kind and name.

use std::collections::{HashMap, HashSet};

use cuebook_core::{Result, phrase};
use cuebook_workspace::{ItemId, Store};

use crate::entry::Incoming;

/// A different id for each entry, which is a new one where no item matches.
pub fn assign_ids(store: &Store, source: &str, entries: &mut [Incoming]) -> Result<Vec<ItemId>> {
    let items = store.items()?;
    let by_id: HashMap<_, _> = items.iter().map(|item| (item.id, item)).collect();

    // Of files that share an id, it stays with the one that still has the item's name.
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|index| {
        let entry = &entries[*index].entry;
        entry
            .id
            .and_then(|id| by_id.get(&id))
            .map(|item| (item.name != entry.item.name, item.filing.folder != entry.filing.folder))
    });
    let mut claimed = HashSet::new();
    let mut ids = vec![None; entries.len()];
    for index in order {
        let Incoming { entry, notes, .. } = &mut entries[index];
        let Some(id) = entry.id else { continue };
        let item = by_id.get(&id);
        if item.is_some_and(|item| item.kind != entry.item.kind()) || !claimed.insert(id) {
            notes.push(phrase!("Its id is another item's, so it is ignored. Remove the `id` line"));
            entry.id = None;
        } else {
            ids[index] = item.map(|item| item.id);
        }
    }

    let mut by_name = HashMap::<_, Vec<_>>::new();
    for item in items.iter().filter(|item| !claimed.contains(&item.id)) {
        // An item in the trash answers only for the files that it came from.
        if item.trashed_at.is_none() || store.origin(item.id, source)?.is_some() {
            by_name.entry((item.kind, item.name.clone())).or_default().push(item);
        }
    }
    for in_same_folder in [true, false] {
        for (id, Incoming { entry, .. }) in ids.iter_mut().zip(&*entries) {
            let namesakes = by_name.get_mut(&(entry.item.kind(), entry.item.name.clone()));
            let Some(namesakes) = namesakes.filter(|_| id.is_none()) else { continue };
            let fitting = (0..namesakes.len())
                .filter(|i| !in_same_folder || namesakes[*i].filing.folder == entry.filing.folder)
                .min_by_key(|i| namesakes[*i].trashed_at.is_some());
            *id = fitting.map(|index| namesakes.remove(index).id);
        }
    }
    let ids = ids.into_iter().zip(entries);
    Ok(ids.map(|(id, new)| id.or(new.entry.id).unwrap_or_else(ItemId::new_v4)).collect())
}
