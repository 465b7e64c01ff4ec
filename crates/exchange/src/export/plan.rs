//! What the folder should hold.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cuebook_core::{
    Progress, Result, content_hash,
    item::{SkillFile, StoredFile},
    phrase,
};
use cuebook_workspace::{ItemId, Store, WorkspaceInfo};

use super::destination::Destination;
use crate::{
    entry::{Entry, Fingerprint},
    folder::{INFO_FILE, Names, Writer, info_text},
};

#[derive(Default)]
pub struct Plan {
    pub files: BTreeMap<String, Planned>,
    /// Imported files that still say what the workspace does. They stay as their author has them.
    pub kept: BTreeSet<String>,
    pub origins: Vec<(ItemId, Fingerprint)>,
    pub info: (String, WorkspaceInfo),
}

pub struct Planned {
    pub hash: String,
    /// `None` for a stored file, which is read only if it has to be written.
    pub text: Option<String>,
}

impl Plan {
    pub fn of(store: &Store, destination: &Destination, progress: &Progress) -> Result<Self> {
        let (mut files, mut kept, mut origins) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
        let mut info = (INFO_FILE.to_owned(), store.info()?);
        match &destination.ledger.info {
            Some((path, agreed)) if *agreed == info.1 && destination.is_as_recorded(path) => {
                info.0.clone_from(path);
                kept.insert(path.clone());
            }
            _ => drop(files.insert(info.0.clone(), Planned::text(info_text(&info.1)))),
        }

        let imported: HashMap<_, _> = (destination.ledger.files.iter())
            .filter_map(|(path, record)| {
                record.imported.as_ref().map(|(id, uses)| (*id, (path, uses)))
            })
            .collect();
        let mut items = store.items()?;
        items.retain(|item| item.trashed_at.is_none());
        items.sort_by_cached_key(|item| (item.name.clone(), item.id));
        let mut entries = Vec::new();
        progress.begin(phrase!("Reading items"), Some(items.len()))?;
        for summary in &items {
            progress.advance()?;
            let entry = Entry::load(store, summary)?;
            let fingerprint = entry.fingerprint();
            let agreed =
                Fingerprint::agreed(store, summary.id, &destination.root.to_string_lossy())?;
            match imported.get(&summary.id) {
                Some((path, uses))
                    if agreed.as_ref() == Some(&fingerprint)
                        && destination.is_as_recorded(path)
                        && uses.iter().all(|used| destination.root.join(used).exists()) =>
                {
                    kept.extend(uses.iter().chain([*path]).cloned());
                }
                _ => entries.push(entry),
            }
            origins.push((summary.id, fingerprint));
        }

        let (mut names, mut placed) = (Names::default(), HashMap::new());
        kept.iter().for_each(|path| names.reserve(path));
        progress.begin(phrase!("Converting"), Some(entries.len()))?;
        for entry in &entries {
            progress.advance()?;
            let path = names.for_item(&entry.item, &entry.filing.folder);
            let mut place_file = |file: &StoredFile| {
                let path = placed.entry((file.name.clone(), file.hash.clone()));
                let is_free = |path: &str| destination.is_free_for(path, &file.hash);
                path.or_insert_with(|| names.for_file(&file.name, is_free)).clone()
            };
            let mut writer =
                Writer { root: destination.root, path: &path, place_file: &mut place_file };
            let (text, beside) = (writer.entry(entry), writer.files_beside(&entry.item));
            files.extend(beside.into_iter().map(|(path, file)| (path, Planned::file(file))));
            files.insert(path, Planned::text(text));
        }
        files.extend(
            placed.into_iter().map(|((_, hash), path)| (path, Planned { hash, text: None })),
        );
        Ok(Self { files, kept, origins, info })
    }
}

impl Planned {
    pub fn file(file: &SkillFile) -> Self {
        Self { hash: file.hash(), text: file.text().map(Into::into) }
    }

    pub fn text(text: String) -> Self {
        Self { hash: content_hash(text.as_bytes()), text: Some(text) }
    }
}
