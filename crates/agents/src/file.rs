//! Reading and replacing a file that belongs to another program.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use cuebook_core::{Result, bail, limits};

/// As many as Linux follows.
const SYMLINK_HOPS: usize = 40;

/// `None` if there is no file.
pub fn read(path: &Path) -> Result<Option<String>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => metadata?,
    };
    if !metadata.is_file() {
        bail!(Invalid, "It is not a file");
    }
    limits::check_file(metadata.len())?;
    // No other encoding is guessed: agents read none, and the bytes must survive an edit.
    match String::from_utf8(fs::read(path)?) {
        Ok(text) => Ok(Some(text)),
        Err(_) => bail!(Invalid, "The file is not UTF-8; save it as UTF-8"),
    }
}

pub fn check_unchanged(path: &Path, expected: Option<&str>) -> Result<()> {
    if read(path)?.as_deref() != expected {
        bail!(Conflict, "Another program has just changed it; try again");
    }
    Ok(())
}

/// Swaps `before` for `after` in one step, behind any symlink. `None` stands for no file.
pub fn replace(path: &Path, before: Option<&str>, after: Option<&str>) -> Result<()> {
    let path = behind_symlinks(path);
    let Some(after) = after else {
        check_unchanged(&path, before)?;
        return Ok(fs::remove_file(path)?);
    };
    // Only its owner can read a temporary file, which is the mode that a new file keeps.
    let mut new = tempfile::NamedTempFile::new_in(folder_of(&path))?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            bail!(Invalid, "The file is read-only");
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(new.as_file(), Some(old.uid()), Some(old.gid()))?;
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(after.as_bytes())?;
    new.as_file().sync_all()?;
    // Syncing takes long enough for the agent to have written meanwhile.
    check_unchanged(&path, before)?;
    new.persist(path)?;
    Ok(())
}

/// Gives the folders that it had to create, the innermost first.
pub fn create_folders_for(file: &Path) -> Result<Vec<PathBuf>> {
    let folder = folder_of(file);
    let missing = folder.ancestors().take_while(|folder| !folder.exists());
    let missing = missing.map(Path::to_owned).collect();
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    Ok(missing)
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Unlike `canonicalize`, follows a link to a file that does not exist yet.
fn behind_symlinks(path: &Path) -> PathBuf {
    let hops = std::iter::successors(Some(path.to_owned()), |path| {
        Some(folder_of(path).join(fs::read_link(path).ok()?))
    });
    hops.take(SYMLINK_HOPS).last().unwrap_or_default()
}
