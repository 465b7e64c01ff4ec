//! The comment by which a command file says that it was exported, so that nobody who has its
//! prompt imports it as another.

use cuebook_workspace::ItemId;

pub fn of(id: ItemId) -> String {
    format!("Exported by Cuebook from {id}")
}

/// Takes the comment's line out of the text.
pub fn take(text: &mut String) -> Option<ItemId> {
    let line = pattern!(r"(?m)^(?:#|<!--) Exported by Cuebook from (\S+)(?: -->)?$\n?");
    let found = line.captures(text)?;
    let (id, line) = (found[1].parse().ok()?, found.get_match().range());
    text.replace_range(line, "");
    Some(id)
}
