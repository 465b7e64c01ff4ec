//! One client's dealings with the server: a stdio process, an HTTP session, or, in the stateless
//! era, a single HTTP request.

use std::sync::{Arc, OnceLock};

use cuebook_core::{
    Error, Result, Values,
    agent::{Profile, adapt},
    bail,
    render::{Contents, Options, RenderedPrompt},
    summary::shorten,
};
use cuebook_workspace::{
    Served,
    activity::{Client, Event, Presence, Transport},
};
use parking_lot::Mutex;
use rmcp::{
    RoleServer,
    model::{JsonObject, SubscriptionFilter},
    service::RequestContext,
};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use crate::{Server, Settings, notices::Interest};

pub type Context = RequestContext<RoleServer>;

pub struct Session {
    pub server: Arc<Server>,
    transport: Transport,
    /// Cancelled when the session or its transport ends.
    pub ended: CancellationToken,
    peer: OnceLock<Peer>,
    presence: OnceLock<Arc<Presence>>,
    /// What a client that opened with `initialize` is to be told of.
    pub interest: OnceLock<Arc<Mutex<Interest>>>,
    /// Interests taken up before their `subscriptions/listen` was acknowledged.
    pub awaiting_listen: Mutex<Vec<(SubscriptionFilter, Interest)>>,
}

/// Who the client is, and what it gets for that.
pub struct Peer {
    /// What the activity log calls it.
    pub label: Arc<str>,
    pub gets_tools: bool,
    pub profile: Option<&'static Profile>,
}

impl Session {
    pub fn new(
        server: Arc<Server>,
        transport: Transport,
        transport_ended: &CancellationToken,
    ) -> Self {
        Self {
            server,
            transport,
            ended: transport_ended.child_token(),
            peer: OnceLock::new(),
            presence: OnceLock::new(),
            interest: OnceLock::new(),
            awaiting_listen: Mutex::default(),
        }
    }

    /// Goes by the client's first request. A session has one client.
    pub fn peer(&self, context: &Context) -> &Peer {
        self.peer.get_or_init(|| {
            let name =
                context.client_info().map_or_else(|| "unknown".to_owned(), |client| client.name);
            let Settings { tools, target } = self.server.settings;
            let profile = target.and_then(|target| target.profile(&name));
            let known = profile.or_else(|| Profile::of_client(&name));
            Peer {
                label: known.map_or_else(|| shorten(&name, 60).into(), |known| known.name.into()),
                gets_tools: tools || target.is_some_and(|target| target.offers_tools(&name)),
                profile,
            }
        })
    }

    /// Shows the client as connected for as long as the session lasts.
    pub fn presence(&self, context: &Context) -> &Arc<Presence> {
        self.presence.get_or_init(|| {
            let client = Client {
                agent: self.peer(context).label.clone(),
                transport: self.transport,
                watching: Vec::new(),
            };
            Arc::new(self.server.activity.connect(client))
        })
    }

    pub fn record(
        &self,
        context: &Context,
        method: &'static str,
        served: Option<&Served>,
        error: Option<&Error>,
    ) {
        if self.transport == Transport::Stdio {
            self.presence(context);
        }
        self.server.activity.record(Event {
            at: jiff::Timestamp::now().as_second(),
            agent: self.peer(context).label.clone(),
            method: method.into(),
            item: served.map(|served| served.id),
            revision: served.map(|served| served.number),
            error: error.map(|error| error.phrase.without_client_values()),
        });
    }

    pub fn render(
        &self,
        context: &Context,
        method: &'static str,
        name: &str,
        arguments: Option<JsonObject>,
        adapted_for: Option<&Profile>,
    ) -> Result<RenderedPrompt> {
        let catalog = &self.server.catalog;
        let served = catalog.prompt(name);
        let rendered = served.clone().and_then(|served| {
            let options = Options::at(jiff::Timestamp::now());
            let (values, library) = (values(arguments)?, catalog.library_of(&served));
            match adapted_for {
                Some(profile) => {
                    Ok(adapt(profile, &served.renderer, &values, &library, options)?.prompt)
                }
                None => served.renderer.prompt(&values, &library, options),
            }
        });
        self.record(context, method, served.as_deref().ok(), rendered.as_ref().err());
        rendered
    }

    pub fn read(
        &self,
        context: &Context,
        method: &'static str,
        uri: &str,
    ) -> Result<Vec<Contents>> {
        let read = self.server.catalog.read_from(uri, Options::at(jiff::Timestamp::now()));
        self.record(
            context,
            method,
            read.as_ref().ok().map(|(served, _)| &**served),
            read.as_ref().err(),
        );
        Ok(read?.1)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.ended.cancel();
    }
}

fn values(arguments: Option<JsonObject>) -> Result<Values> {
    let value = |(name, value): (String, Value)| match value {
        Value::String(text) => Ok((name, text)),
        _ => bail!(Invalid, "The argument “{name}” must be sent as a string", name),
    };
    arguments.into_iter().flatten().filter(|(_, value)| !value.is_null()).map(value).collect()
}
