//! Finds the agents on this computer and edits their config files. Start at [`Publisher`].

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
mod status;

pub use self::{
    diff::{DiffLine, DiffLineKind, Hunk},
    environment::{Environment, Os, Scope},
    handshake::Handshake,
    plan::{Action, Plan},
    publisher::Publisher,
    server::{Server, http_snippet, server_name},
    status::{State, Status},
};
