//! Which item another tool's prompt stands for: the one from the same place, else the one that a
//! teammate imported from the same path, else a namesake with the same content. Any other is new,
//! so that an import never replaces an unrelated item.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use cuebook_core::{Progress, Result};
use cuebook_workspace::{ItemId, ItemSummary, Store};

use super::{
    foreign::Found,
    naming::{Name, names_of, place_the_new},
};
use crate::imported;

/// The origins that hold an item's place, and the path of its file on this computer.
pub const PLACE: &str = "place";
pub const FILE: &str = "file";

/// Gives each entry its id and its name. An item that exists keeps its name and its filing.
pub fn identify(
    store: &Store,
    found: &mut [Found],
    checkout: Option<&Path>,
    progress: &Progress,
) -> Result<()> {
    if found.is_empty() {
        return Ok(());
    }
    // A skill may state an id, which is for workspace folders.
    found.iter_mut().for_each(|found| found.new.entry.id = None);
    let items = store.items()?;
    let implied = Vec::from_iter(found.iter().map(|found| found.new.entry.filing.folder.clone()));
    let free = items.iter().map(|item| (item.id, item)).collect();
    let mut search = Search { store, progress, found, free };
    let files = items.iter().map(|item| Ok((item, file_of(store, item.id, checkout)?)));
    let files = files.collect::<Result<Vec<_>>>()?;
    search.by_place(&files)?;
    search.by_path(&files);
    search.by_content(&items)?;
    place_the_new(found, &implied, items.into_iter().map(|item| (item.kind, item.name)).collect());
    Ok(())
}

/// Where the item's file is. In the team's `checkout` its mark knows best, since anyone may have
/// imported or moved it.
pub fn file_of(store: &Store, id: ItemId, checkout: Option<&Path>) -> Result<Option<PathBuf>> {
    let (own, mark) = (store.origin(id, FILE)?.map(PathBuf::from), imported::load(store, id)?);
    let (_, path) = imported::parts(&mark);
    let is_elsewhere =
        |team: &Path| own.as_ref().is_some_and(|own| !own.starts_with(team) && own.exists());
    let team = checkout.filter(|team| !path.is_empty() && !is_elsewhere(team));
    Ok(team.map(|team| team.join(path)).or(own))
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

    fn by_place(&mut self, items: &[(&ItemSummary, Option<PathBuf>)]) -> Result<()> {
        let places = self.found.iter().enumerate().map(|(at, found)| (found.place.clone(), at));
        let places: HashMap<_, _> = places.collect();
        for (item, file) in items {
            if let Some(at) = self.store.origin(item.id, PLACE)?.and_then(|at| places.get(&at))
                && (file.is_none() || *file == self.found[*at].file)
            {
                self.claim(*at, item.id);
            }
        }
        Ok(())
    }

    /// Of a file's prompts, or of copies of its item, the name tells which is which.
    fn by_path(&mut self, items: &[(&ItemSummary, Option<PathBuf>)]) {
        let (mut named, mut alone) = (HashMap::new(), HashMap::new());
        for (at, Found { file, new, is_alone, .. }) in self.found.iter().enumerate().rev() {
            let Some(file) = file else { continue };
            named.extend(names_of(new).map(|name| ((file.clone(), name), at)));
            alone.extend(is_alone.then(|| ((file.clone(), new.entry.item.kind()), at)));
        }
        let items = || items.iter().filter_map(|(item, file)| Some((item, file.clone()?)));
        let by_name =
            items().map(|(item, file)| (named.get(&(file, (item.kind, item.name.clone()))), item));
        let by_file = items().map(|(item, file)| (alone.get(&(file, item.kind)), item));
        for (at, item) in by_name.chain(by_file) {
            at.into_iter().for_each(|at| self.claim(*at, item.id));
        }
    }

    fn by_content(&mut self, items: &[ItemSummary]) -> Result<()> {
        let mut open = Vec::new();
        for (at, Found { new, .. }) in self.found.iter().enumerate() {
            open.extend(names_of(new).filter(|_| new.entry.id.is_none()).map(|name| (at, name)));
        }
        let mut twins: HashMap<Name, HashMap<String, Vec<ItemId>>> =
            open.iter().map(|(_, name)| (name.clone(), HashMap::new())).collect();
        for item in items.iter().rev().filter(|item| self.free.contains_key(&item.id)) {
            let numbered = item.name.rsplit_once('-').filter(|(_, n)| n.parse::<usize>().is_ok());
            for name in [&*item.name].into_iter().chain(numbered.map(|(base, _)| base)) {
                let Some(twins) = twins.get_mut(&(item.kind, name.into())) else { continue };
                // An item that was edited is still known by what its file had.
                let last = imported::parts(&imported::load(self.store, item.id)?).0.to_owned();
                for hash in [last, imported::hash(&self.store.content(item.draft)?)] {
                    twins.entry(hash).or_default().push(item.id);
                }
            }
            self.progress.check()?;
        }
        for (at, name) in open {
            let (hash, _) = imported::parts(&self.found[at].new.entry.imported);
            let Some(twins) = twins.get_mut(&name).and_then(|all| all.get_mut(hash)) else {
                continue;
            };
            while self.found[at].new.entry.id.is_none()
                && let Some(id) = twins.pop()
            {
                self.claim(at, id);
            }
        }
        Ok(())
    }
}
