//! The embedded HTTP endpoint. Whatever keeps it from starting is shown, and stops nothing else.

use std::{net::Ipv4Addr, sync::Arc};

use cuebook_core::{Context, Error, Result, phrase};
use cuebook_server::{Endpoint, HttpOptions, Server};
use cuebook_workspace::Home;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tauri::async_runtime::block_on;
use ts_rs::TS;

const SETTING: &str = "http";
const PORT: u16 = 7431;

#[derive(Default)]
pub struct Http(Mutex<Option<Result<Endpoint>>>);

#[derive(Serialize, Deserialize, TS)]
pub struct HttpSettings {
    pub enabled: bool,
    pub port: u16,
}

#[derive(Serialize, TS)]
pub struct HttpStatus {
    pub settings: HttpSettings,
    pub url: Option<String>,
    pub failure: Option<Error>,
}

impl HttpSettings {
    /// Until the user picks a port, `CUEBOOK_PORT` may.
    fn load(home: &Home) -> Result<Self> {
        if let Some(chosen) = home.setting(SETTING)? {
            return Ok(chosen);
        }
        let port = std::env::var("CUEBOOK_PORT").map_or(Ok(PORT), |port| port.parse());
        Ok(Self { enabled: true, port: port.context(|| phrase!("CUEBOOK_PORT is not a port"))? })
    }

    pub fn save(&self, home: &Home) -> Result<()> {
        home.set_setting(SETTING, self)
    }
}

impl Http {
    pub fn restart(&self, home: &Home, server: &Arc<Server>) {
        let mut endpoint = self.0.lock();
        if let Some(Ok(running)) = endpoint.take() {
            block_on(running.stop());
        }
        let serve = |HttpSettings { enabled, port }| {
            let address = (Ipv4Addr::LOCALHOST, port).into();
            let options = HttpOptions { address, no_auth: false, hosts: Vec::new() };
            enabled.then(|| block_on(server.clone().serve_http(options))).transpose()
        };
        *endpoint = HttpSettings::load(home).and_then(serve).transpose();
    }

    pub fn status(&self, home: &Home) -> HttpStatus {
        let endpoint = self.0.lock();
        HttpStatus {
            // Why they cannot be read is the failure.
            settings: HttpSettings::load(home)
                .unwrap_or(HttpSettings { enabled: true, port: PORT }),
            url: endpoint.iter().flatten().next().map(Endpoint::url),
            failure: endpoint.as_ref().and_then(|outcome| outcome.as_ref().err().cloned()),
        }
    }
}
