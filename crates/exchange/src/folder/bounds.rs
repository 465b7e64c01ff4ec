//! No path in an imported folder reaches outside it until this user approves.

use std::path::{Path, PathBuf};

use cuebook_core::{ErrorKind, Result, bail};
use cuebook_workspace::links::{Access, is_shown, resolve};

#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub root: &'a Path,
    pub access: &'a Access,
}

impl Bounds<'_> {
    /// The real location of `path`, if the folder shows it or it is approved.
    pub fn admit(&self, path: &Path) -> Result<PathBuf> {
        // In `missing/../symlink`, the first pass only removes the `..`.
        let path = resolve(&resolve(path)?)?;
        match self.access.check(&path) {
            Err(error) if error.kind != ErrorKind::NotAllowed => Err(error),
            Err(_) if !is_shown(self.root, &path) => bail!(
                NotAllowed,
                "{path} is outside the imported folder, or hidden or git-ignored in it. If you trust it, run `cuebook allow {path}` and import again",
                path = path.display(),
            ),
            _ => Ok(path),
        }
    }
}
