//! One request: the token first, then rmcp, with batches and malformed JSON seen to around it.

use std::sync::Arc;

use axum::{
    body::{Body, Bytes, to_bytes},
    extract::{Request, State},
    http::{Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use cuebook_core::limits;
use rmcp::{
    model::ServerJsonRpcMessage,
    transport::streamable_http_server::{
        StreamableHttpService, session::local::LocalSessionManager,
    },
};
use serde_json::json;

use super::{
    guard::Guard,
    reads::{Reads, is_read, too_much_unsent},
};
use crate::{framing, session::Session};

pub struct Route {
    pub guard: Option<Guard>,
    pub reads: Reads,
    pub service: StreamableHttpService<Session, LocalSessionManager>,
}

pub async fn answer(State(route): State<Arc<Route>>, request: Request) -> Response {
    if route.guard.as_ref().is_some_and(|guard| !guard.admits(request.headers())) {
        let help =
            "Send the header `Authorization: Bearer TOKEN`. `cuebook token` prints the token.\n";
        return (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], help)
            .into_response();
    }
    let (parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, framing::REQUEST_BYTES).await else {
        return refuse(StatusCode::PAYLOAD_TOO_LARGE, &framing::too_long());
    };
    match framing::batch(&body).filter(|_| allows_batches(&parts)) {
        Some(batch) => {
            route
                .pass_batch(
                    &parts,
                    batch.into_iter().map(|message| body.slice_ref(message)).collect(),
                )
                .await
        }
        None => (route.pass(parts, body).await)
            .unwrap_or_else(|refusal| refuse(StatusCode::BAD_REQUEST, &refusal)),
    }
}

impl Route {
    /// Fails with the reply to a message that is malformed.
    async fn pass(&self, parts: Parts, body: Bytes) -> Result<Response, Box<ServerJsonRpcMessage>> {
        let ends_session = parts.method == Method::DELETE;
        let is_read = parts.method == Method::POST && is_read(&body);
        let request = Request::from_parts(parts, Body::from(body.clone()));
        // Unboxed, rmcp's large future would be in this one three times, and copied with it.
        let reply = Box::pin(async { self.service.handle(request).await.map(Body::new) });
        let mut response = if is_read { self.reads.answer(reply).await } else { reply.await };
        // The Python client takes rmcp's 202 for a failure.
        if ends_session && response.status() == StatusCode::ACCEPTED {
            *response.status_mut() = StatusCode::NO_CONTENT;
        }
        let unparsed = matches!(
            response.status(),
            StatusCode::BAD_REQUEST | StatusCode::UNSUPPORTED_MEDIA_TYPE
        );
        if unparsed && !body.is_empty() {
            framing::parse(&body)?;
        }
        Ok(response)
    }

    /// Each reply in a session is a short event stream, and those can simply be joined.
    async fn pass_batch(&self, parts: &Parts, messages: Vec<Bytes>) -> Response {
        let mut events = Vec::new();
        for message in messages {
            if events.len() > limits::UNSENT_REPLY_BYTES {
                return too_much_unsent();
            }
            events.extend(match self.pass(parts.clone(), message).await {
                Ok(response) if !response.status().is_success() => return response,
                Ok(response) => {
                    to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default()
                }
                Err(refusal) => format!("data: {}\n\n", json!(refusal)).into(),
            });
        }
        if events.is_empty() {
            return StatusCode::ACCEPTED.into_response();
        }
        ([(header::CONTENT_TYPE, "text/event-stream")], events).into_response()
    }
}

fn allows_batches(parts: &Parts) -> bool {
    parts.headers.contains_key("mcp-session-id")
        && parts.headers.get("mcp-protocol-version").is_none_or(|version| version == "2025-03-26")
}

fn refuse(status: StatusCode, refusal: &ServerJsonRpcMessage) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], json!(refusal).to_string())
        .into_response()
}
