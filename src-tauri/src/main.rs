//! `cuebook-studio`: the window, with the HTTP server embedded. A thin host of typed commands.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod backups;
#[cfg(test)]
mod bindings;
mod commands;
mod events;
mod http;
mod jobs;
mod samples;
mod studio;
#[cfg(target_os = "linux")]
mod webkitgtk;

use std::path::PathBuf;

use cuebook_core::Error;
use cuebook_workspace::Home;
use serde_json::Value;
use tauri::{AppHandle, Manager};

use crate::studio::Studio;

/// The one door from the window. Commands block, so they run off the event loop.
#[tauri::command]
async fn call(app: AppHandle, name: String, args: Value) -> Result<tauri::ipc::Response, Error> {
    let run = move || commands::dispatch(&app.state::<Studio>(), &name, args);
    Ok(tauri::ipc::Response::new(tauri::async_runtime::spawn_blocking(run).await??))
}

fn main() {
    #[cfg(target_os = "linux")]
    webkitgtk::composite_only_on_a_gpu();
    // `cuebook-studio FILE`, as a file manager starts it, or `-w FILE`, as the CLI takes it.
    let file = std::env::args_os().skip(1).find(|arg| !arg.as_encoded_bytes().starts_with(b"-"));
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .setup(|app| {
            let home = Home::of_user().map_err(|error| error.to_string())?;
            app.manage(Studio::start(app.handle().clone(), home, file.map(PathBuf::from)));
            app.manage(jobs::Jobs::default());
            app.manage(commands::OpenConversation::default());
            Ok(())
        })
        .invoke_handler(tauri::generate_handler![call])
        .run(tauri::generate_context!())
        .expect("the window could not be opened");
}
