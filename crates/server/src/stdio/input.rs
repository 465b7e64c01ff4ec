//! Reading standard input, and answering each request where it is read.

use std::{
    io::{self, BufRead, BufReader, Read},
    panic::{AssertUnwindSafe, catch_unwind},
    pin::pin,
    sync::{Arc, Weak, mpsc::Receiver},
    task::{Context, Poll, Waker},
};

use rmcp::{
    Peer, RoleServer, Service,
    model::{
        ClientJsonRpcMessage, ClientRequest, ErrorData, GetMeta, JsonRpcMessage, JsonRpcRequest,
        ServerJsonRpcMessage,
    },
    service::RequestContext,
};
use tokio::sync::mpsc::Sender;

use super::output::Output;
use crate::{framing, session::Session};

const READ_BYTES: usize = 64 * 1024;

/// rmcp settles the protocol's era from the first messages, so it gets them one at a time.
pub enum Opening {
    WantsMessage,
    Done(Peer<RoleServer>),
}

pub struct Input {
    /// Weak, so that the server is dropped and its log written even while a read blocks.
    session: Weak<Session>,
    output: Arc<Output>,
    pass_on: Sender<ClientJsonRpcMessage>,
    opening: Option<Receiver<Opening>>,
    peer: Option<Peer<RoleServer>>,
}

impl Input {
    pub fn new(
        session: Weak<Session>,
        output: Arc<Output>,
        pass_on: Sender<ClientJsonRpcMessage>,
        opening: Receiver<Opening>,
    ) -> Self {
        Self { session, output, pass_on, opening: Some(opening), peer: None }
    }

    pub fn answer_all(mut self) -> io::Result<()> {
        let mut input = BufReader::with_capacity(READ_BYTES, io::stdin().lock());
        let mut line = Vec::new();
        while input.by_ref().take(framing::REQUEST_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
            if line.len() < framing::REQUEST_BYTES || line.ends_with(b"\n") {
                self.answer_line(&line);
            } else {
                input.skip_until(b'\n')?;
                self.output.push(&framing::too_long());
            }
            if !input.buffer().contains(&b'\n') {
                self.output.flush();
            }
            line.clear();
            line.shrink_to(READ_BYTES);
        }
        Ok(())
    }

    fn answer_line(&mut self, line: &[u8]) {
        // Windows PowerShell starts what it pipes with a byte order mark.
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        if let Some(batch) = framing::batch(line) {
            let output = self.output.clone();
            output.push_batch(batch.into_iter().filter_map(|message| self.answer(message)));
        } else if !line.is_empty()
            && let Some(reply) = self.answer(line)
        {
            self.output.push(&reply);
        }
    }

    /// `None` if the message needs no reply, or gets it from rmcp's loop.
    fn answer(&mut self, message: &[u8]) -> Option<ServerJsonRpcMessage> {
        let message = match framing::parse(message) {
            Err(refusal) => return Some(*refusal),
            // This server asks nothing, and before the first request rmcp quits on a reply.
            Ok(JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_)) => return None,
            Ok(message) => message,
        };
        if let Some(opening) = &self.opening
            && let Opening::Done(peer) = opening.recv().ok()?
        {
            (self.opening, self.peer) = (None, Some(peer));
        }
        match (message, &self.peer) {
            (JsonRpcMessage::Request(sent), Some(peer)) if !outlasts_reply(&sent.request) => {
                Some(answer_now(&*self.session.upgrade()?, sent, peer))
            }
            (message, _) => self.pass_on.blocking_send(message).ok().and(None),
        }
    }
}

fn outlasts_reply(request: &ClientRequest) -> bool {
    matches!(
        request,
        ClientRequest::InitializeRequest(_) | ClientRequest::SubscriptionsListenRequest(_)
    )
}

/// Through rmcp's own dispatch, which checks the request and shapes the reply for its era.
fn answer_now(
    session: &Session,
    JsonRpcRequest { id, mut request, .. }: JsonRpcRequest<ClientRequest>,
    peer: &Peer<RoleServer>,
) -> ServerJsonRpcMessage {
    let mut context = RequestContext::new(id.clone(), peer.clone());
    context.meta = std::mem::take(request.get_meta_mut());
    let mut answer = pin!(session.handle_request(request, context));
    // These handlers never wait, so one poll finishes them.
    let poll = || answer.as_mut().poll(&mut Context::from_waker(Waker::noop()));
    match catch_unwind(AssertUnwindSafe(poll)) {
        Ok(Poll::Ready(Ok(result))) => JsonRpcMessage::response(result, id),
        Ok(Poll::Ready(Err(error))) => JsonRpcMessage::error(error, Some(id)),
        _ => JsonRpcMessage::error(ErrorData::internal_error("The request failed", None), Some(id)),
    }
}
