//! Uploaded files, stored once by content hash, and content that a script feeds in.

use cuebook_core::{
    Result, bail, content_hash,
    item::{Body, Content, StoredFile},
    limits, mime,
    render::not_found,
    text,
};

use super::Edit;
use crate::{Author, ItemId, database::Query};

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
        let id = self.resource_at(address)?;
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
        if let Some(finding) =
            self.findings(id, &item)?.into_iter().find(|finding| finding.refuses())
        {
            return Err(cuebook_core::Error {
                kind: cuebook_core::ErrorKind::Invalid,
                phrase: finding.located(),
            });
        }
        self.save(id, base, &item, Author::Script).map(drop)
    }

    /// A served resource, or else one that is hidden or still waits for its first content.
    fn resource_at(&self, address: &str) -> Result<ItemId> {
        let sql = "SELECT item FROM catalog WHERE uri = ?";
        if let Some(id) = self.db.value(sql, [cuebook_core::address::canonical(address)])? {
            return Ok(id);
        }
        let sql = "
            SELECT items.id FROM items JOIN revisions ON revisions.id = draft
            WHERE kind = 'resource' AND trashed_at IS NULL AND body ->> '$.body.uri' = ?
            ORDER BY blocked_by IS NOT NULL";
        self.db.value(sql, [address])?.ok_or_else(|| not_found(address))
    }
}
