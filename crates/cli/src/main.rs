//! `cuebook`: the command line, and the server that agents start. It must not link Tauri, which
//! would add 100 ms and 50 MB to each of them.

mod args;
mod commands;
mod output;
mod progress;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    commands::run(args::Cli::parse()).unwrap_or_else(|error| {
        eprintln!("cuebook: {error}");
        ExitCode::FAILURE
    })
}
