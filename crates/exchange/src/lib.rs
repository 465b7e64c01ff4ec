//! Moving items between a workspace and files.
//!
//! `folder` turns files into entries and back, and changes no workspace. `apply` brings entries
//! into a workspace, and knows no file format. [`import`] and [`export`] join the two.

mod apply;
mod entry;
mod export;
mod folder;
mod import;
mod ledger;
mod matching;
mod report;
mod yaml;

pub use export::export;
pub use import::import;
pub use report::{Outcome, Report, ReportEntry};
