//! A workspace reads only what this user approved for it, and in a folder only what is shown.
//!
//! Paths are resolved afresh on every read, so a symlink swapped in later gains nothing.

use std::{
    fs, io,
    io::Read,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use cuebook_core::{Context, Result, bail, error, limits, phrase};
use ignore::WalkBuilder;
use parking_lot::Mutex;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::Home;

#[derive(Clone)]
pub struct Access {
    home: Home,
    workspace: Arc<Mutex<Uuid>>,
    pub(crate) file: PathBuf,
}

impl Access {
    pub(crate) fn new(home: Home, workspace: Uuid, file: PathBuf) -> Self {
        Self { home, workspace: Arc::new(Mutex::new(workspace)), file }
    }

    /// Another workspace that takes the file's place does not take over its approvals.
    pub(crate) fn set_workspace(&self, id: Uuid) {
        *self.workspace.lock() = id;
    }

    fn workspace(&self) -> Uuid {
        *self.workspace.lock()
    }

    /// Approves a file, or a folder with what it shows. Returns the path as approved.
    pub fn approve(&self, path: &Path) -> Result<PathBuf> {
        let path = resolve(path)?;
        let text = path
            .to_str()
            .ok_or_else(|| error!(Invalid, "{path} is not valid Unicode", path = path.display()))?;
        self.home.approve(self.workspace(), text)?;
        Ok(path)
    }

    /// The real location of `path`, if that is approved.
    pub fn check(&self, path: &Path) -> Result<PathBuf> {
        let path = self.resolve_public(path)?;
        for folder in path.ancestors() {
            if self.home.is_approved(self.workspace(), folder)? && is_shown(folder, &path) {
                return Ok(path);
            }
        }
        bail!(
            NotAllowed,
            "{path} is not approved on this computer. Allow it in the studio, or with `cuebook allow`",
            path = path.display(),
        )
    }

    /// Reads a file that the user has just chosen, which therefore needs no approval.
    pub fn read_chosen(&self, path: &Path) -> Result<Vec<u8>> {
        read_file(&self.resolve_public(path)?)
    }

    fn resolve_public(&self, path: &Path) -> Result<PathBuf> {
        let path = resolve(path)?;
        if self.is_private(&path) {
            bail!(Invalid, "{path} is one of Cuebook's own files", path = path.display());
        }
        Ok(path)
    }

    /// What this computer remembers under `key` for this workspace file.
    pub fn recall<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.home.setting(&self.own_key(key))
    }

    pub fn remember(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.home.set_setting(&self.own_key(key), value)
    }

    /// A copy of the file has the same id, and a new file may have the same path.
    fn own_key(&self, key: &str) -> String {
        format!("{} {} {key}", self.workspace(), self.file.display())
    }

    /// The workspace's database, or one of the files that SQLite keeps beside it.
    pub(crate) fn is_workspace_file(&self, path: &Path) -> bool {
        let bytes = path.as_os_str().as_encoded_bytes();
        let suffix = bytes.strip_prefix(self.file.as_os_str().as_encoded_bytes());
        matches!(suffix, Some(b"" | b"-wal" | b"-shm" | b"-journal"))
    }

    /// These hold hidden items and the token. Also, closing a file that SQLite has open elsewhere
    /// in the process drops its locks.
    pub(super) fn is_private(&self, path: &Path) -> bool {
        self.is_workspace_file(path) || self.home.owns(path)
    }

    /// The real location of a linked file, or of the file at `inside` in a linked folder.
    pub(crate) fn locate(&self, link: &str, inside: Option<&str>) -> Result<PathBuf> {
        let root = self.check(Path::new(link))?;
        let Some(inside) = inside else { return Ok(root) };
        if !root.exists() {
            bail!(NotFound, "The linked folder is missing. If it has moved, link it again");
        }
        // One answer for missing and withheld files, so that neither can be probed for.
        shown_file(&root, &root.join(inside))
            .filter(|file| !self.is_private(file))
            .filter(|_| {
                inside.split('/').all(|segment| !segment.is_empty() && !segment.starts_with('.'))
            })
            .ok_or_else(|| error!(NotFound, "The linked folder has no file {inside}. Dotfiles, what git ignores and symlinks that lead outside are not served", inside))
    }
}

/// An absolute path without symlinks. What does not exist yet is taken as written.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().find_map(|head| Some((head, dunce::canonicalize(head).ok()?)));
    let Some((head, mut resolved)) = existing else { return Ok(path) };
    for component in path.strip_prefix(head)?.components() {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            _ => resolved.push(component),
        }
    }
    Ok(resolved)
}

/// Whether `path` is `root`, or lies under it and is neither a dotfile nor ignored by git.
pub fn is_shown(root: &Path, path: &Path) -> bool {
    let Ok(inside) = path.strip_prefix(root) else { return false };
    let plain = |component| matches!(component, Component::Normal(name) if !is_dotted(name));
    let ignored =
        |mut matcher: ignore::IncrementalIgnore| matcher.matched(inside, path.is_dir()).is_ignore();
    inside.as_os_str().is_empty()
        || inside.components().all(plain) && !walker(root).build_matchers().into_iter().any(ignored)
}

/// The file that `path` leads to, if both are shown in `root`.
pub(super) fn shown_file(root: &Path, path: &Path) -> Option<PathBuf> {
    let target = dunce::canonicalize(path).ok().filter(|target| target.is_file())?;
    (is_shown(root, path) && (target == path || is_shown(root, &target))).then_some(target)
}

/// What a linked folder seems to hold, but does not serve.
pub fn symlinks_out_of(root: &Path) -> impl Iterator<Item = PathBuf> {
    let symlinks = walker(root).build().flatten().filter(|entry| entry.path_is_symlink());
    let leads_out = move |path: &PathBuf| resolve(path).is_ok_and(|real| !real.starts_with(root));
    symlinks.map(|entry| entry.into_path()).filter(leads_out)
}

pub(super) fn walker(root: &Path) -> WalkBuilder {
    let mut walker = WalkBuilder::new(root);
    // A `!` rule, in a .gitignore or an .ignore, must not bring a withheld file back.
    walker.require_git(false).ignore(false).filter_entry(|entry| !is_dotted(entry.file_name()));
    walker
}

fn is_dotted(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Reads a regular file that is within the size limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!(NotFound, "It is missing")
            }
            metadata => metadata?,
        };
        if !metadata.is_file() {
            bail!(Invalid, "It is not a file");
        }
        limits::check_file(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        limits::check_file(bytes.len() as u64)?;
        Ok(bytes)
    };
    read().context(|| phrase!("Cannot read {path}", path = path.display()))
}
