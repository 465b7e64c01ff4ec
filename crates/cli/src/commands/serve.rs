use std::sync::Arc;

use cuebook_core::Result;
use cuebook_server::{HttpOptions, Server, Settings};
use cuebook_workspace::{Catalog, Home, Update};
use tokio::runtime::Builder;

use crate::args::Serve;

pub fn serve(catalog: Arc<Catalog>, home: &Home, options: Serve) -> Result<()> {
    let Serve { http, tools, target: agent, no_auth, hosts } = options;
    let server = Server::new(catalog, home, Settings { tools, target: agent }, |update| {
        if let Update::Failed(error) | Update::Warning(error) = update {
            eprintln!("cuebook: {error}");
        }
    });
    let Some(address) = http else {
        // With one client, handing work between threads costs more than it gains.
        return Builder::new_current_thread().enable_time().build()?.block_on(server.serve_stdio());
    };
    Builder::new_multi_thread().enable_all().build()?.block_on(async {
        let interrupted = interruption()?;
        let endpoint = server.serve_http(HttpOptions { address, no_auth, hosts }).await?;
        let access =
            if no_auth { "without a token" } else { "with the token that `cuebook token` prints" };
        eprintln!("Serving at {} {access}", endpoint.url());
        interrupted.await;
        endpoint.stop().await;
        Ok(())
    })
}

/// Listens from the call on, so that a signal right after the address is printed stops cleanly.
#[cfg(unix)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(windows)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
