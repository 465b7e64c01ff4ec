//! Which item each file stands for. Unlike an import, sync knows where each item's file was.

use std::collections::{HashMap, HashSet};

use cuebook_core::content_hash;
use cuebook_workspace::{ItemId, ItemSummary};

use super::state::{Agreement, INFO};
use crate::entry::Incoming;

/// One way to tell a file's item. The surest are tried first, on every file.
type Rule<'a> = &'a dyn Fn(&Incoming) -> Option<ItemId>;

/// A different id for each entry. An entry that repeats another's `id` loses it.
pub fn assign_ids(
    entries: &mut [Incoming],
    items: &[ItemSummary],
    agreements: &HashMap<ItemId, Agreement>,
) -> Vec<ItemId> {
    let kinds: HashMap<_, _> = items.iter().map(|item| (item.id, item.kind)).collect();
    let (mut by_path, mut by_stated_id) = (HashMap::new(), HashMap::new());
    for (id, agreed) in agreements {
        if let Some(file) = &agreed.theirs {
            by_path.insert(&*agreed.path, (*id, Some(file)));
            by_stated_id.extend(file.id.map(|stated| (stated, *id)));
        } else {
            by_path.entry(&*agreed.path).or_insert((*id, None));
        }
    }
    let present = items.iter().filter(|item| item.trashed_at.is_none());
    let by_name: HashMap<_, _> = present.map(|item| ((item.kind, &*item.name), item.id)).collect();

    let at_path = |new: &Incoming| by_path.get(&*new.path).copied();
    let rules: [Rule; 7] = [
        &|new| {
            at_path(new).filter(|(_, was)| was.is_some_and(|f| f.id == new.entry.id)).map(|m| m.0)
        },
        &|new| by_stated_id.get(&new.entry.id?).copied(),
        &|new| new.entry.id.filter(|id| kinds.contains_key(id)),
        &|new| at_path(new).filter(|(_, was)| was.is_some() || new.entry.id.is_none()).map(|m| m.0),
        &|new| by_name.get(&(new.entry.item.kind(), &*new.entry.item.name)).copied(),
        &|new| new.entry.id,
        // Every clone gives a file without an id the same one.
        &|new| {
            let id = content_hash(new.path.as_bytes())[..32].parse().ok();
            id.filter(|id| !kinds.contains_key(id))
        },
    ];
    let (mut ids, mut claimed) = (vec![None; entries.len()], HashSet::from([INFO]));
    let mut stated = HashSet::from([INFO]);
    for rule in rules {
        for (slot, new) in ids.iter_mut().zip(&mut *entries).filter(|(slot, _)| slot.is_none()) {
            let fits = |id: &ItemId| kinds.get(id).is_none_or(|k| *k == new.entry.item.kind());
            *slot = rule(new).filter(|id| fits(id) && claimed.insert(*id));
            if slot.is_some() {
                new.entry.id = new.entry.id.filter(|id| stated.insert(*id));
            }
        }
    }
    ids.into_iter().map(|id| id.unwrap_or_else(ItemId::new_v4)).collect()
}
