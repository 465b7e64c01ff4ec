//! The catalog as the renderer's [`Library`].

use std::{cell::RefCell, collections::HashSet, rc::Rc, sync::Arc};

use cuebook_core::{
    ErrorKind, Result,
    item::{Content, StoredFile},
    listing::ListedResource,
    render::{Contents, Library, Options, not_found},
};

use super::{Catalog, Served};
use crate::{ItemId, links};

pub struct Shelf<'a> {
    catalog: &'a Catalog,
    /// The held item whose pins come first.
    holder: Option<Arc<Served>>,
    /// Every item that had a say in what was read.
    sources: Rc<RefCell<HashSet<ItemId>>>,
}

impl<'a> Shelf<'a> {
    pub fn new(catalog: &'a Catalog, holder: Option<Arc<Served>>) -> Self {
        Self { catalog, holder, sources: Rc::default() }
    }

    pub fn sources(&self) -> HashSet<ItemId> {
        self.sources.take()
    }

    pub fn read_from(&self, uri: &str, options: Options) -> Result<(Arc<Served>, Vec<Contents>)> {
        self.first_answer(uri, |served| {
            let holder = if served.is_holder { Some(served.clone()) } else { self.holder.clone() };
            let shelf = Self { catalog: self.catalog, holder, sources: self.sources.clone() };
            Ok((served.clone(), served.renderer.read(uri, &shelf, options)?))
        })
    }

    /// Asks each matching resource in turn, until one has something at `uri`.
    fn first_answer<T>(&self, uri: &str, ask: impl Fn(&Arc<Served>) -> Result<T>) -> Result<T> {
        let mut matching = Vec::new();
        if let Some(holder) = &self.holder {
            matching = self.catalog.reader()?.route_pinned(holder.id, uri)?;
        }
        let pinned: Vec<ItemId> = matching.iter().map(|served| served.id).collect();
        let live = self.catalog.reader()?.route(uri)?;
        matching.extend(live.into_iter().filter(|served| !pinned.contains(&served.id)));

        let mut missing = None;
        for served in &matching {
            self.sources.borrow_mut().extend(&served.sources);
            match ask(served) {
                Err(error) if error.kind == ErrorKind::NotFound => {
                    missing = missing.or(Some(error))
                }
                answer => return answer,
            }
        }
        Err(missing.unwrap_or_else(|| not_found(uri)))
    }
}

impl Library for Shelf<'_> {
    fn read(&self, uri: &str, options: Options) -> Result<Vec<Contents>> {
        Ok(self.read_from(uri, options)?.1)
    }

    fn describe(&self, uri: &str) -> Result<Option<ListedResource>> {
        let described = self.first_answer(uri, |served| {
            let listed = served.renderer.describe(uri, served.saved_at)?;
            match served.renderer.item().resource().map(|resource| &resource.content) {
                Some(Content::LinkedFolder { .. }) => self.catalog.describe_linked(served, uri),
                _ => Ok(listed),
            }
        });
        match described {
            Err(error) if error.kind == ErrorKind::NotFound => Ok(None),
            described => described.map(Some),
        }
    }

    fn stored_file(&self, file: &StoredFile) -> Result<Vec<u8>> {
        self.catalog.reader()?.store().file(&file.hash)
    }

    fn linked_file(&self, link: &str, inside: Option<&str>) -> Result<Vec<u8>> {
        links::read_file(&self.catalog.access.locate(link, inside)?)
    }
}
