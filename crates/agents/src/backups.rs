//! Earlier states of one config file. They may hold tokens, so only their owner can read them.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use cuebook_core::{Result, content_hash, limits};
use serde::{Deserialize, Serialize};

use crate::file;

pub struct Backups {
    folder: PathBuf,
    file_name: String,
}

/// What there was before an entry was added.
#[derive(Serialize, Deserialize)]
pub struct Original {
    /// `None` if there was no file.
    pub text: Option<String>,
    /// The folders that were created for the file, the innermost first.
    pub new_folders: Vec<PathBuf>,
}

impl Backups {
    pub fn of(file: &Path, root: &Path) -> Self {
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        let file_name = file_name.trim_start_matches('.').to_owned();
        let id = content_hash(file.as_os_str().as_encoded_bytes());
        Self { folder: root.join(format!("{file_name}-{}", &id[..12])), file_name }
    }

    /// Keeps other Cuebook processes from editing the file while the result is held.
    pub fn lock(&self) -> Result<File> {
        let path = self.folder.join("lock");
        file::create_folders_for(&path)?;
        let lock = File::create(path)?;
        lock.lock()?;
        Ok(lock)
    }

    pub fn save(&self, text: &str) -> Result<PathBuf> {
        let now = std::time::UNIX_EPOCH.elapsed()?.as_micros();
        let path = self.folder.join("copies").join(format!("{now}-{}", self.file_name));
        store(&path, text)?;
        Ok(path)
    }

    pub fn remember(&self, residue: &str, original: &Original) -> Result<()> {
        if original.text.as_deref() == Some(residue) {
            return self.forget(residue);
        }
        store(&self.original_path(residue), &serde_json::to_string(original)?)
    }

    pub fn original(&self, residue: &str) -> Option<Original> {
        serde_json::from_slice(&fs::read(self.original_path(residue)).ok()?).ok()
    }

    pub fn forget(&self, residue: &str) -> Result<()> {
        let path = self.original_path(residue);
        if path.exists() {
            fs::remove_file(path)?;
        }
        Ok(())
    }

    fn original_path(&self, residue: &str) -> PathBuf {
        self.folder.join("originals").join(content_hash(residue.as_bytes()))
    }
}

/// Writes a file, and drops the oldest beside it that are over the limit.
fn store(path: &Path, text: &str) -> Result<()> {
    file::create_folders_for(path)?;
    file::replace(path, file::read(path)?.as_deref(), Some(text))?;
    let mut others = Vec::new();
    for entry in fs::read_dir(file::folder_of(path))? {
        let entry = entry?;
        if entry.path() != path {
            others.push((entry.metadata()?.modified()?, entry.path()));
        }
    }
    others.sort();
    for (_, old) in others.iter().rev().skip(limits::CONFIG_BACKUPS - 1) {
        fs::remove_file(old)?;
    }
    Ok(())
}
