//! The mark of another tool's file as its item last took it in: a hash, then the file's path in its
//! git checkout. It travels with the item, so that a teammate's import too knows the file, and can
//! tell which of the two has changed since.

use std::time::{Duration, Instant};

use cuebook_core::{Result, content_hash, item::Item};
use cuebook_workspace::{Edit, ItemId, Store};
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

pub const ORIGIN: &str = "imported";
/// The origin that holds the file's content, while the item has edits. It stays in this workspace.
pub const ORIGINAL: &str = "original";
const DIGITS: usize = 16;
/// How much text [`between`] may hash, and how long it may look for the differences.
const BUDGET_BYTES: usize = 32 << 20;
const PATIENCE: Duration = Duration::from_millis(500);

pub fn hash(item: &Item) -> String {
    digest(&text_of(item))
}

/// A mark's hash and its path. Either may be empty.
pub fn parts(mark: &str) -> (&str, &str) {
    mark.split_once(' ').unwrap_or((mark, ""))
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

pub fn original(store: &Store, id: ItemId) -> Result<Option<Item>> {
    Ok(store.origin(id, ORIGINAL)?.map(|json| serde_json::from_str(&json)).transpose()?)
}

/// For the next merge. In the history, it would look as if the edits had been undone and redone.
pub fn keep_original(edit: &mut Edit, id: ItemId, file: &Item) -> Result<()> {
    let json = if edit.draft(id)? == *file { String::new() } else { serde_json::to_string(file)? };
    edit.set_origin(id, ORIGINAL, &json)
}

/// The version with this hash that both came from, for a workspace that never had it. Unless both
/// changed the same lines, it agrees with one or the other at each difference, so every such blend
/// is tried.
pub fn between(ours: &Item, theirs: &Item, hash: &str) -> Option<Item> {
    let texts = [ours, theirs].map(text_of);
    let sides = texts.each_ref().map(|text| {
        Vec::from_iter(text.split_inclusive('\n').flat_map(|line| line.split_inclusive("\\n")))
    });
    let deadline = Some(Instant::now() + PATIENCE);
    let runs = capture_diff_slices_deadline(Algorithm::Myers, &sides[0], &sides[1], deadline);
    let differences = runs.iter().filter(|run| run.tag() != DiffTag::Equal).count();
    let blends = 1usize.checked_shl(differences.try_into().ok()?)?;
    let blend = |mut picks: usize| {
        let mut text = String::new();
        for (tag, in_ours, in_theirs) in runs.iter().map(|run| run.as_tag_tuple()) {
            let side = if picks & 1 == 0 { &sides[0][in_ours] } else { &sides[1][in_theirs] };
            text.extend(side.iter().copied());
            picks >>= usize::from(tag != DiffTag::Equal);
        }
        text
    };
    let affordable = BUDGET_BYTES / texts[0].len().max(texts[1].len());
    let found = (0..blends.min(affordable)).map(blend).find(|text| digest(text) == hash)?;
    Some(Item { name: ours.name.clone(), ..serde_json::from_str(&found).ok()? })
}

/// The name is left out, since an import may have to give another.
fn text_of(item: &Item) -> String {
    let nameless = Item { name: String::new(), ..item.clone() };
    serde_json::to_string_pretty(&nameless).expect("items are stored as JSON")
}

fn digest(text: &str) -> String {
    content_hash(text.as_bytes())[..DIGITS].to_owned()
}
