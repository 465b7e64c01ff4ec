//! Moving items between a workspace and files.
//!
//! `folder` turns files into entries and back, and `importers` reads other tools' files; neither
//! changes a workspace. `apply` brings entries into a workspace, and knows no file format.
//! `disk` changes single files. [`Import`], [`export`] and [`sync`] join these.

/// A regular expression that is compiled at its first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}

mod apply;
mod disk;
mod entry;
mod export;
mod folder;
mod import;
mod imported;
mod importers;
mod ledger;
mod merge;
mod report;
mod signature;
pub mod sync;
mod yaml;

pub use apply::{Choice, Choices};
pub use export::{NATIVE_FORMATS, NativeFormat, export};
pub use folder::holds_workspace;
pub use import::{Import, Library, Undo, Undone, import, import_folder, libraries};
pub use importers::{IMPORTERS, Importer};
pub use report::{Outcome, Report, ReportEntry};
