//! Which item another tool's prompt stands for: the one from the same place, else a namesake with
//! the same content, else one with much the same words that has no file of its own here, as a
//! teammate's import has not. Any other is new.

use std::{collections::HashMap, time::Duration};

use cuebook_core::{Progress, Result, item::Item};
use cuebook_workspace::{ItemId, ItemSummary, Store};
use similar::TextDiff;

use super::{
    foreign::Found,
    naming::{Name, place_the_new, placed_name},
};
use crate::imported;

/// The origin that holds an item's place.
pub const PLACE: &str = "place";

/// The share of words that two versions of one prompt have in common, at least.
const ALIKE: f32 = 0.5;
/// How many namesakes a prompt's words are compared with, and for how long each.
const COMPARED: usize = 8;
const PATIENCE: Duration = Duration::from_millis(200);

/// Gives each entry its id and its name. An item that exists keeps its name and its filing.
pub fn identify(store: &Store, found: &mut [Found], progress: &Progress) -> Result<()> {
    // A skill may state an id, which is for workspace folders.
    found.iter_mut().for_each(|found| found.new.entry.id = None);
    let items = store.items()?;
    let places: HashMap<_, _> =
        found.iter().enumerate().map(|(at, f)| (f.place.clone(), at)).collect();
    let implied = Vec::from_iter(found.iter().map(|found| found.new.entry.filing.folder.clone()));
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
    place_the_new(found, &implied, items.into_iter().map(|item| (item.kind, item.name)).collect());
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
                for mark in
                    [imported::load(self.store, id)?, imported::mark(&self.store.draft(id)?)]
                {
                    by_content.entry((name.clone(), mark)).or_default().push(id);
                }
                self.progress.check()?;
            }
        }
        for (at, name) in open {
            let content = self.found[at].new.entry.imported.clone();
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
