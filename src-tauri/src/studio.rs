//! The studio's state: the open workspace and its server.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use cuebook_core::{Result, error};
use cuebook_exchange::sync::{FolderSync, Following};
use cuebook_server::{Server, Settings};
use cuebook_workspace::{Catalog, Edit, Home, Store, Workspace, activity::ActivityLog};
use parking_lot::Mutex;
use tauri::AppHandle;

use crate::{
    backups,
    events::{self, HostEvent},
    http::Http,
    samples,
};

const RECENT: &str = "recent";
const RECENT_COUNT: usize = 10;

pub struct Studio {
    pub app: AppHandle,
    pub home: Home,
    pub http: Http,
    /// If nothing could be opened, the window shows why and offers another workspace.
    open: Mutex<Result<Arc<Open>>>,
    /// The file that the studio was started on, whether or not it opened.
    pub first_path: OnceLock<PathBuf>,
}

pub struct Open {
    pub workspace: Workspace,
    pub catalog: Arc<Catalog>,
    pub server: Arc<Server>,
    pub activity: Mutex<ActivityLog>,
    pub sync: Following,
}

impl Studio {
    /// Opens `file`, or else the last workspace, or else the user's own, made from a sample.
    pub fn start(app: AppHandle, home: Home, file: Option<PathBuf>) -> Self {
        let open = Mutex::new(Err(error!(NotFound, "No workspace is open")));
        let studio = Self { app, http: Http::default(), home, open, first_path: OnceLock::new() };
        let open_first = || {
            let path = file.or(studio.recent()?.into_iter().next());
            let path = path.unwrap_or_else(|| studio.home.default_workspace());
            studio.first_path.get_or_init(|| path.clone());
            if path == studio.home.default_workspace() && !path.exists() {
                samples::create(&studio.home, samples::FIRST, &path)?;
            }
            studio.switch_to(&path)
        };
        if let Err(error) = open_first() {
            *studio.open.lock() = Err(error);
        }
        studio
    }

    pub fn switch_to(&self, path: &Path) -> Result<()> {
        let (workspace, catalog) =
            (Workspace::open(path, &self.home)?, Catalog::open(path, &self.home)?);
        let activity = Mutex::new(ActivityLog::open(&self.home, workspace.path())?);
        let mut recent = self.recent()?;
        recent.retain(|known| known != workspace.path());
        recent.insert(0, workspace.path().to_owned());
        recent.truncate(RECENT_COUNT);
        self.home.set_setting(RECENT, &recent)?;

        let app = self.app.clone();
        let server = Server::new(catalog.clone(), &self.home, Settings::default(), move |update| {
            HostEvent::from(update).send(&app);
        });
        let app = self.app.clone();
        let sync = FolderSync::open(path, &self.home)?
            .follow(move |_| HostEvent::Changed { items: Vec::new() }.send(&app));
        let open = Arc::new(Open { workspace, catalog, server, activity, sync });
        events::report_activity(self.app.clone(), Arc::downgrade(&open));
        backups::keep_making(self.app.clone(), self.home.clone(), Arc::downgrade(&open));
        self.http.restart(&self.home, &open.server);
        *self.open.lock() = Ok(open);
        Ok(())
    }

    /// Workspaces opened before that still exist, the latest first.
    pub fn recent(&self) -> Result<Vec<PathBuf>> {
        let mut recent: Vec<PathBuf> = self.home.setting(RECENT)?.unwrap_or_default();
        recent.retain(|path| path.exists());
        Ok(recent)
    }

    pub fn open(&self) -> Result<Arc<Open>> {
        self.open.lock().clone()
    }

    pub fn read<T>(&self, read: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        self.open()?.workspace.read(read)
    }

    pub fn edit<T>(&self, edits: impl FnOnce(&mut Edit) -> Result<T>) -> Result<T> {
        let open = self.open()?;
        let outcome = open.workspace.edit(edits)?;
        open.server.feed().nudge();
        Ok(outcome)
    }
}
