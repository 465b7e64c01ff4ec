//! Change notifications. A client's [`Interest`] remembers the versions that it was last told of,
//! so it hears of each real change once, however many edits came in between.

use std::{collections::HashMap, sync::Arc};

use cuebook_core::{Result, bail, limits};
use cuebook_workspace::{Catalog, ItemId, ListVersions, Subscription, activity::Event};
use parking_lot::Mutex;
use rmcp::model::*;

use crate::Server;

pub struct Interest {
    told: ListVersions,
    pub prompt_list: bool,
    pub resource_list: bool,
    /// By the client's own spelling of each URI.
    subscribed: HashMap<String, (Arc<Subscription>, u64)>,
}

pub enum Notice {
    PromptList,
    ResourceList,
    Updated(String),
}

impl Interest {
    pub fn new(catalog: &Catalog) -> Self {
        // A change that the client could already have seen is no news.
        catalog.refresh().ok();
        Self {
            told: catalog.versions(),
            prompt_list: true,
            resource_list: true,
            subscribed: HashMap::new(),
        }
    }

    pub fn subscribe(&mut self, catalog: &Catalog, uri: &str) -> Result<()> {
        if self.subscribed.len() >= limits::SUBSCRIPTIONS {
            bail!(
                Invalid,
                "A client may subscribe to at most {limit} resources",
                limit = limits::SUBSCRIPTIONS
            );
        }
        limits::check_uri(uri)?;
        self.subscribed.entry(uri.to_owned()).or_insert_with(|| {
            let subscription = catalog.subscribe(uri);
            let version = subscription.version();
            (subscription, version)
        });
        Ok(())
    }

    pub fn unsubscribe(&mut self, uri: &str) {
        self.subscribed.remove(uri);
    }

    pub fn items(&self) -> Vec<ItemId> {
        self.subscribed.values().filter_map(|(subscription, _)| subscription.item()).collect()
    }

    fn take_due(&mut self, lists: ListVersions) -> Vec<(Notice, Option<ItemId>)> {
        let told = std::mem::replace(&mut self.told, lists);
        let mut due = Vec::new();
        if self.prompt_list && told.prompts != lists.prompts {
            due.push((Notice::PromptList, None));
        }
        if self.resource_list && told.resources != lists.resources {
            due.push((Notice::ResourceList, None));
        }
        for (uri, (subscription, told)) in &mut self.subscribed {
            let version = subscription.version();
            if std::mem::replace(told, version) != version {
                due.push((Notice::Updated(uri.clone()), subscription.item()));
            }
        }
        due
    }
}

impl Notice {
    fn method(&self) -> &'static str {
        match self {
            Notice::PromptList => PromptListChangedNotificationMethod::VALUE,
            Notice::ResourceList => ResourceListChangedNotificationMethod::VALUE,
            Notice::Updated(_) => ResourceUpdatedNotificationMethod::VALUE,
        }
    }
}

impl From<Notice> for ServerNotification {
    fn from(notice: Notice) -> Self {
        match notice {
            Notice::PromptList => PromptListChangedNotification::default().into(),
            Notice::ResourceList => ResourceListChangedNotification::default().into(),
            Notice::Updated(uri) => {
                ResourceUpdatedNotification::new(ResourceUpdatedNotificationParam::new(uri)).into()
            }
        }
    }
}

impl Server {
    /// Sends one client its notices as they fall due, until `send` reports that it has gone.
    pub(crate) async fn keep_informed<Sent: Future<Output = bool>>(
        &self,
        agent: Arc<str>,
        interest: &Mutex<Interest>,
        send: impl Fn(ServerNotification) -> Sent,
    ) {
        let mut changes = self.changes.clone();
        changes.mark_changed();
        while changes.changed().await.is_ok() {
            let due = interest.lock().take_due(self.catalog.versions());
            for (notice, item) in due {
                let (agent, method) = (agent.clone(), notice.method().into());
                if !send(notice.into()).await {
                    return;
                }
                let at = jiff::Timestamp::now().as_second();
                self.activity.record(Event {
                    at,
                    agent,
                    method,
                    item,
                    revision: None,
                    error: None,
                });
            }
        }
    }
}
