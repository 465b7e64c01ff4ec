//! The sample workspaces, built into the binary.

use std::path::Path;

use cuebook_core::{Result, error};
use cuebook_workspace::{Home, Workspace};
use include_dir::{Dir, DirEntry, include_dir};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../workspace-samples");

/// What a first launch opens.
pub const FIRST: &str = "team";

/// Creates the workspace at `path` from a sample. Its files are unpacked into the user's home and
/// stay there, since the sample's links lead to them.
pub fn create(home: &Home, name: &str, path: &Path) -> Result<()> {
    let sample = SAMPLES
        .get_dir(name)
        .ok_or_else(|| error!(NotFound, "There is no sample named “{name}”", name))?;
    let root = home.folder().join("samples");
    unpack(sample, &root)?;
    cuebook_exchange::import(&Workspace::open_or_create(path, home)?, &[root.join(name)]).map(drop)
}

/// Leaves files that are there already, which the user may have edited through a link.
fn unpack(folder: &Dir, root: &Path) -> Result<()> {
    std::fs::create_dir_all(root.join(folder.path()))?;
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => unpack(inner, root)?,
            DirEntry::File(file) if root.join(file.path()).exists() => {}
            DirEntry::File(file) => std::fs::write(root.join(file.path()), file.contents())?,
        }
    }
    Ok(())
}
