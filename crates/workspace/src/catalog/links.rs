//! The files behind served links, scanned when first needed and again once outdated.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
};

use cuebook_core::{
    Error, Result, Values,
    address::Address,
    item::{Content, Item, Kind, Resource},
    listing::ListedResource,
    render::not_found,
    summary::Summary,
};
use jiff::Timestamp;
use parking_lot::MutexGuard;
use serde::Serialize;
use ts_rs::TS;

use super::{Catalog, Served};
use crate::{
    ItemId,
    database::Query,
    links::{LinkedFile, Scan},
};

#[derive(Default)]
pub struct Links {
    scanned: HashMap<ItemId, Link>,
    outdated: HashSet<ItemId>,
}

struct Link {
    path: String,
    scan: Scan,
    /// In the order of `scan.files`, or the link alone if it is a single file.
    listed: Arc<[ListedResource]>,
}

/// What the editor shows about a link.
#[derive(Debug, Serialize, TS)]
pub struct LinkStatus {
    pub problem: Option<Error>,
    /// A folder's files, each with what it says of itself before any override.
    pub files: Vec<(String, Summary)>,
}

impl Catalog {
    /// The state of a draft's link. It is scanned afresh unless it is also the served one.
    pub fn link_status(&self, id: ItemId, content: &Content) -> Result<Option<LinkStatus>> {
        let Some(path) = content.link().filter(|path| !path.is_empty()) else { return Ok(None) };
        let is_folder = matches!(content, Content::LinkedFolder { .. });
        let status = |scan: &Scan| LinkStatus {
            problem: scan.problem.clone(),
            files: (scan.files.iter().filter(|_| is_folder))
                .map(|(path, file)| (path.clone(), file.summary.clone()))
                .collect(),
        };
        Ok(Some(match self.links()?.scanned.get(&id).filter(|link| link.path == path) {
            Some(link) => status(&link.scan),
            None => status(&Scan::new(&self.access, path, is_folder, &Scan::default())),
        }))
    }

    /// For each served link, its number of files or what is wrong with it.
    pub fn link_overview(&self) -> Result<HashMap<ItemId, Result<usize>>> {
        let count = |scan: &Scan| scan.problem.clone().map_or(Ok(scan.files.len()), Err);
        Ok(self.links()?.scanned.iter().map(|(id, link)| (*id, count(&link.scan))).collect())
    }

    /// How a served link's files are listed.
    pub fn linked_listing(&self, id: ItemId) -> Result<Arc<[ListedResource]>> {
        Ok(self.links()?.scanned.get(&id).map(|link| link.listed.clone()).unwrap_or_default())
    }

    pub(super) fn linked_listings(&self) -> Result<HashMap<ItemId, Arc<[ListedResource]>>> {
        Ok(self.links()?.scanned.iter().map(|(id, link)| (*id, link.listed.clone())).collect())
    }

    pub(super) fn linked_paths(&self, id: ItemId) -> Result<Vec<String>> {
        Ok(self
            .links()?
            .scanned
            .get(&id)
            .into_iter()
            .flat_map(|link| link.scan.files.keys().cloned())
            .collect())
    }

    pub(super) fn describe_linked(&self, served: &Served, uri: &str) -> Result<ListedResource> {
        let links = self.links()?;
        let describe = || {
            let (item, address) = (served.renderer.item(), served.renderer.address()?);
            let path = address.matches(uri)?.remove("path")?;
            let file = links.scanned.get(&served.id)?.scan.files.get(&path)?;
            Some(ListedResource {
                uri: uri.to_owned(),
                ..list_file(item, item.resource()?, address, &path, file)
            })
        };
        describe().ok_or_else(|| not_found(uri))
    }

    pub(super) fn concerns_links(&self, paths: &[PathBuf]) -> bool {
        let links = self.links.lock();
        links.scanned.values().any(|link| paths.iter().any(|path| link.scan.is_affected_by(path)))
    }

    /// Marks the links that events at these paths may have changed; all of them for `None`.
    pub(super) fn outdate_links(&self, paths: Option<&HashSet<PathBuf>>) {
        let Links { scanned, outdated } = &mut *self.links.lock();
        let affected = |link: &Link| {
            paths.is_none_or(|paths| paths.iter().any(|path| link.scan.is_affected_by(path)))
        };
        outdated.extend(scanned.iter().filter(|(_, link)| affected(link)).map(|(id, _)| *id));
    }

    pub(super) fn folders_to_watch(&self) -> Result<BTreeSet<PathBuf>> {
        Ok(self
            .links()?
            .scanned
            .values()
            .flat_map(|link| link.scan.folders.iter().cloned())
            .collect())
    }

    /// The links, brought up to date. Whatever that changes goes into the reader's backlog.
    pub(super) fn links(&self) -> Result<MutexGuard<'_, Links>> {
        let mut links = self.links.lock();
        let mut reader = self.reader()?;
        let edited = reader.backlog.links.replace(HashSet::new());
        if edited.as_ref().is_some_and(HashSet::is_empty) && links.outdated.is_empty() {
            return Ok(links);
        }
        let is_first_scan = edited.is_none();
        let mut outdated = std::mem::take(&mut links.outdated);
        outdated.extend(edited.into_iter().flatten());
        let served: HashMap<ItemId, String> =
            reader.db.all("SELECT item, name FROM catalog WHERE linked", [])?.into_iter().collect();
        drop(reader);

        links.scanned.retain(|id, _| served.contains_key(id));
        for (id, name) in served {
            if links.scanned.contains_key(&id) && !outdated.contains(&id) {
                continue;
            }
            let Ok(Some(served)) = self.reader.lock().named(Kind::Resource, &name) else {
                continue;
            };
            let old = links.scanned.remove(&id);
            let Some(new) = self.scan(&served, old.as_ref()) else { continue };
            let mut reader = self.reader.lock();
            if !is_first_scan && old.as_ref().is_none_or(|old| old.listed != new.listed) {
                reader.link_version += 1;
            }
            if !is_first_scan {
                let backlog = &mut reader.backlog;
                [&mut backlog.feed, &mut backlog.index, &mut backlog.audit, &mut backlog.ranking]
                    .into_iter()
                    .flatten()
                    .for_each(|items| items.extend([id]));
            }
            links.scanned.insert(id, new);
        }
        Ok(links)
    }

    fn scan(&self, served: &Served, old: Option<&Link>) -> Option<Link> {
        let (item, address) = (served.renderer.item(), served.renderer.address()?);
        let resource = item.resource()?;
        let path = resource.content.link()?;
        let is_folder = matches!(resource.content, Content::LinkedFolder { .. });
        let previous = old.filter(|old| old.path == path).map(|old| &old.scan);
        let scan = Scan::new(&self.access, path, is_folder, previous.unwrap_or(&Scan::default()));
        let listed = if is_folder {
            scan.files
                .iter()
                .map(|(path, file)| list_file(item, resource, address, path, file))
                .collect()
        } else {
            // A missing file stays listed: reading it says what is wrong, and it may come back.
            let own = ListedResource::of(item, resource, served.saved_at);
            let listed = scan.files.values().fold(own, |own, file| with_file(own, resource, file));
            Arc::from_iter(Some(listed).filter(|_| !resource.has_variables()))
        };
        Some(Link { path: path.to_owned(), scan, listed })
    }
}

fn list_file(
    item: &Item,
    resource: &Resource,
    address: &Address,
    path: &str,
    file: &LinkedFile,
) -> ListedResource {
    let overridden = match &resource.content {
        Content::LinkedFolder { overrides, .. } => overrides.get(path).cloned(),
        _ => None,
    };
    let Summary { title, description } = overridden.unwrap_or_default().or(file.summary.clone());
    let listed = ListedResource {
        uri: address.expand(&Values::from([("path".to_owned(), path.to_owned())])),
        name: format!("{}/{path}", item.name),
        title,
        description,
        ..ListedResource::of(item, resource, Timestamp::UNIX_EPOCH)
    };
    with_file(listed, resource, file)
}

fn with_file(mut listed: ListedResource, resource: &Resource, file: &LinkedFile) -> ListedResource {
    if listed.mime_type.is_empty() {
        file.mime_type.clone_into(&mut listed.mime_type);
    }
    if resource.list_stats {
        listed.size = Some(file.size);
        listed.modified_at(Timestamp::try_from(file.modified).unwrap_or_default());
    }
    listed
}
