//! An edit that is worked out in full before anything is written.

use std::path::PathBuf;

use cuebook_core::{Error, ErrorKind, Result, agent::Profile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Hunk, State,
    backups::{Backups, Original},
    diff,
    entry::Launch,
    file,
    lock::FolderLock,
    settings::Settings,
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "AgentAction")]
pub enum Action {
    /// Adds the entry, or mends a stale one.
    Publish,
    Unpublish,
}

/// Not `Debug`, as the file's text may hold other servers' tokens.
#[derive(Serialize, TS)]
#[ts(rename = "AgentPlan")]
pub struct Plan {
    pub path: PathBuf,
    /// Empty if there is nothing to change.
    pub hunks: Vec<Hunk>,
    #[serde(skip)]
    profile: &'static Profile,
    /// `None` stands for no file.
    #[serde(skip)]
    before: Option<String>,
    #[serde(skip)]
    after: Option<String>,
    #[serde(skip)]
    memory: Memory,
}

/// Taking an entry out leaves a *residue*, which may differ from the file before it was put in:
/// an empty parent key, say. Publishing remembers the original under its residue, so unpublishing
/// can restore it exactly when nobody else has changed anything.
enum Memory {
    Unchanged,
    Remember { residue: String },
    Restore { residue: String, new_folders: Vec<PathBuf> },
}

impl Plan {
    pub(crate) fn publish(
        profile: &'static Profile,
        settings: Settings,
        name: &str,
        wanted: &Launch,
    ) -> Result<Self> {
        let config = &profile.config;
        let mut document = settings.document.clone();
        let mut memory = Memory::Unchanged;
        match (&settings.state, &settings.own) {
            (State::Taken { why }, _) => {
                return Err(Error { kind: ErrorKind::Conflict, phrase: why.clone() });
            }
            (_, None) => {
                document = document.set(&[config.key, name], wanted.entry(config, name))?;
                memory =
                    Memory::Remember { residue: document.remove(config.key, name)?.into_text() };
            }
            (State::Stale { .. }, Some(own)) => {
                for (field, value) in own.launch.mended(wanted).fields(config) {
                    document =
                        document.set(&[&[config.key, &own.name], &field[..]].concat(), value)?;
                }
            }
            _ => {}
        }
        Ok(Self::new(profile, settings, Some(document.into_text()), memory))
    }

    pub(crate) fn unpublish(
        profile: &'static Profile,
        settings: Settings,
        backups: &Backups,
    ) -> Result<Self> {
        let Some(own) = &settings.own else {
            let after = settings.text.clone();
            return Ok(Self::new(profile, settings, after, Memory::Unchanged));
        };
        let residue = settings.document.remove(profile.config.key, &own.name)?.into_text();
        let (after, memory) = match backups.original(&residue) {
            Some(Original { text, new_folders }) => {
                (text, Memory::Restore { residue, new_folders })
            }
            None => (Some(residue), Memory::Unchanged),
        };
        Ok(Self::new(profile, settings, after, memory))
    }

    fn new(
        profile: &'static Profile,
        settings: Settings,
        after: Option<String>,
        memory: Memory,
    ) -> Self {
        let Settings { path, text: before, .. } = settings;
        let hunks = diff::hunks(before.as_deref().unwrap_or(""), after.as_deref().unwrap_or(""));
        Self { path, hunks, profile, before, after, memory }
    }

    /// Gives the path of the backup, if there was a file to change.
    pub(crate) fn apply(&self, backups: &Backups) -> Result<Option<PathBuf>> {
        if self.before == self.after {
            return Ok(None);
        }
        let _turn = backups.lock()?;
        let new_folders = file::create_folders_for(&self.path)?;
        let lock =
            self.profile.config.lock_folder.then(|| FolderLock::take(&self.path)).transpose()?;
        file::check_unchanged(&self.path, self.before.as_deref())?;
        let backup = self.before.as_deref().map(|text| backups.save(text)).transpose()?;
        if let Memory::Remember { residue } = &self.memory {
            backups.remember(residue, &Original { text: self.before.clone(), new_folders })?;
        }
        file::replace(&self.path, self.before.as_deref(), self.after.as_deref())?;
        drop(lock);
        if let Memory::Restore { residue, new_folders } = &self.memory {
            backups.forget(residue)?;
            for folder in new_folders {
                // Fails, rightly, for a folder that is in use by now.
                std::fs::remove_dir(folder).ok();
            }
        }
        Ok(backup)
    }
}
