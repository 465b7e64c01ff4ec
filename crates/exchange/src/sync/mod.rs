//! Keeping a workspace and a folder in step. docs/teams.md says what a user sees.
//!
//! A pass has three steps. `survey` sets each item beside its file and what the two last agreed
//! on; `plan` decides, purely, what to do; `take` and `give` do it, each only if its side is still
//! as surveyed. An agreement is recorded with or after the change that it describes, so a pass that
//! is killed leaves the next one two sides that already match.

mod disk;
mod follow;
mod git;
mod give;
mod matching;
mod merge;
mod mirror;
mod pass;
mod plan;
mod settle;
mod state;
mod status;
mod survey;
mod take;

use std::{
    collections::HashSet,
    fs::{self, File},
    path::{Path, PathBuf},
};

use cuebook_core::{Context, Result, phrase};
use cuebook_workspace::{Home, ItemId, Workspace, content_hash, links::resolve};
use serde::{Deserialize, Serialize};

pub(crate) use self::git::opens_conflict;
pub use self::{
    follow::Following,
    mirror::Mirror,
    status::{Conflict, Phase, Side, Status},
};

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

    /// Creates the folder if need be. Tying to the same folder again changes nothing.
    pub fn tie(&self, folder: &Path) -> Result<()> {
        let root = resolve(folder)?;
        if self.current_tie()?.is_some_and(|tie| tie.folder == root) {
            return Ok(());
        }
        fs::create_dir_all(&root)
            .context(|| phrase!("Cannot sync with {path}", path = folder.display()))?;
        self.untie()?;
        self.save_tie(&Tie::to(root))
    }

    pub fn untie(&self) -> Result<()> {
        let Some((tie, _lock)) = self.lock()? else { return Ok(()) };
        self.workspace.access().remember(TIE, &None::<Tie>)?;
        self.workspace.edit(|edit| edit.forget_agreements(tie.id))
    }

    fn current_tie(&self) -> Result<Option<Tie>> {
        Ok(self.workspace.access().recall(TIE)?.flatten())
    }

    fn save_tie(&self, tie: &Tie) -> Result<()> {
        self.workspace.access().remember(TIE, tie)
    }

    /// Waits until no other process is syncing the folder. The system frees a killed one's lock.
    fn lock(&self) -> Result<Option<(Tie, File)>> {
        while let Some(Tie { folder, .. }) = self.current_tie()? {
            let name = content_hash(folder.as_os_str().as_encoded_bytes());
            let lock = lock_file(&self.home.folder().join("syncing"), &name)?;
            lock.lock()?;
            if let Some(tie) = self.current_tie()?.filter(|tie| tie.folder == folder) {
                return Ok(Some((tie, lock)));
            }
        }
        Ok(None)
    }
}

impl Tie {
    fn to(folder: PathBuf) -> Self {
        Self { id: ItemId::new_v4(), folder, branch: None, settled: 0 }
    }
}

fn lock_file(directory: &Path, name: &str) -> Result<File> {
    let open = || fs::create_dir_all(directory).and_then(|()| File::create(directory.join(name)));
    open().context(|| phrase!("Cannot write to {path}", path = directory.display()))
}
