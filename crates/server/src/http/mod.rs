//! Streamable HTTP at `/mcp`, closed by default.

mod guard;
mod reads;
mod route;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::{Router, routing::any, serve::ListenerExt};
use cuebook_core::{Context, Result, bail, phrase};
use cuebook_workspace::activity::Transport;
use rmcp::transport::streamable_http_server::{
    StreamableHttpServerConfig, StreamableHttpService, session::local::LocalSessionManager,
};
use tokio::{net::TcpListener, task::JoinHandle};
use tokio_util::sync::CancellationToken;

use self::{guard::Guard, reads::Reads, route::Route};
use crate::{Server, framing, session::Session};

/// How long open requests get to finish when the endpoint stops.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone)]
pub struct HttpOptions {
    pub address: SocketAddr,
    /// Serve without a token. Allowed on loopback only.
    pub no_auth: bool,
    /// Names that clients may reach the server by, besides the loopback ones.
    pub hosts: Vec<String>,
}

pub struct Endpoint {
    address: SocketAddr,
    stopping: CancellationToken,
    task: JoinHandle<()>,
}

impl Server {
    pub async fn serve_http(self: Arc<Self>, options: HttpOptions) -> Result<Endpoint> {
        let HttpOptions { address, no_auth, hosts } = options;
        if no_auth && (!address.ip().is_loopback() || !hosts.is_empty()) {
            bail!(Invalid, "--no-auth works only on a loopback address, and without --host");
        }
        if !address.ip().is_loopback() && hosts.is_empty() {
            bail!(
                Invalid,
                "{address} is open to other computers. Name the host that they will use with --host",
                address
            );
        }
        let guard = (!no_auth).then(|| Guard::new(self.home.clone())).transpose()?;
        let listener = match TcpListener::bind(address).await {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                bail!(Conflict, "Port {port} is taken by another program", port = address.port())
            }
            bound => bound.context(|| phrase!("Cannot listen on {address}", address))?,
        };
        let address = listener.local_addr()?;

        let (stopping, cutting_off) = (CancellationToken::new(), CancellationToken::new());
        let mut sessions = LocalSessionManager::default();
        // Replies would be held for a client that lost its stream: a gigabyte a second at full
        // rate. Every request here only reads, so such a client can ask again.
        sessions.session_config.completed_cache_ttl = Duration::ZERO;
        let ended = stopping.clone();
        let service = StreamableHttpService::new(
            move || Ok(Session::new(self.clone(), Transport::Http, &ended)),
            Arc::new(sessions),
            config(address, hosts).with_cancellation_token(cutting_off.clone()),
        );
        let router = Router::new().route("/mcp", any(route::answer)).with_state(Arc::new(Route {
            guard,
            reads: Reads::new(),
            service,
        }));
        // A legacy reply is several small writes, which Nagle's algorithm would hold for 40 ms.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let serving = axum::serve(listener, router)
            .with_graceful_shutdown(stopping.clone().cancelled_owned());
        let stopped = stopping.clone();
        let task = tokio::spawn(async move {
            let _cut_off = cutting_off.drop_guard();
            let out_of_time = async {
                stopped.cancelled().await;
                tokio::time::sleep(GRACE).await;
            };
            tokio::select! { _ = serving => {}, () = out_of_time => {} }
        });
        Ok(Endpoint { address, stopping, task })
    }
}

impl Endpoint {
    pub fn url(&self) -> String {
        format!("http://{}/mcp", self.address)
    }

    /// Ends listeners with a result, closes every stream and frees the port.
    pub async fn stop(self) {
        self.stopping.cancel();
        self.task.await.ok();
    }
}

/// Host and Origin must name this very server, which defeats DNS rebinding and other local pages.
fn config(address: SocketAddr, named: Vec<String>) -> StreamableHttpServerConfig {
    let port = address.port();
    let own = [
        format!("localhost:{port}"),
        format!("127.0.0.1:{port}"),
        format!("[::1]:{port}"),
        address.to_string(),
    ];
    let named_origins =
        named.iter().flat_map(|host| [format!("https://{host}"), format!("http://{host}")]);
    let origins: Vec<String> =
        own.iter().map(|host| format!("http://{host}")).chain(named_origins).collect();
    let loopback = ["localhost", "127.0.0.1", "::1"].map(str::to_owned);
    StreamableHttpServerConfig::default()
        .with_allowed_hosts(loopback.into_iter().chain([address.to_string()]).chain(named))
        .with_allowed_origins(origins)
        .with_json_response(true)
        .with_max_request_body_bytes(framing::REQUEST_BYTES)
}
