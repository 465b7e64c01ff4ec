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

    /// Serves an approved file or folder at `address`: as a new resource, or in place of the link
    /// that is there. Gives the resource's id.
    pub fn link(&mut self, path: &Path, address: &str) -> Result<ItemId> {
        let (place, mut uri) = (path.display().to_string(), address.to_owned());
        let content = if path.is_dir() {
            if !uri.contains('{') {
                uri += if uri.ends_with('/') { "{+path}" } else { "/{+path}" };
            }
            Content::LinkedFolder { path: place, overrides: BTreeMap::new() }
        } else {
            Content::LinkedFile { path: place }
        };
        let Some(id) = self.resource_at(&uri)? else {
            let title = path.file_stem().unwrap_or_default().to_string_lossy();
            let name = self.free_name(Kind::Resource, &name_from_title(&title))?;
            let resource = Resource { uri, content, ..Default::default() };
            let (id, item) = (ItemId::new_v4(), Item::new(name, Body::Resource(resource)));
            self.check_servable(id, &item)?;
            return self.create(id, &item, &Filing::default(), Author::Import).map(|()| id);
        };
        let (base, mut item) = (self.summary(id)?.draft, self.draft(id)?);
        let Body::Resource(resource) = &mut item.body else { return Err(not_found(&uri)) };
        match (&mut resource.content, content) {
            // What its author wrote about the files stays.
            (Content::LinkedFolder { path, .. }, Content::LinkedFolder { path: new, .. })
            | (Content::LinkedFile { path }, Content::LinkedFile { path: new }) => *path = new,
            _ => bail!(Conflict, "{uri} has other content already. Choose another address", uri),
        }
        self.save(id, base, &item, Author::Import).map(|_| id)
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
