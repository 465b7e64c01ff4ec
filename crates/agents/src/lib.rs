//! Finds the agents on this computer and edits their config files. Start at [`Publisher`].
//! [`views`] shows a workspace as the agents get it, and [`share`] puts that on a page.

mod backups;
mod diff;
mod entry;
mod environment;
mod file;
mod format;
mod handshake;
mod lock;
mod own;
mod plan;
mod publisher;
mod server;
mod settings;
mod share;
mod status;
pub mod views;

pub use self::{
    diff::{DiffLine, DiffLineKind, Hunk},
    environment::{Environment, Os, Scope},
    plan::{Action, Plan},
    publisher::Publisher,
    server::{Server, http_snippet, server_name},
    share::share,
    status::{State, Status},
};
