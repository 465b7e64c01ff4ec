//! The name and the folder of a prompt that is new to the workspace.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use cuebook_core::{
    item::{Kind, name_from_title},
    phrase,
};
use cuebook_workspace::ItemId;

use super::foreign::Found;
use crate::entry::Incoming;

pub type Name = (Kind, String);

/// Gives each entry without an id a new one, a free name, and its siblings' folder. `implied` has
/// the folder that each entry's file implies.
pub fn place_the_new(found: &mut [Found], implied: &[String], mut taken: HashSet<Name>) {
    let (homes, mut last_numbers) = (homes(found, implied), HashMap::<Name, usize>::new());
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
        if let Some(Some(home)) = homes.get(&new.entry.filing.folder) {
            new.entry.filing.folder.clone_from(home);
        }
    }
}

/// The names that an earlier import could have given it, apart from numbered ones.
pub fn names_of(new: &Incoming) -> impl Iterator<Item = Name> {
    let names = placed_name(new).into_iter().chain([new.entry.item.name.clone()]);
    names.map(|name| (new.entry.item.kind(), name))
}

/// Namesakes in `db/` and `web/` are better told apart by that than by a number.
fn placed_name(Incoming { entry, path, .. }: &Incoming) -> Option<String> {
    let (_, area) = entry.filing.folder.rsplit_once('/')?;
    let is_placed = entry.item.kind() == Kind::Prompt && Path::new(path).parent()?.ends_with(area);
    is_placed.then(|| name_from_title(&format!("{area} {}", entry.item.name)))
}

/// For each implied folder, the one where all of its known items are, if they are together.
fn homes<'a>(found: &[Found], implied: &'a [String]) -> HashMap<&'a String, Option<String>> {
    let mut homes = HashMap::new();
    for (found, implied) in found.iter().zip(implied).filter(|(f, _)| f.new.entry.id.is_some()) {
        let folder = &found.new.entry.filing.folder;
        homes.entry(implied).or_insert_with(|| Some(folder.clone())).take_if(|home| home != folder);
    }
    homes
}
