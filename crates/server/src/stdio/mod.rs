//! The stdio transport. One thread reads requests and answers them in turn: handing each to rmcp's
//! loop, or to Tokio's own stdio, would cost more than the answer. That loop gets the rest, which
//! is the opening of the session and whatever outlasts a reply.

mod input;
mod output;

use std::{io, sync::Arc, thread};

use cuebook_core::Result;
use cuebook_workspace::activity::Transport as Via;
use rmcp::{
    RoleServer, ServiceExt,
    model::{ClientJsonRpcMessage, ServerJsonRpcMessage},
    service::ServerInitializeError,
    transport::Transport,
};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use self::{
    input::{Input, Opening},
    output::Output,
};
use crate::{Server, session::Session};

/// Messages read ahead of rmcp's loop.
const BACKLOG: usize = 64;

/// What rmcp's loop sees of the two streams.
struct Streams {
    passed_on: mpsc::Receiver<ClientJsonRpcMessage>,
    opening: std::sync::mpsc::Sender<Opening>,
    output: Arc<Output>,
    input_ended: CancellationToken,
}

impl Server {
    /// Serves one client until it closes standard input.
    pub async fn serve_stdio(self: Arc<Self>) -> Result<()> {
        let (output, input_ended) = (Arc::new(Output::default()), CancellationToken::new());
        let session = Arc::new(Session::new(self, Via::Stdio, &input_ended));
        let ((pass_on, passed_on), (opening, steps)) =
            (mpsc::channel(BACKLOG), std::sync::mpsc::channel());
        let input = Input::new(Arc::downgrade(&session), output.clone(), pass_on, steps);
        thread::spawn(move || input.answer_all());

        let streams =
            Streams { passed_on, opening: opening.clone(), output: output.clone(), input_ended };
        let serve = async {
            let service = match session.serve(streams).await {
                Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
                service => service?,
            };
            opening.send(Opening::Done(service.peer().clone())).ok();
            Ok(service.waiting().await.map(drop)?)
        };
        output.failed.run_until_cancelled(serve).await.unwrap_or(Ok(()))
    }
}

impl Transport<RoleServer> for Streams {
    type Error = io::Error;

    /// Writing blocks, but this process has no other client.
    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.output.push(&message);
        self.output.flush();
        std::future::ready(Ok(()))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        // Nobody listens once the session is open.
        self.opening.send(Opening::WantsMessage).ok();
        let message = self.passed_on.recv().await;
        if message.is_none() {
            self.input_ended.cancel();
        }
        message
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
