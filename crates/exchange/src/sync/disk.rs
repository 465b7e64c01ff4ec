//! Single files in the folder, by their `/`-separated paths.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use cuebook_core::{Context, Result, bail, limits, phrase, text};
use cuebook_workspace::{content_hash, links::read_file};

use super::state::OnDisk;

/// One name for every write, so that a kill leaves at most this file, until the next write.
const STAGING: &str = ".cuebook-sync.tmp";

#[derive(Clone, Copy)]
pub struct Disk<'a>(pub &'a Path);

impl Disk<'_> {
    pub fn hash(self, path: &str) -> Option<String> {
        read_file(&self.0.join(path)).ok().map(|bytes| content_hash(&bytes))
    }

    pub fn text(self, path: &str) -> Option<String> {
        read_file(&self.0.join(path)).ok().map(|bytes| text::decode(&bytes))
    }

    pub fn has(self, path: &str) -> bool {
        self.0.join(path).symlink_metadata().is_ok()
    }

    pub fn holds(self, file: &OnDisk) -> bool {
        file.hashes.iter().all(|(path, hash)| self.hash(path).as_ref() == Some(hash))
    }

    /// A location outside the folder stays absolute.
    pub fn path_of(self, location: &Path) -> String {
        let Ok(inside) = location.strip_prefix(self.0) else {
            return location.to_string_lossy().into();
        };
        inside.iter().map(|segment| segment.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    pub fn write(self, path: &str, bytes: &[u8]) -> Result<()> {
        let write = || -> Result<()> {
            limits::check_file(bytes.len() as u64)?;
            let (target, staging) = (self.prepare(path)?, self.0.join(STAGING));
            fs::remove_file(&staging).ok();
            let mut file = fs::File::create_new(&staging)?;
            file.write_all(bytes)?;
            if let Ok(old) = fs::metadata(&target) {
                file.set_permissions(old.permissions())?;
            } else if bytes.starts_with(b"#!") {
                crate::export::make_executable(&file)?;
            }
            drop(file);
            Ok(fs::rename(staging, target)?)
        };
        write().context(|| phrase!("Cannot write to {path}", path))
    }

    pub fn rename(self, from: &str, to: &str) -> Result<()> {
        fs::rename(self.locate(from)?, self.prepare(to)?)?;
        self.prune(from);
        Ok(())
    }

    pub fn remove(self, path: &str) -> Result<()> {
        fs::remove_file(self.locate(path)?)?;
        self.prune(path);
        Ok(())
    }

    /// Only an empty directory can be removed, so the first that fails ends the climb.
    fn prune(self, path: &str) {
        let ends = path.rmatch_indices('/').map(|(end, _)| end);
        ends.map(|end| self.0.join(&path[..end])).try_for_each(fs::remove_dir).ok();
    }

    fn prepare(self, path: &str) -> Result<PathBuf> {
        let location = self.locate(path)?;
        location.parent().map(fs::create_dir_all).transpose()?;
        Ok(location)
    }

    fn locate(self, path: &str) -> Result<PathBuf> {
        let location = self.0.join(path);
        if !self.0.is_dir() {
            bail!(NotFound, "It is missing");
        }
        let is_inside = location.starts_with(self.0) && !path.split('/').any(|part| part == "..");
        if !is_inside || location.ancestors().take_while(|up| *up != self.0).any(Path::is_symlink) {
            bail!(NotAllowed, "Sync does not write through a symlink, or outside the folder");
        }
        Ok(location)
    }
}
