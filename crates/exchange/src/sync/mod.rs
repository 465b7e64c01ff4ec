//! Keeping a workspace and a folder in step. docs/teams.md says what a user sees.
//!
//! A pass has three steps. `survey` sets each item beside its file and what the two last agreed
//! on; `plan` decides, purely, what to do; `take` and `give` do it, each only if its side is still
//! as surveyed. An agreement is recorded with or after the change that it describes, so a pass that
//! is killed leaves the next one two sides that already match.

mod follow;
mod git;
mod give;
mod matching;
mod mirror;
mod pass;
mod plan;
mod settle;
mod stamp;
mod state;
mod status;
mod survey;
mod take;

use std::{
    collections::HashSet,
    fs::{self, File},
    path::{Path, PathBuf},
};

use cuebook_core::{Context, ErrorKind, Progress, Result, bail, content_hash, phrase};
use cuebook_workspace::{
    Catalog, Home, ItemId, Workspace,
    links::{Access, resolve},
};
use serde::{Deserialize, Serialize};

pub(crate) use self::git::checkout_of;
pub use self::{
    follow::Following,
    mirror::Mirror,
    status::{Conflict, Phase, Side, Status},
};
use crate::folder::workspace_inside;

const TIE: &str = "tie";

pub struct FolderSync {
    /// A handle of its own, so that a long survey keeps no save waiting.
    workspace: Workspace,
    home: Home,
    /// The folder always wins, and is never written.
    is_mirror: bool,
    last: Option<LastPass>,
}

/// Kept on this computer. Each tie has a new id, and so starts with no agreements.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Tie {
    id: ItemId,
    folder: PathBuf,
    /// The branch that the agreements were made on.
    branch: Option<String>,
    /// Counts settlements, which tells followers in other processes to look again.
    settled: u32,
}

/// What lets the next pass look at the changed items alone.
struct LastPass {
    tie: Tie,
    root: PathBuf,
    checkout: git::Checkout,
    change: i64,
    unsettled: HashSet<ItemId>,
    /// The files that items copy in.
    sources: HashSet<PathBuf>,
    status: Status,
}

impl FolderSync {
    pub fn open(path: &Path, home: &Home) -> Result<Self> {
        let workspace = Workspace::open(path, home)?;
        Ok(Self { workspace, home: home.clone(), is_mirror: false, last: None })
    }

    /// Ties the workspace to the folder, which it creates if need be, and runs a pass. Cancelling a
    /// new tie's pass unties it again.
    pub fn tie(&mut self, folder: &Path, progress: &Progress) -> Result<Status> {
        let root = resolve(folder)?;
        if self.current_tie()?.is_some_and(|tie| tie.folder == root) {
            return self.pass(progress);
        }
        if let Some(inside) = workspace_inside(&root) {
            bail!(
                Invalid,
                "The shared folder is one level down. Choose {path}",
                path = inside.display()
            );
        }
        fs::create_dir_all(&root)
            .context(|| phrase!("Cannot sync with {path}", path = folder.display()))?;
        self.untie()?;
        // Held throughout, or a follower would take the tie up and do what the user has cancelled.
        let (_lock, tie) = (self.lock_folder(&root)?, Tie::to(root));
        self.save_tie(&tie)?;
        let status = self.pass_locked(tie.clone(), progress);
        if status.as_ref().is_err_and(|error| error.kind == ErrorKind::Cancelled) {
            self.forget(&tie)?;
        }
        status
    }

    /// The workspace's sync, if it is tied to a folder.
    pub fn if_tied(catalog: &Catalog, home: &Home) -> Result<Option<Self>> {
        tied_folder(catalog.access())?.map(|_| Self::open(catalog.path(), home)).transpose()
    }

    pub fn untie(&self) -> Result<()> {
        self.lock()?.map_or(Ok(()), |(tie, _lock)| self.forget(&tie))
    }

    fn forget(&self, tie: &Tie) -> Result<()> {
        self.workspace.access().remember(TIE, &None::<Tie>)?;
        self.workspace.edit(|edit| edit.forget_agreements(tie.id))
    }

    fn current_tie(&self) -> Result<Option<Tie>> {
        Tie::of(self.workspace.access())
    }

    fn save_tie(&self, tie: &Tie) -> Result<()> {
        self.workspace.access().remember(TIE, tie)
    }

    /// Waits until no other process is syncing the folder. The system frees a killed one's lock.
    fn lock(&self) -> Result<Option<(Tie, File)>> {
        while let Some(Tie { folder, .. }) = self.current_tie()? {
            let lock = self.lock_folder(&folder)?;
            if let Some(tie) = self.current_tie()?.filter(|tie| tie.folder == folder) {
                return Ok(Some((tie, lock)));
            }
        }
        Ok(None)
    }

    fn lock_folder(&self, folder: &Path) -> Result<File> {
        let name = content_hash(folder.as_os_str().as_encoded_bytes());
        let lock = lock_file(&self.home.folder().join("syncing"), &name)?;
        lock.lock()?;
        Ok(lock)
    }
}

pub(crate) fn tied_folder(access: &Access) -> Result<Option<PathBuf>> {
    Ok(Tie::of(access)?.map(|tie| tie.folder))
}

impl Tie {
    fn of(access: &Access) -> Result<Option<Self>> {
        Ok(access.recall(TIE)?.flatten())
    }

    fn to(folder: PathBuf) -> Self {
        Self { id: ItemId::new_v4(), folder, branch: None, settled: 0 }
    }
}

fn lock_file(directory: &Path, name: &str) -> Result<File> {
    let open = || fs::create_dir_all(directory).and_then(|()| File::create(directory.join(name)));
    open().context(|| phrase!("Cannot write to {path}", path = directory.display()))
}
