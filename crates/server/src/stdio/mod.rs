//! The stdio transport. Tokio's own stdio hands every read and write to a thread pool, which
//! costs more than answering does; and Node clients give us sockets, so pipe tricks do not help.

mod outbox;

use std::{
    collections::HashSet,
    io::{self, BufRead, Read},
    sync::Arc,
    thread,
};

use cuebook_core::{Result, limits};
use cuebook_workspace::activity::Transport as Via;
use rmcp::{
    RoleServer, ServiceExt,
    model::{
        ClientJsonRpcMessage, ClientNotification, ClientRequest, JsonRpcMessage, RequestId,
        ServerJsonRpcMessage,
    },
    service::ServerInitializeError,
    transport::Transport,
};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use self::outbox::{Outbox, reply_id};
use crate::{Server, framing, session::Session};

/// Lines read ahead of the server.
const BACKLOG: usize = 64;

struct Stdio {
    lines: mpsc::Receiver<Option<Vec<u8>>>,
    /// The rest of a batch.
    queued: std::vec::IntoIter<ClientJsonRpcMessage>,
    /// Reads yet to be answered. rmcp would make all their replies before it sent the first.
    reads: HashSet<RequestId>,
    outbox: Arc<Outbox>,
    closed: CancellationToken,
}

impl Server {
    /// Serves one client until it closes standard input.
    pub async fn serve_stdio(self: Arc<Self>) -> Result<()> {
        let (sender, lines) = mpsc::channel(BACKLOG);
        thread::spawn(move || read_lines(&sender));
        let (outbox, closed) = (Arc::new(Outbox::default()), CancellationToken::new());
        let session = Session::new(self, Via::Stdio, &closed);
        let stdio = Stdio {
            lines,
            queued: Vec::new().into_iter(),
            reads: HashSet::new(),
            outbox: outbox.clone(),
            closed,
        };
        let serve = async {
            match session.serve(stdio).await {
                Ok(service) => Ok(service.waiting().await.map(drop)?),
                Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
                Err(error) => Err(error.into()),
            }
        };
        let outcome = tokio::select! {
            outcome = serve => outcome,
            // Output has failed, so the client has gone.
            () = outbox.keep_flushing() => Ok(()),
        };
        outbox.flush().ok();
        outcome
    }
}

/// Sends `None` for a line that is over the limit.
fn read_lines(sender: &mpsc::Sender<Option<Vec<u8>>>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let length =
            input.by_ref().take(framing::REQUEST_BYTES as u64).read_until(b'\n', &mut line)?;
        let fits = length < framing::REQUEST_BYTES || line.ends_with(b"\n");
        if !fits {
            input.skip_until(b'\n')?;
        }
        if length == 0 || sender.blocking_send(fits.then_some(line)).is_err() {
            return Ok(());
        }
    }
}

impl Stdio {
    async fn next_message(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(message) = self.queued.next() {
                return Some(message);
            }
            match self.lines.recv().await {
                Some(Some(line)) => {
                    if let Some(message) = self.accept(&line) {
                        return Some(message);
                    }
                }
                Some(None) => self.outbox.push(&framing::too_long()),
                None => {
                    self.closed.cancel();
                    return None;
                }
            }
        }
    }

    fn accept(&mut self, line: &[u8]) -> Option<ClientJsonRpcMessage> {
        // Windows PowerShell starts what it pipes with a byte order mark.
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        let Some(batch) = framing::batch(line) else {
            let parsed = (!line.is_empty()).then(|| framing::parse(line))?;
            return parsed.map_err(|refusal| self.outbox.push(&refusal)).ok();
        };
        let (mut messages, mut refusals) = (Vec::new(), Vec::new());
        for parsed in batch.into_iter().map(framing::parse) {
            parsed.map_or_else(|refusal| refusals.push(*refusal), |message| messages.push(message));
        }
        let ids = messages.iter().filter_map(|message| match message {
            JsonRpcMessage::Request(request) => Some(request.id.clone()),
            _ => None,
        });
        self.outbox.expect_batch(ids.collect(), &refusals);
        self.queued = messages.into_iter();
        None
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        if let Some(id) = reply_id(&message) {
            self.reads.remove(id);
        }
        self.outbox.push(&message);
        std::future::ready(Ok(()))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        if self.reads.len() >= limits::READS_AT_ONCE {
            // rmcp has to drop this future to send a reply, and then asks again.
            std::future::pending::<()>().await;
        }
        loop {
            let message = self.next_message().await?;
            match &message {
                JsonRpcMessage::Request(sent) => {
                    if matches!(sent.request, ClientRequest::ReadResourceRequest(_)) {
                        self.reads.insert(sent.id.clone());
                    }
                }
                JsonRpcMessage::Notification(sent) => {
                    if let ClientNotification::CancelledNotification(cancel) = &sent.notification
                        && let Some(id) = &cancel.params.request_id
                    {
                        self.reads.remove(id);
                        self.outbox.cancel(id);
                    }
                }
                // This server asks nothing, and before the first request rmcp quits on a reply.
                _ => continue,
            }
            return Some(message);
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.outbox.flush()
    }
}
