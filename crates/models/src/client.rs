//! One model at one address, with none of the client library's defaults left in play.

use std::time::Duration;

use cuebook_core::{Result, limits};
use genai::{
    Headers, ModelIden, ServiceTarget,
    adapter::AdapterKind,
    chat::ChatOptions,
    resolver::{AuthData, Endpoint},
};
use reqwest::redirect::Policy;
use serde_json::json;

use crate::{Destination, Provider, Secret, Settings};

pub struct Client {
    pub(crate) settings: Settings,
    pub(crate) destination: Destination,
    pub(crate) key: Option<Secret>,
    pub(crate) timeouts: Timeouts,
    pub(crate) library: genai::Client,
}

#[derive(Debug, Clone, Copy)]
pub struct Timeouts {
    pub connect: Duration,
    /// Before the reply and within it. A reply that keeps coming may take any time.
    pub silence: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self {
            connect: Duration::from_secs(limits::MODEL_CONNECT_SECONDS),
            silence: Duration::from_secs(limits::MODEL_SILENCE_SECONDS),
        }
    }
}

impl Client {
    /// For settings that are not saved; [`crate::Models::client`] opens those that are.
    pub fn new(settings: &Settings, key: Option<Secret>, timeouts: Timeouts) -> Result<Self> {
        let settings = settings.tidy()?;
        let destination = settings.destination()?;
        if let Some(key) = &key {
            key.check()?;
            settings.check_safe_for_key()?;
        }
        // A redirect would carry the messages, and most providers' key headers, elsewhere.
        let mut http =
            reqwest::Client::builder().redirect(Policy::none()).connect_timeout(timeouts.connect);
        // A proxy can read plain HTTP, and its loopback is not ours.
        if destination.local || settings.address.starts_with("http:") {
            http = http.no_proxy();
        }
        let library = genai::Client::builder().with_reqwest(http.build()?).build()?;
        Ok(Self { settings, destination, key, timeouts, library })
    }

    /// Spelled out in full, or the library would guess a provider and look for its usual variable.
    pub(crate) fn target(&self) -> (ServiceTarget, ChatOptions) {
        let Settings { provider, address, name } = &self.settings;
        let key = self.key.as_ref().map(Secret::expose);
        let own_header = || AuthData::from_single(key.unwrap_or_default());
        // The library sends Ollama no key, and will not call OpenAI without one.
        let bearer = |route: &str| AuthData::RequestOverride {
            url: format!("{address}{route}"),
            headers: key.map_or_else(Headers::default, |key| {
                Headers::from(("Authorization".to_owned(), format!("Bearer {key}")))
            }),
        };
        let mut options = ChatOptions::default()
            .with_capture_usage(true)
            .with_stream_header_timeout(self.timeouts.silence)
            .with_stream_read_timeout(self.timeouts.silence);
        let (kind, auth, name) = match provider {
            Provider::Ollama => (AdapterKind::Ollama, bearer("api/chat"), name.as_str()),
            Provider::Anthropic => (AdapterKind::Anthropic, own_header(), name.as_str()),
            Provider::Gemini => (AdapterKind::Gemini, own_header(), name.as_str()),
            Provider::OpenAi => {
                // The library would cut an ending such as “-medium” off the name, as an effort.
                options = options.with_extra_body(json!({ "model": name }));
                (AdapterKind::OpenAI, bearer("chat/completions"), "model")
            }
        };
        let endpoint = Endpoint::from_owned(address.clone());
        (ServiceTarget { endpoint, auth, model: ModelIden::new(kind, name) }, options)
    }
}
