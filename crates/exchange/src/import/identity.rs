//! Which item another tool's prompt stands for: the one from the same place, else a namesake with
//! the same content, else one with much the same words that has no file of its own here, as a
//! teammate's import has not. Any other is new, under a free name.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    time::Duration,
};

use cuebook_core::{
    Progress, Result, content_hash,
    item::{Item, Kind, name_from_title},
    phrase,
};
use cuebook_workspace::{ItemId, ItemSummary, Store};
use similar::TextDiff;

use super::foreign::{Found, SOURCE};
use crate::entry::{Fingerprint, Incoming};

/// The origin that holds an item's place.
pub const PLACE: &str = "place";

/// The share of words that two versions of one prompt have in common, at least.
const ALIKE: f32 = 0.5;
/// How many namesakes a prompt's words are compared with, and for how long each.
const COMPARED: usize = 8;
const PATIENCE: Duration = Duration::from_millis(200);

type Name = (Kind, String);

/// Gives each entry its id and its name. An item that exists keeps its name and its filing.
pub fn identify(store: &Store, found: &mut [Found], progress: &Progress) -> Result<()> {
    // A skill may state an id, which is for workspace folders.
    found.iter_mut().for_each(|found| found.new.entry.id = None);
    let items = store.items()?;
    let places: HashMap<_, _> =
        found.iter().enumerate().map(|(at, f)| (f.place.clone(), at)).collect();
    let mut search = Search { store, progress, found, free: HashMap::new() };
    let (mut others, mut placeless) = (Vec::new(), Vec::new());
    for item in &items {
        search.free.insert(item.id, item);
        let place = store.origin(item.id, PLACE)?;
        placeless.extend((place.is_none() && item.trashed_at.is_none()).then_some(item));
        match place.and_then(|place| places.get(&place)) {
            Some(at) => search.claim(*at, item.id),
            None => others.push(item),
        }
    }
    search.twins(&others)?;
    search.lookalikes(&placeless)?;
    name_the_new(found, items.into_iter().map(|item| (item.kind, item.name)).collect());
    Ok(())
}

struct Search<'a> {
    store: &'a Store<'a>,
    progress: &'a Progress,
    found: &'a mut [Found],
    /// The items that no entry stands for yet.
    free: HashMap<ItemId, &'a ItemSummary>,
}

impl Search<'_> {
    /// Pairs the two, unless either is taken.
    fn claim(&mut self, at: usize, id: ItemId) {
        let entry = &mut self.found[at].new.entry;
        if entry.id.is_none()
            && let Some(item) = self.free.remove(&id)
        {
            entry.id = Some(id);
            (entry.item.name, entry.filing) = (item.name.clone(), item.filing.clone());
        }
    }

    /// The entries that have no item yet, with each name that one could have been given.
    fn open(&self) -> Vec<(usize, Name)> {
        let open = self.found.iter().enumerate().filter(|(_, f)| f.new.entry.id.is_none());
        open.flat_map(|(at, Found { new, .. })| {
            let names = placed_name(new).into_iter().chain([new.entry.item.name.clone()]);
            names.map(move |name| (at, (new.entry.item.kind(), name)))
        })
        .collect()
    }

    /// The free ones of `items` that go by one of these names, with or without a number.
    fn namesakes(
        &self,
        items: &[&ItemSummary],
        open: &[(usize, Name)],
    ) -> HashMap<Name, Vec<ItemId>> {
        let mut namesakes: HashMap<_, _> =
            open.iter().map(|(_, name)| (name.clone(), Vec::new())).collect();
        for item in items.iter().filter(|item| self.free.contains_key(&item.id)) {
            let numbered = item.name.rsplit_once('-').filter(|(_, n)| n.parse::<usize>().is_ok());
            for name in [&*item.name].into_iter().chain(numbered.map(|(base, _)| base)) {
                namesakes.entry((item.kind, name.into())).and_modify(|ids| ids.push(item.id));
            }
        }
        namesakes
    }

    fn twins(&mut self, items: &[&ItemSummary]) -> Result<()> {
        let (open, mut by_content) = (self.open(), HashMap::<_, Vec<_>>::new());
        for (name, ids) in self.namesakes(items, &open) {
            for id in ids.into_iter().rev() {
                // An item that was edited is still known by what its file had.
                let agreed = Fingerprint::agreed(self.store, id, SOURCE)?;
                let imported = agreed.map(|agreed| agreed.content_in_history(self.store, id));
                for item in
                    imported.transpose()?.flatten().into_iter().chain([self.store.draft(id)?])
                {
                    by_content.entry((name.clone(), content_of(item)?)).or_default().push(id);
                }
                self.progress.check()?;
            }
        }
        for (at, name) in open.into_iter().filter(|_| !items.is_empty()) {
            let content = content_of(self.found[at].new.entry.item.clone())?;
            let Some(twins) = by_content.get_mut(&(name, content)) else { continue };
            while self.found[at].new.entry.id.is_none()
                && let Some(id) = twins.pop()
            {
                self.claim(at, id);
            }
        }
        Ok(())
    }

    fn lookalikes(&mut self, items: &[&ItemSummary]) -> Result<()> {
        let (open, mut pairs) = (self.open(), Vec::new());
        let namesakes = self.namesakes(items, &open);
        for (at, name) in open {
            for id in namesakes[&name].iter().take(COMPARED) {
                pairs.push((
                    likeness(&self.store.draft(*id)?, &self.found[at].new.entry.item),
                    at,
                    *id,
                ));
                self.progress.check()?;
            }
        }
        pairs.retain(|(likeness, ..)| *likeness >= ALIKE);
        pairs.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
        pairs.into_iter().for_each(|(_, at, id)| self.claim(at, id));
        Ok(())
    }
}

fn name_the_new(found: &mut [Found], mut taken: HashSet<Name>) {
    let mut last_numbers = HashMap::<Name, usize>::new();
    for Found { new, .. } in found.iter_mut().filter(|found| found.new.entry.id.is_none()) {
        let (kind, base) = (new.entry.item.kind(), new.entry.item.name.clone());
        let number = last_numbers.entry((kind, base.clone())).or_insert(1);
        let numbered = std::iter::repeat_with(|| {
            *number += 1;
            format!("{base}-{number}")
        });
        let mut names = [base.clone()].into_iter().chain(placed_name(new)).chain(numbered);
        let name =
            names.find(|name| taken.insert((kind, name.clone()))).expect("numbers never end");
        if name != base {
            new.notes.push(phrase!("“{base}” is taken, so it is “{name}”", base, name));
        }
        (new.entry.id, new.entry.item.name) = (Some(ItemId::new_v4()), name);
    }
}

/// Namesakes in `db/` and `web/` are better told apart by that than by a number.
fn placed_name(Incoming { entry, path, .. }: &Incoming) -> Option<String> {
    let (_, area) = entry.filing.folder.rsplit_once('/')?;
    let is_placed = entry.item.kind() == Kind::Prompt && Path::new(path).parent()?.ends_with(area);
    is_placed.then(|| name_from_title(&format!("{area} {}", entry.item.name)))
}

fn content_of(mut item: Item) -> Result<String> {
    item.name.clear();
    Ok(content_hash(&serde_json::to_vec(&item)?))
}

fn likeness(one: &Item, other: &Item) -> f32 {
    let [one, other] = [one, other].map(|item| {
        let texts = item.texts().into_iter().chain([&*item.description]);
        let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        Vec::from_iter(words.filter(|word| !word.is_empty()))
    });
    // Two files or tables have no words to go by.
    if one.is_empty() {
        0.0
    } else {
        TextDiff::configure().timeout(PATIENCE).diff_slices(&one, &other).ratio()
    }
}
