//! Bounds the memory that reads take. A reply's size is known only once it is made, so few are made
//! at once, and a large one is dropped if too much is already waiting for slow clients.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{
    body::{Body, Bytes, to_bytes},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use cuebook_core::limits::{MB, READS_AT_ONCE, UNSENT_REPLY_BYTES};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

/// A read that is never answered, such as a cancelled one, must not keep its turn.
const LONGEST_TURN: Duration = Duration::from_secs(30);

pub struct Reads {
    turns: Semaphore,
    unsent_megabytes: Arc<Semaphore>,
}

/// Gives its room back when the connection has written it, or closed.
struct Unsent {
    bytes: Bytes,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Without parsing: another request that merely has these words only waits its turn too.
pub fn is_read(request: &[u8]) -> bool {
    str::from_utf8(request).is_ok_and(|request| request.contains("\"resources/read\""))
}

impl Reads {
    pub fn new() -> Self {
        Self {
            turns: Semaphore::new(READS_AT_ONCE),
            unsent_megabytes: Arc::new(Semaphore::new(UNSENT_REPLY_BYTES / MB)),
        }
    }

    pub async fn answer(&self, reply: impl Future<Output = Response>) -> Response {
        let mut whole = pin!(async {
            let (parts, body) = reply.await.into_parts();
            (parts, to_bytes(body, usize::MAX).await.unwrap_or_default())
        });
        let turn = self.turns.acquire().await;
        let in_time = timeout(LONGEST_TURN, &mut whole).await;
        drop(turn);
        let (parts, bytes) = match in_time {
            Ok(reply) => reply,
            Err(_) => whole.await,
        };
        // Under a megabyte takes no room, so a small reply is never refused.
        let megabytes = (bytes.len() / MB) as u32;
        let Ok(_room) = self.unsent_megabytes.clone().try_acquire_many_owned(megabytes) else {
            return too_much_unsent();
        };
        Response::from_parts(parts, Body::from(Bytes::from_owner(Unsent { bytes, _room })))
    }
}

pub fn too_much_unsent() -> Response {
    let limit = UNSENT_REPLY_BYTES / MB;
    let help =
        format!("Replies waiting to be received are at the limit of {limit} MB. Try again.\n");
    (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "1")], help).into_response()
}
