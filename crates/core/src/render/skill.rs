//! Reading a skill's files. Hosts check them against their hashes, so no byte may change.

use super::{Contents, Data, Library, Renderer, not_found, output::encode};
use crate::{
    Result,
    item::{SkillFile, exact_text},
    listing::ListedResource,
    skill::{Bundle, locate},
};

impl Renderer {
    pub(super) fn skill_file(&self, uri: &str) -> Result<(ListedResource, SkillFile)> {
        let found = || {
            let (_, path) = locate(uri).filter(|(name, _)| *name == self.item.name)?;
            let bundle = Bundle::of(&self.item)?;
            Some((bundle.resource(&path), bundle.file(&path)?))
        };
        found().ok_or_else(|| not_found(uri))
    }

    pub(super) fn read_skill(&self, uri: &str, library: &dyn Library) -> Result<Contents> {
        let (listed, file) = self.skill_file(uri)?;
        let bytes = match file {
            SkillFile::Text { text } => text.into_bytes(),
            SkillFile::Stored { file } => library.stored_file(&file)?,
        };
        let data = match exact_text(&bytes) {
            Some(text) => Data::Text { text: text.to_owned(), pieces: Vec::new() },
            None => Data::Blob { base64: encode(&bytes) },
        };
        Ok(Contents { uri: uri.to_owned(), mime_type: listed.mime_type, data })
    }
}
