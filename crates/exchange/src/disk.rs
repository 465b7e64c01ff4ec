//! Single files in the folder, by their `/`-separated paths.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use cuebook_core::{Context, Result, bail, content_hash, limits, phrase, text};
use cuebook_workspace::links::read_file;
use tempfile::TempPath;

use crate::folder::path_inside;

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

    pub fn is_behind_symlink(self, path: &str) -> bool {
        self.0.join(path).ancestors().take_while(|up| *up != self.0).any(Path::is_symlink)
    }

    /// A location outside the folder stays absolute.
    pub fn path_of(self, location: &Path) -> String {
        path_inside(self.0, location).unwrap_or_else(|| location.to_string_lossy().into())
    }

    pub fn write(self, path: &str, bytes: &[u8]) -> Result<()> {
        let write = || -> Result<()> {
            limits::check_file(bytes.len() as u64)?;
            let (target, staging) = (self.prepare(path)?, self.0.join(STAGING));
            fs::remove_file(&staging).ok();
            fill(fs::File::create_new(&staging)?, bytes, &target)?;
            Ok(fs::rename(staging, target)?)
        };
        write().context(|| phrase!("Cannot write to {path}", path))
    }

    /// Writes a file beside its place, for several that have to be replaced together or not at all.
    pub fn stage(self, path: &str, bytes: &[u8]) -> Result<TempPath> {
        let stage = || -> Result<TempPath> {
            let target = self.prepare(path)?;
            let directory = target.parent().expect("it is inside the folder");
            // Opened plainly, it gets the permissions of any new file instead of private ones.
            let new = tempfile::Builder::new().make_in(directory, |at| fs::File::create_new(at))?;
            let (file, staged) = new.into_parts();
            fill(file, bytes, &target).map(|()| staged)
        };
        stage().context(|| phrase!("Cannot write to {path}", path))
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
        if !is_inside || self.is_behind_symlink(path) {
            bail!(NotAllowed, "Cuebook does not write through a symlink, or outside the folder");
        }
        Ok(location)
    }
}

/// The new file takes the permissions of the one that it will replace.
fn fill(mut file: fs::File, bytes: &[u8], target: &Path) -> Result<()> {
    if let Ok(old) = fs::metadata(target) {
        file.set_permissions(old.permissions())?;
    } else if bytes.starts_with(b"#!") {
        make_executable(&file)?;
    }
    Ok(file.write_all(bytes)?)
}

/// A skill's instructions may run its scripts by name.
#[cfg(unix)]
fn make_executable(file: &fs::File) -> Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = file.metadata()?.permissions().mode();
    Ok(file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))?)
}

#[cfg(not(unix))]
fn make_executable(_: &fs::File) -> Result<()> {
    Ok(())
}
