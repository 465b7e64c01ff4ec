//! Builds the UI, which Tauri embeds, so that `cargo build` alone gives a working studio.

use std::{path::Path, process::Command};

fn main() {
    for input in
        ["ui/src", "ui/index.html", "ui/vite.config.ts", "package-lock.json", "workspace-samples"]
    {
        println!("cargo::rerun-if-changed=../{input}");
    }
    let modified = |path| Path::new(path).metadata().and_then(|file| file.modified()).ok();
    if modified("../node_modules/.package-lock.json") < modified("../package-lock.json") {
        npm(&["ci", "--include=dev"]);
    }
    npm(&["run", "build"]);
    tauri_build::build();
}

fn npm(args: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(args).current_dir("..").status();
    assert!(
        status.expect("building the studio needs Node.js and npm").success(),
        "npm {args:?} failed"
    );
}
