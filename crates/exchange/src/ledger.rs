//! The files of a folder as this workspace last wrote or imported them.
//!
//! It is kept on this computer: in the folder it would be noise in git, and whoever sent the
//! folder would decide what an export may remove.

use std::{collections::BTreeMap, path::Path};

use cuebook_core::Result;
use cuebook_workspace::{ItemId, WorkspaceInfo, links::Access};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// By `/`-separated path.
    pub files: BTreeMap<String, Record>,
    /// The path of workspace.yaml, and the details on which it and the workspace last agreed.
    pub info: Option<(String, WorkspaceInfo)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub hash: String,
    /// The item that an import read from it, and the paths of the files that it copies in.
    pub imported: Option<(ItemId, Vec<String>)>,
    /// It has comments or unknown keys, which rewriting it would lose.
    pub has_extras: bool,
}

impl Ledger {
    pub fn load(access: &Access, root: &Path) -> Result<Self> {
        Ok(access.recall(&key(root))?.unwrap_or_default())
    }

    pub fn save(&self, access: &Access, root: &Path) -> Result<()> {
        access.remember(&key(root), self)
    }
}

fn key(root: &Path) -> String {
    format!("folder {}", root.display())
}
