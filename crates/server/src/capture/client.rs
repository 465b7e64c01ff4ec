//! A connection to a server of either protocol era. Answers come as the JSON of the wire.

use std::{cell::Cell, process::Stdio, time::Duration};

use cuebook_core::{Context, Result, Values, bail, error, limits::CAPTURE_SECONDS, phrase};
use rmcp::{
    RoleClient, ServiceError,
    model::{ErrorCode, ProtocolVersion},
    service::{ClientLifecycleMode, ClientServiceExt, RunningService},
    transport::{
        IntoTransport, StreamableHttpClientTransport,
        streamable_http_client::StreamableHttpClientTransportConfig,
    },
};
use serde::Serialize;
use serde_json::{Value, from_value, json, to_value};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, ChildStderr, Command},
    time::timeout,
};

use super::{Remote, list, text};

const PATIENCE: Duration = Duration::from_secs(CAPTURE_SECONDS);
/// For a server to exit by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(2);

pub struct Client {
    service: RunningService<RoleClient, ()>,
    /// Its `capabilities` and `serverInfo`.
    info: Value,
    child: Option<Child>,
    /// Once one answer has failed to come, no other is waited for.
    is_silent: Cell<bool>,
}

impl Client {
    pub async fn connect(remote: &Remote) -> Result<Self> {
        let address = remote.address.trim();
        if !address.starts_with("http://") && !address.starts_with("https://") {
            return Self::start(address).await;
        }
        let mut config = StreamableHttpClientTransportConfig::with_uri(address);
        config.auth_header.clone_from(&remote.token);
        Self::greet(StreamableHttpClientTransport::from_config(config)).await
    }

    async fn start(command: &str) -> Result<Self> {
        let words = shlex::split(command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            bail!(Invalid, "Give an http(s) URL, or a command with all its quotes closed");
        };
        let mut command = Command::new(program);
        command.args(arguments).env_remove("CUEBOOK_TOKEN").kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context(|| phrase!("Cannot start {program}", program))?;
        let pipes = child.stdout.take().zip(child.stdin.take()).zip(child.stderr.take());
        let (transport, errors) = pipes.expect("all three are piped");
        let last_words = tokio::spawn(last_line(errors));
        match Self::greet(transport).await {
            Ok(client) => Ok(Self { child: Some(child), ..client }),
            Err(error) => match timeout(GRACE, last_words).await {
                Ok(Ok(Some(line))) => bail!(Failed, "It stopped, saying: {line}", line),
                _ => Err(error),
            },
        }
    }

    async fn greet<E, A>(transport: impl IntoTransport<RoleClient, E, A>) -> Result<Self>
    where
        E: std::error::Error + Send + Sync + 'static,
    {
        let lifecycle = ClientLifecycleMode::Auto {
            preferred_versions: vec![ProtocolVersion::LATEST],
            legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
        };
        let greeting = timeout(PATIENCE, ().serve_with_lifecycle(transport, lifecycle)).await;
        let service = match greeting.map_err(|_| silence())? {
            Err(error) if error.is_authorization_required() => {
                bail!(NotAllowed, "It needs a valid token")
            }
            Err(error) => return Err(root_cause(&error)),
            Ok(service) => service,
        };
        let info = to_value(service.peer_info())?;
        Ok(Self { service, info, child: None, is_silent: Cell::new(false) })
    }

    pub async fn close(mut self) {
        // All has been copied by now, so a server that leaves badly changes nothing.
        self.service.close_with_timeout(GRACE).await.ok();
        if let Some(child) = &mut self.child {
            timeout(GRACE, child.wait()).await.ok();
        }
    }

    pub fn name(&self) -> String {
        text(&self.info["serverInfo"]["name"])
    }

    pub async fn prompts(&self) -> Result<Vec<Value>> {
        self.all("prompts", self.service.list_all_prompts()).await
    }

    pub async fn resources(&self) -> Result<Vec<Value>> {
        self.all("resources", self.service.list_all_resources()).await
    }

    pub async fn templates(&self) -> Result<Vec<Value>> {
        self.all("resources", self.service.list_all_resource_templates()).await
    }

    /// The prompt's messages.
    pub async fn prompt(&self, name: &str, values: &Values) -> Result<Value> {
        let params = from_value(json!({ "name": name, "arguments": values }))?;
        Ok(self.ask(self.service.get_prompt(params)).await?["messages"].take())
    }

    /// The resource's contents.
    pub async fn read(&self, uri: &str) -> Result<Value> {
        let params = from_value(json!({ "uri": uri }))?;
        Ok(self.ask(self.service.read_resource(params)).await?["contents"].take())
    }

    /// What the server suggests for an argument, if anything.
    pub async fn suggestions(&self, prompt: &str, argument: &str) -> Vec<String> {
        if self.info["capabilities"]["completions"].is_null() {
            return Vec::new();
        }
        let answer = self.ask(self.service.complete_prompt_simple(prompt, argument, "")).await;
        list(&answer.unwrap_or_default()).iter().map(text).collect()
    }

    /// A server with resources need not have a list of templates.
    async fn all<T: Serialize>(
        &self,
        capability: &str,
        request: impl Future<Output = Result<Vec<T>, ServiceError>>,
    ) -> Result<Vec<Value>> {
        if self.info["capabilities"][capability].is_null() {
            return Ok(Vec::new());
        }
        let or_none = async {
            match request.await {
                Err(ServiceError::McpError(e)) if e.code == ErrorCode::METHOD_NOT_FOUND => {
                    Ok(Vec::new())
                }
                answer => answer,
            }
        };
        Ok(from_value(self.ask(or_none).await?)?)
    }

    async fn ask<T: Serialize>(
        &self,
        request: impl Future<Output = Result<T, ServiceError>>,
    ) -> Result<Value> {
        if self.is_silent.get() {
            return Err(silence());
        }
        match timeout(PATIENCE, request).await {
            Ok(Ok(answer)) => Ok(to_value(answer)?),
            Ok(Err(ServiceError::McpError(error))) => {
                bail!(Invalid, "The server says: {message}", message = error.message)
            }
            Ok(Err(error)) => Err(root_cause(&error)),
            Err(_) => {
                self.is_silent.set(true);
                Err(silence())
            }
        }
    }
}

fn silence() -> cuebook_core::Error {
    error!(Failed, "The server gave no answer in {limit} seconds", limit = CAPTURE_SECONDS)
}

/// The outer errors only name rmcp's types.
fn root_cause(mut error: &dyn std::error::Error) -> cuebook_core::Error {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.into()
}

/// Reading also keeps a talkative server from blocking.
async fn last_line(errors: ChildStderr) -> Option<String> {
    let (mut lines, mut last) = (BufReader::new(errors).split(b'\n'), None);
    while let Ok(Some(line)) = lines.next_segment().await {
        let line = String::from_utf8_lossy(&line).trim().to_owned();
        last = Some(line).filter(|line| !line.is_empty()).or(last);
    }
    last
}
