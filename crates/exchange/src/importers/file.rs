//! A file as an importer sees it.

use std::path::Path;

use cuebook_core::Result;
use cuebook_workspace::ItemId;

use crate::{
    folder::{Bounds, read_text},
    signature,
};

pub struct File<'a> {
    /// Absolute.
    pub path: &'a Path,
    /// Every line ends in `\n`.
    pub text: String,
    pub exported_from: Option<ItemId>,
    bounds: Bounds<'a>,
}

impl<'a> File<'a> {
    pub fn read(path: &'a Path, bounds: Bounds<'a>) -> Result<Self> {
        let mut text = read_text(path)?.1;
        Ok(Self { path, exported_from: signature::take(&mut text), text, bounds })
    }

    /// The text of the file with this name beside it, if there is one.
    pub fn sibling(&self, name: &str) -> Result<Option<String>> {
        let path = self.path.with_file_name(name);
        if path.is_symlink() {
            self.bounds.admit(&path)?;
        }
        path.exists().then(|| Ok(File::read(&path, self.bounds)?.text)).transpose()
    }

    /// `review` for both `review.md` and `review.prompt.md`.
    pub fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        pattern!(r"(?i)\.prompt$").replace(&stem, "").into_owned()
    }

    pub fn name_ends_with(&self, ending: &str) -> bool {
        self.path.to_string_lossy().to_lowercase().ends_with(ending)
    }

    /// Its path inside a tool's folder, such as `.claude/commands`, if it is in one.
    pub fn inside(&self, folder: &str) -> Option<&Path> {
        self.path.strip_prefix(self.path.ancestors().find(|above| above.ends_with(folder))?).ok()
    }
}
