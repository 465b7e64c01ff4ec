//! The mark of what another tool's file held when its item last took it in. It travels with the
//! item, so that a teammate's import too can tell which of the two has changed since.

use cuebook_core::{Result, content_hash, item::Item};
use cuebook_workspace::{Edit, ItemId, Store};

pub const ORIGIN: &str = "imported";
const DIGITS: usize = 16;

/// The name is left out, since an import may have to give another.
pub fn mark(item: &Item) -> String {
    let nameless = Item { name: String::new(), ..item.clone() };
    let json = serde_json::to_vec(&nameless).expect("items are stored as JSON");
    content_hash(&json)[..DIGITS].to_owned()
}

/// Empty for an item that came from no other tool.
pub fn load(store: &Store, id: ItemId) -> Result<String> {
    Ok(store.origin(id, ORIGIN)?.unwrap_or_default())
}

pub fn save(edit: &mut Edit, id: ItemId, mark: &str) -> Result<()> {
    if load(edit, id)? == mark {
        return Ok(());
    }
    edit.set_origin(id, ORIGIN, mark)?;
    edit.record_change(id)
}
