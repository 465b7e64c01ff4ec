//! Backing the open workspace up, on a thread and a connection of its own.

use std::{
    sync::Weak,
    thread,
    time::{Duration, SystemTime},
};

use cuebook_workspace::{Backups, Home};
use tauri::AppHandle;

use crate::{events::HostEvent, studio::Open};

/// Lets the window come up first.
const FIRST_CHECK: Duration = Duration::from_secs(3);
const CHECK: Duration = Duration::from_secs(60);

pub fn keep_making(app: AppHandle, home: Home, open: Weak<Open>) {
    thread::spawn(move || {
        thread::sleep(FIRST_CHECK);
        let mut told = None;
        while let Some(path) = open.upgrade().map(|open| open.workspace.path().to_owned()) {
            let backups = Backups::of(&path, &home);
            let made = backups.and_then(|backups| backups.make_if_due(SystemTime::now()));
            // The feed tells of a file that has gone.
            let failure = made.err().filter(|_| path.exists());
            if let Some(failure) = failure.clone().filter(|_| failure != told) {
                HostEvent::Failed { failure }.send(&app);
            }
            told = failure;
            thread::sleep(CHECK);
        }
    });
}
