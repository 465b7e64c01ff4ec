//! Which model to call, and where.

use std::net::IpAddr;

use cuebook_core::{Result, bail, error};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Provider {
    Ollama,
    /// OpenAI, or any server with its chat completions API.
    OpenAi,
    Anthropic,
    Gemini,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ModelSettings")]
pub struct Settings {
    pub provider: Provider,
    pub address: String,
    /// The provider's name for the model.
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ModelDestination")]
pub struct Destination {
    /// With the port, unless that is the scheme's own.
    pub host: String,
    /// Whether the host is this computer.
    pub local: bool,
}

impl Provider {
    /// For a form to suggest. An empty address never falls back to it.
    pub fn usual_address(self) -> &'static str {
        match self {
            Self::Ollama => "http://localhost:11434/",
            Self::OpenAi => "https://api.openai.com/v1/",
            Self::Anthropic => "https://api.anthropic.com/v1/",
            Self::Gemini => "https://generativelanguage.googleapis.com/v1beta/",
        }
    }

    /// What a bare host needs, and what people paste after it.
    fn base_and_route(self) -> (&'static str, &'static str) {
        match self {
            Self::Ollama => ("", "/api/chat"),
            Self::OpenAi => ("/v1", "/chat/completions"),
            Self::Anthropic => ("/v1", "/messages"),
            Self::Gemini => ("/v1beta", "/models"),
        }
    }
}

impl Settings {
    /// Checked, and in the one form that is stored, compared and called.
    pub(crate) fn tidy(&self) -> Result<Self> {
        let mut name = self.name.trim();
        if self.provider == Provider::Gemini {
            name = name.trim_start_matches("models/");
        }
        if name.is_empty() {
            bail!(Invalid, "Enter the model's name");
        }
        // Gemini's names go into the path.
        let fits_a_path = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
        if self.provider == Provider::Gemini && !name.chars().all(fits_a_path) {
            bail!(Invalid, "A Gemini model's name has only letters, digits, dots and dashes");
        }
        Ok(Self { provider: self.provider, address: self.url()?.into(), name: name.into() })
    }

    pub(crate) fn destination(&self) -> Result<Destination> {
        let url = self.url()?;
        let local = ip(&url).map_or(url.domain() == Some("localhost"), |ip| ip.is_loopback());
        Ok(Destination { host: url.authority().into(), local })
    }

    /// Refuses to let a key cross the internet in the clear.
    pub(crate) fn check_safe_for_key(&self) -> Result<()> {
        let url = self.url()?;
        let nearby = match ip(&url) {
            Some(IpAddr::V4(ip)) => ip.is_loopback() || ip.is_private(),
            Some(IpAddr::V6(ip)) => ip.is_loopback() || ip.is_unique_local(),
            None => !url.authority().contains('.') || url.domain().is_some_and(is_local_name),
        };
        if url.scheme() == "http" && !nearby {
            bail!(Invalid, "A key would travel unencrypted to this address. Use https://");
        }
        Ok(())
    }

    /// The errors leave the address out, in case a key was pasted into it.
    fn url(&self) -> Result<Url> {
        let url = Url::parse(self.address.trim()).ok();
        let mut url =
            url.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
                let example = self.provider.usual_address();
                error!(Invalid, "Enter a whole address, such as {example}", example)
            })?;
        if url.authority().contains('@') || url.query().is_some() || url.fragment().is_some() {
            bail!(Invalid, "An address cannot hold a password, a key or anything after “?” or “#”");
        }
        let (base, route) = self.provider.base_and_route();
        let path = match url.path().trim_end_matches('/') {
            "" => base,
            path => path.strip_suffix(route).unwrap_or(path),
        };
        url.set_path(&format!("{path}/"));
        Ok(url)
    }
}

fn ip(url: &Url) -> Option<IpAddr> {
    let ip: IpAddr = url.host_str()?.trim_matches(['[', ']']).parse().ok()?;
    Some(ip.to_canonical())
}

fn is_local_name(domain: &str) -> bool {
    [".local", ".internal", ".home.arpa"].iter().any(|end| domain.ends_with(end))
}
