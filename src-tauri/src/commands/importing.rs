//! Importing and exporting.

use std::path::PathBuf;

use cuebook_core::Result;
use cuebook_exchange::Report;

use crate::studio::Studio;

commands! {
    import_paths(paths: Vec<PathBuf>) -> Report;
    export_to(folder: PathBuf) -> usize;
}

fn import_paths(studio: &Studio, paths: Vec<PathBuf>) -> Result<Report> {
    cuebook_exchange::import(&studio.open()?.workspace, &paths)
}

fn export_to(studio: &Studio, folder: PathBuf) -> Result<usize> {
    cuebook_exchange::export(&studio.open()?.workspace, &folder)
}
