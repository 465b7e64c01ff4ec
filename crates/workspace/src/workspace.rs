//! A handle on one workspace file.

use std::path::{Path, PathBuf};

use cuebook_core::{Context, Result, bail, phrase};
use parking_lot::Mutex;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use uuid::Uuid;

use crate::{
    Edit, Home, Store,
    database::{Query, explain},
    file::WorkspaceFile,
    lineage::Commit,
    links::Access,
};

pub struct Workspace {
    file: Mutex<WorkspaceFile>,
    access: Access,
    /// Tells this handle's runs of typing from another window's.
    writer: Uuid,
}

impl Workspace {
    pub fn open(path: &Path, home: &Home) -> Result<Self> {
        Self::connect(path, home, false)
    }

    /// Opens the file, or creates it with its own name as the workspace's.
    pub fn open_or_create(path: &Path, home: &Home) -> Result<Self> {
        Self::connect(path, home, true)
    }

    /// Absolute, with symlinks resolved.
    pub fn path(&self) -> &Path {
        &self.access.file
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    /// Reads from one consistent state of the file.
    pub fn read<T>(&self, read: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        let mut file = self.file.lock();
        file.follow()?;
        read(&Store::new(&*file.unchecked_transaction()?))
    }

    /// Applies all of the edits or none, as one change. Once this returns, they are on disk.
    pub fn edit<T>(&self, edits: impl FnOnce(&mut Edit) -> Result<T>) -> Result<T> {
        let failed = || phrase!("Cannot write to {path}", path = self.path().display());
        let mut file = self.file.lock();
        file.prepare_to_write().context(failed)?;
        let transaction = Transaction::new_unchecked(&file, TransactionBehavior::Immediate);
        let transaction = transaction.map_err(explain).context(failed)?;
        let commit = Commit::begin(&transaction).context(failed)?;
        let mut edit = Edit::new(&transaction, self.writer);
        let outcome = edits(&mut edit)?;
        edit.settle()?;
        if commit.is_empty(&transaction) {
            return Ok(outcome);
        }
        commit.record(&transaction).context(failed)?;
        transaction.commit().map_err(explain).context(failed)?;
        file.confirm_write().context(failed)?;
        Ok(outcome)
    }

    /// Lets this workspace read `path` on this computer, and has running servers take it up.
    pub fn allow(&self, path: &Path) -> Result<PathBuf> {
        self.file.lock().follow()?;
        let approved = self.access.approve(path)?;
        self.edit(|edit| edit.touch_links())?;
        Ok(approved)
    }

    pub(crate) fn into_file(self) -> WorkspaceFile {
        self.file.into_inner()
    }

    fn connect(path: &Path, home: &Home, create: bool) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let seed = |db: &Connection| {
            db.run("INSERT INTO workspace (id, name) VALUES (?, ?)", (Uuid::new_v4(), &name))?;
            Commit::begin(db)?.record(db)
        };
        let connect = || {
            let path = std::path::absolute(path)?;
            if path.is_dir() {
                bail!(
                    Invalid,
                    "It is a folder, not a .cuebook file. `cuebook sync` takes a folder of shared prompts, and `cuebook link` one of documents"
                );
            } else if let Some(folder) = path.parent().filter(|_| create) {
                std::fs::create_dir_all(folder)?;
            } else if !path.exists() {
                bail!(
                    NotFound,
                    "There is no such file. Name another with -w, or make one with the studio, `cuebook import` or `cuebook link`"
                );
            }
            let file = WorkspaceFile::open(&path, home, create.then_some(&seed))?;
            let access = file.access.clone();
            Ok(Self { file: Mutex::new(file), access, writer: Uuid::new_v4() })
        };
        connect().context(|| phrase!("Cannot open {path}", path = path.display()))
    }
}
