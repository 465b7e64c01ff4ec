//! The workspace file and the operations on it that both hosts call.
//!
//! [`Workspace`] reads and edits drafts. [`Catalog`] answers what agents get, and follows the
//! file as any process changes it. [`Home`] holds what belongs to this user and computer.

pub mod activity;
mod backups;
mod catalog;
mod database;
mod edit;
mod file;
mod home;
mod lineage;
pub mod links;
mod log;
mod model;
mod search;
mod store;
mod workspace;

pub use backups::{Backup, BackupReason, Backups};
pub use catalog::{
    Candidate, Catalog, CheckResults, ExampleResult, Feed, Hit, ItemProblems, LinkStatus, ListCost,
    ListVersions, Page, QuestionResult, Served, Subscription, Update, Watcher,
};
pub use cuebook_core::content_hash;
pub use edit::Edit;
pub use home::Home;
pub use model::*;
pub use store::Store;
pub use workspace::Workspace;
