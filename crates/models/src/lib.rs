//! Tries prompts and resources on a model that the user has set up. Only the studio links this.
//!
//! [`Models`] keeps the settings and opens a [`Client`]. Only a client's async methods send
//! anything.

mod ask;
mod choice;
mod client;
mod conversation;
mod describe;
mod failure;
mod keys;
mod models;
mod run;
mod settings;

pub use ask::{Pick, Step};
pub use choice::Choice;
pub use client::{Client, Timeouts};
pub use conversation::{Turn, check};
pub use keys::{KeyChoice, KeyPlace, Secret};
pub use models::{Model, Models};
pub use run::{Ending, Reply};
pub use settings::{Destination, Provider, Settings};
pub use tokio_util::sync::CancellationToken as Cancel;
