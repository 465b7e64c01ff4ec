//! Which item another tool's prompt stands for: the one from the same place, else a namesake with
//! the same content, else a new one under a free name. It never replaces an unrelated item.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use cuebook_core::{
    Result, content_hash,
    item::{Item, Kind, name_from_title},
    phrase,
};
use cuebook_workspace::{ItemId, ItemSummary, Store};

use crate::entry::Incoming;

/// The origin that holds an item's place.
pub const PLACE: &str = "place";

pub struct Identities<'a> {
    store: &'a Store<'a>,
    by_place: HashMap<String, ItemSummary>,
    /// Every name in use, with the item that has it if no place in this import claims that.
    names: HashMap<(Kind, String), Option<ItemSummary>>,
    families: HashMap<(Kind, String), Family>,
}

/// The items named `base`, `base-2` and so on, as far as they have been looked at.
#[derive(Default)]
struct Family {
    size: usize,
    by_content: HashMap<String, Vec<ItemSummary>>,
}

impl<'a> Identities<'a> {
    pub fn load(store: &'a Store<'a>, places: &HashSet<String>) -> Result<Self> {
        let (mut by_place, mut names) = (HashMap::new(), HashMap::new());
        for item in store.items()? {
            let name = (item.kind, item.name.clone());
            if let Some(place) = store.origin(item.id, PLACE)?.filter(|at| places.contains(at)) {
                by_place.insert(place, item);
                names.entry(name).or_insert(None);
            } else {
                names.insert(name, Some(item));
            }
        }
        Ok(Self { store, by_place, names, families: HashMap::new() })
    }

    /// Gives the entry its id and its name. An item that exists keeps its name and its filing.
    pub fn assign(&mut self, place: &str, new: &mut Incoming) -> Result<ItemId> {
        let known = match self.by_place.remove(place) {
            Some(item) => Some(item),
            None => self.twin_or_free_name(new)?,
        };
        let id = known.as_ref().map_or_else(ItemId::new_v4, |item| item.id);
        if let Some(item) = known {
            (new.entry.item.name, new.entry.filing) = (item.name, item.filing);
        }
        new.entry.id = Some(id);
        Ok(id)
    }

    fn twin_or_free_name(&mut self, new: &mut Incoming) -> Result<Option<ItemSummary>> {
        let item = &mut new.entry.item;
        let (kind, base, content) = (item.kind(), item.name.clone(), content_of(item.clone())?);
        // Namesakes in `db/` and `web/` are better told apart by that than by a number.
        let placed = (new.entry.filing.folder.rsplit_once('/'))
            .filter(|(_, area)| Path::new(&new.path).parent().is_some_and(|up| up.ends_with(area)))
            .map(|(_, area)| name_from_title(&format!("{area} {base}")))
            .filter(|_| kind == Kind::Prompt);
        if let Some(placed) = &placed
            && let Some(Some(other)) = self.names.get(&(kind, placed.clone()))
            && content_of(self.store.content(other.draft)?)? == content
        {
            return Ok(self.names.insert((kind, placed.clone()), None).flatten());
        }
        let placed = placed.filter(|placed| !self.names.contains_key(&(kind, placed.clone())));
        let family = self.families.entry((kind, base.clone())).or_default();
        loop {
            if let Some(twin) = family.by_content.get_mut(&content).and_then(Vec::pop) {
                // Another family may have met it too: `a-2` is also a base.
                match self.names.insert((kind, twin.name.clone()), None).flatten() {
                    Some(twin) => return Ok(Some(twin)),
                    None => continue,
                }
            }
            family.size += 1;
            let name =
                if family.size == 1 { base.clone() } else { format!("{base}-{}", family.size) };
            match self.names.get(&(kind, name.clone())) {
                Some(None) => {}
                Some(Some(other)) => {
                    let content = content_of(self.store.content(other.draft)?)?;
                    family.by_content.entry(content).or_default().push(other.clone());
                }
                None => {
                    let name = match placed {
                        Some(placed) if name != base => {
                            // The number stays free for the next namesake.
                            family.size -= 1;
                            placed
                        }
                        _ => name,
                    };
                    if name != base {
                        new.notes.push(phrase!("“{base}” is taken, so it is “{name}”", base, name));
                    }
                    item.name.clone_from(&name);
                    self.names.insert((kind, name), None);
                    return Ok(None);
                }
            }
        }
    }
}

fn content_of(mut item: Item) -> Result<String> {
    item.name.clear();
    Ok(content_hash(&serde_json::to_vec(&item)?))
}
