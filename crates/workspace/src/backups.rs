//! Earlier states of one workspace file, in a folder that only this user can read.

use std::{
    cmp::Reverse,
    collections::HashSet,
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use cuebook_core::{Context, Result, error, limits, phrase};
use rusqlite::{Connection, backup::StepResult};
use serde::Serialize;
use ts_rs::TS;

use crate::{
    Home, content_hash,
    database::{Query, damaged, explain},
    file::connect,
    lineage::{self, CommitId},
    log,
};

/// Copying in steps lets saves empty the log in between.
const PAGES_PER_STEP: i32 = 512;
const DAY: i64 = 24 * 60 * 60;

/// Goes by the file's path, since a damaged or deleted file has nothing else to go by.
pub struct Backups {
    workspace: PathBuf,
    folder: PathBuf,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Backup {
    pub name: String,
    /// Unix seconds.
    pub made_at: i64,
    pub bytes: usize,
    pub reason: BackupReason,
    #[serde(skip)]
    commit: CommitId,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BackupReason {
    Automatic,
    /// A restore replaced it.
    Replaced,
    /// As `Replaced`, but kept byte for byte because it could not be read.
    Damaged,
}

impl BackupReason {
    const ALL: [Self; 3] = [Self::Automatic, Self::Replaced, Self::Damaged];

    fn word(self) -> &'static str {
        match self {
            Self::Automatic => "automatic",
            Self::Replaced => "replaced",
            Self::Damaged => "damaged",
        }
    }
}

impl Backup {
    fn at(entry: &fs::DirEntry) -> Option<Self> {
        let name = entry.file_name().into_string().ok()?;
        let mut parts = name.strip_suffix(".cuebook")?.split('-');
        let (made, word, commit) = (parts.next()?, parts.next()?, parts.next()?);
        Some(Self {
            made_at: made.parse::<i64>().ok()? / 1_000_000,
            bytes: entry.metadata().ok()?.len() as usize,
            reason: BackupReason::ALL.into_iter().find(|reason| reason.word() == word)?,
            commit: commit.parse().ok()?,
            name,
        })
    }
}

impl Backups {
    pub fn of(workspace: &Path, home: &Home) -> Result<Self> {
        let workspace = crate::links::resolve(workspace)?;
        let hash = content_hash(workspace.as_os_str().as_encoded_bytes());
        let stem = workspace.file_stem().unwrap_or_default().display();
        let folder = home.backups().join("workspaces").join(format!("{stem}-{}", &hash[..12]));
        Ok(Self { workspace, folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The newest first.
    pub fn list(&self) -> Result<Vec<Backup>> {
        if !self.folder.exists() {
            return Ok(Vec::new());
        }
        let mut all: Vec<_> =
            fs::read_dir(&self.folder)?.filter_map(|entry| Backup::at(&entry.ok()?)).collect();
        all.sort_by_key(|backup| Reverse(backup.name.clone()));
        Ok(all)
    }

    /// Makes a backup, unless the last one is recent or has the same state.
    pub fn make_if_due(&self, now: SystemTime) -> Result<()> {
        let make = || {
            let now = jiff::Timestamp::try_from(now)?;
            let _lock = self.lock()?;
            let last = self.list()?.into_iter().find(|old| old.reason == BackupReason::Automatic);
            let recent = 0..limits::BACKUP_MINUTES * 60;
            if last.as_ref().is_some_and(|last| recent.contains(&(now.as_second() - last.made_at)))
            {
                return Ok(());
            }
            let (db, _) = connect(&self.workspace, None)?;
            if last.map(|last| last.commit) != Some(lineage::latest(&db)?) {
                self.save(&db, BackupReason::Automatic, now.as_microsecond())?;
                self.rotate()?;
            }
            Ok(())
        };
        let made: Result<()> = make();
        made.context(|| phrase!("Cannot back up {path}", path = self.workspace.display()))
    }

    /// Puts a backup in the workspace's place, and what was there among the backups.
    pub fn restore(&self, name: &str) -> Result<()> {
        let _lock = self.lock()?;
        let backup = self.list()?.into_iter().find(|backup| backup.name == name);
        let backup = backup.ok_or_else(|| error!(NotFound, "This backup no longer exists"))?;
        let backup = self.folder.join(backup.name);
        check(&backup).context(|| phrase!("This backup cannot be used"))?;

        let staged = self.workspace.with_added_extension("restoring");
        let restored = self.replace_with(&backup, &staged);
        fs::remove_file(staged).ok();
        restored.context(|| phrase!("Cannot write to {path}", path = self.workspace.display()))?;
        self.rotate()
    }

    fn replace_with(&self, backup: &Path, staged: &Path) -> Result<()> {
        fs::create_dir_all(self.workspace.parent().unwrap_or(&self.workspace))?;
        copy_durably(backup, staged)?;
        let mut writers_held = None;
        if let Ok(old) = fs::metadata(&self.workspace) {
            fs::set_permissions(staged, old.permissions())?;
            // A save between the copy and the rename would be in neither file.
            writers_held = (connect(&self.workspace, None).ok())
                .filter(|(db, _)| db.execute_batch("BEGIN IMMEDIATE").is_ok());
            self.keep_current()?;
        }
        log::discard(&self.workspace);
        // Windows renames nothing over an open file.
        let _writers_held = writers_held.filter(|_| cfg!(unix));
        fs::rename(staged, &self.workspace)?;
        log::discard(&self.workspace);
        Ok(())
    }

    fn keep_current(&self) -> Result<()> {
        let now = jiff::Timestamp::now().as_microsecond();
        if check(&self.workspace).is_err() {
            return copy_durably(&self.workspace, &self.path(BackupReason::Damaged, now, 0));
        }
        self.save(&connect(&self.workspace, None)?.0, BackupReason::Replaced, now)
    }

    /// Only a copy that has passed the check gets a backup's name.
    fn save(&self, db: &Connection, reason: BackupReason, microsecond: i64) -> Result<()> {
        let partial = self.folder.join("partial");
        let save = || {
            File::create(&partial)?;
            copy_in_steps(db, &partial).map_err(explain)?;
            let commit = check(&partial)?;
            File::options().write(true).open(&partial)?.sync_all()?;
            Ok(fs::rename(&partial, self.path(reason, microsecond, commit))?)
        };
        save().inspect_err(|_| drop(fs::remove_file(&partial)))
    }

    /// Of each reason, keeps the latest few and the last of each of a few days, within a size.
    fn rotate(&self) -> Result<()> {
        let all = self.list()?;
        for reason in BackupReason::ALL {
            let (mut days, mut bytes) = (HashSet::new(), 0);
            for (index, backup) in all.iter().filter(|backup| backup.reason == reason).enumerate() {
                let daily = days.insert(backup.made_at / DAY) && days.len() <= limits::BACKUP_DAYS;
                let fits = index < 2 || bytes + backup.bytes <= limits::BACKUP_BYTES;
                if fits && (daily || index < limits::LATEST_BACKUPS) {
                    bytes += backup.bytes;
                } else {
                    fs::remove_file(self.folder.join(&backup.name))?;
                }
            }
        }
        Ok(())
    }

    fn path(&self, reason: BackupReason, microsecond: i64, commit: CommitId) -> PathBuf {
        self.folder.join(format!("{microsecond:016}-{}-{commit}.cuebook", reason.word()))
    }

    /// Keeps other processes out of the folder while the result is held.
    fn lock(&self) -> Result<File> {
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder)?;
        let lock = File::create(self.folder.join("lock"))?;
        lock.lock()?;
        Ok(lock)
    }
}

/// Reads the whole of a workspace file for damage, and gives its last commit.
fn check(path: &Path) -> Result<CommitId> {
    let (db, _) = connect(path, None)?;
    if db.column::<String>("PRAGMA integrity_check(1)", [])? != ["ok"] {
        return Err(damaged());
    }
    lineage::latest(&db)
}

fn copy_in_steps(db: &Connection, to: &Path) -> rusqlite::Result<()> {
    let mut copy = Connection::open(to)?;
    copy.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
    let backup = rusqlite::backup::Backup::new(db, &mut copy)?;
    let mut copied = 0;
    loop {
        // Each save starts the copy over. After a few, the rest goes at once, so that it ends.
        let pages = if copied > 3 * backup.progress().pagecount { -1 } else { PAGES_PER_STEP };
        if backup.step(pages)? == StepResult::Done {
            return Ok(());
        }
        copied += PAGES_PER_STEP;
    }
}

fn copy_durably(from: &Path, to: &Path) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut copy = options.write(true).create(true).truncate(true).open(to)?;
    std::io::copy(&mut File::open(from)?, &mut copy)?;
    Ok(copy.sync_all()?)
}
