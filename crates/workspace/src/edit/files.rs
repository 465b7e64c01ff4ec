//! Uploaded files, stored once by content hash, and content that the command line gives.

use std::{collections::BTreeMap, path::Path};

use cuebook_core::{
    Error, ErrorKind, Result, bail, content_hash,
    item::{Body, Content, Item, Kind, Resource, StoredFile, name_from_title},
    limits, mime,
    render::not_found,
    text,
};

use super::Edit;
use crate::{Author, Filing, ItemId, database::Query};

impl Edit<'_> {
    pub fn store_file(&mut self, name: &str, bytes: &[u8]) -> Result<StoredFile> {
        limits::check_file(bytes.len() as u64)?;
        let hash = content_hash(bytes);
        self.db.run("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (&hash, bytes))?;
        let mime_type = mime::of_file(name, bytes).to_owned();
        Ok(StoredFile { hash, name: name.to_owned(), mime_type, size: bytes.len() as u64 })
    }

    /// Replaces the content of the resource at this fixed URI or template. Unlike a draft in the
    /// window, content that cannot be served is an error and is not kept.
    pub fn set_content(&mut self, address: &str, bytes: &[u8]) -> Result<()> {
        let id = self.resource_at(address)?.ok_or_else(|| not_found(address))?;
        let (base, mut item) = (self.summary(id)?.draft, self.draft(id)?);
        let Body::Resource(resource) = &mut item.body else { return Err(not_found(address)) };
        match &mut resource.content {
            _ if bytes.is_empty() => {
                bail!(Invalid, "The input is empty, so {address} keeps its content", address)
            }
            Content::Text { .. } if !mime::is_text("text/plain", bytes) => {
                bail!(Invalid, "{address} holds text, and the input is binary", address)
            }
            Content::Text { text, .. } => *text = text::decode(bytes),
            Content::File { file } => {
                let name = file.as_ref().map_or(&item.name, |file| &file.name).clone();
                *file = Some(self.store_file(&name, bytes)?);
            }
            Content::LinkedFile { path } | Content::LinkedFolder { path, .. } => {
                bail!(Invalid, "{address} is linked to {path}; write there instead", address, path)
            }
        }
        self.check_servable(id, &item)?;
        self.save(id, base, &item, Author::Script).map(drop)
    }

    /// Links a file or folder at `address`: as a new resource, or in place of the link that is
    /// there. Gives the resource's id, and the path that was linked before.
    pub fn link(
        &mut self,
        path: &Path,
        address: &str,
        description: Option<String>,
    ) -> Result<(ItemId, Option<String>)> {
        let place = path.display().to_string();
        let (uri, content) = if path.is_dir() {
            (below(address), Content::LinkedFolder { path: place, overrides: BTreeMap::new() })
        } else {
            (address.to_owned(), Content::LinkedFile { path: place })
        };
        let Some(id) = self.resource_at(&uri)? else {
            let title = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = self.free_name(Kind::Resource, &name_from_title(&title))?;
            let resource = Resource { uri, content, ..Default::default() };
            let (id, mut item) = (ItemId::new_v4(), Item::new(name, Body::Resource(resource)));
            item.description = description.unwrap_or_default();
            self.check_servable(id, &item)?;
            return self.create(id, &item, &Filing::default(), Author::Import).map(|()| (id, None));
        };
        let (base, mut item) = (self.summary(id)?.draft, self.draft(id)?);
        let Body::Resource(resource) = &mut item.body else { return Err(not_found(&uri)) };
        let before = match (&mut resource.content, content) {
            // What its author wrote about the files stays.
            (Content::LinkedFolder { path, .. }, Content::LinkedFolder { path: new, .. })
            | (Content::LinkedFile { path }, Content::LinkedFile { path: new }) => {
                std::mem::replace(path, new)
            }
            _ => bail!(Conflict, "{uri} has other content already. Choose another address", uri),
        };
        item.description = description.unwrap_or(item.description);
        self.save(id, base, &item, Author::Import).map(|_| (id, Some(before)))
    }

    /// Moves the link at `address` to the trash, and gives its path.
    pub fn unlink(&mut self, address: &str) -> Result<String> {
        for uri in [address.to_owned(), below(address)] {
            if let Some(id) = self.resource_at(&uri)?
                && let Body::Resource(Resource { content, .. }) = self.draft(id)?.body
                && let Content::LinkedFile { path } | Content::LinkedFolder { path, .. } = content
            {
                return self.trash(id).map(|()| path);
            }
        }
        bail!(NotFound, "Nothing is linked at {address}", address)
    }

    fn check_servable(&self, id: ItemId, item: &Item) -> Result<()> {
        match self.findings(id, item)?.into_iter().find(|finding| finding.refuses()) {
            Some(finding) => Err(Error { kind: ErrorKind::Invalid, phrase: finding.located() }),
            None => Ok(()),
        }
    }

    /// A served resource, or else one that is hidden or still waits for its first content.
    fn resource_at(&self, address: &str) -> Result<Option<ItemId>> {
        let sql = "SELECT item FROM catalog WHERE uri = ?";
        if let Some(id) = self.db.value(sql, [cuebook_core::address::canonical(address)])? {
            return Ok(Some(id));
        }
        let sql = "
            SELECT items.id FROM items JOIN revisions ON revisions.id = draft
            WHERE kind = 'resource' AND trashed_at IS NULL AND body ->> '$.body.uri' = ?
            ORDER BY blocked_by IS NOT NULL";
        self.db.value(sql, [address])
    }
}

/// The template for a folder's files, unless the address is one already.
fn below(address: &str) -> String {
    match address {
        _ if address.contains('{') => address.to_owned(),
        _ if address.ends_with('/') => format!("{address}{{+path}}"),
        _ => format!("{address}/{{+path}}"),
    }
}
