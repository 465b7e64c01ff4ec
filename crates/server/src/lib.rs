//! MCP over stdio and Streamable HTTP, in both protocol eras. The only crate that knows rmcp.

mod capture;
mod framing;
mod handler;
mod http;
mod notices;
mod session;
mod stdio;
mod tools;
mod unparsed;
pub mod wire;

use std::sync::Arc;

use cuebook_core::agent::Target;
use cuebook_workspace::{Catalog, Feed, Home, Update, activity::Recorder};
use tokio::sync::watch;

pub use self::{
    capture::{Remote, capture},
    http::{Endpoint, HttpOptions},
};

#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// Offer the read-only tools, for agents that use neither prompts nor resources.
    pub tools: bool,
    /// The agent whose limits to make up for. Without one, the server is plain MCP.
    pub target: Option<Target>,
}

/// One workspace being served, to any number of clients.
pub struct Server {
    catalog: Arc<Catalog>,
    settings: Settings,
    home: Home,
    activity: Recorder,
    /// Marked after each change. Every client has a task of its own that waits on this, so one
    /// that has stalled delays nobody, and later catches up in a single burst.
    changes: watch::Receiver<()>,
    feed: Feed,
}

impl Server {
    /// Starts following the catalog. `on_update` hears of each change, as the clients do.
    pub fn new(
        catalog: Arc<Catalog>,
        home: &Home,
        settings: Settings,
        on_update: impl Fn(Update) + Send + 'static,
    ) -> Arc<Self> {
        let (changed, changes) = watch::channel(());
        let feed = catalog.follow(move |update| {
            changed.send_replace(());
            on_update(update);
        });
        let activity = Recorder::start(home, catalog.path());
        Arc::new(Self { catalog, settings, home: home.clone(), activity, changes, feed })
    }

    pub fn feed(&self) -> &Feed {
        &self.feed
    }
}
