//! Messages on their way to standard output, written together when several are ready.

use std::{
    collections::HashSet,
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use cuebook_core::limits::{MB, STDIO_REPLY_BYTES};
use parking_lot::Mutex;
use rmcp::model::{ErrorData, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use tokio::sync::Notify;

/// Past this much, a message is written at once, so that large replies do not pile up.
const WRITE_AT: usize = 64 * 1024;
/// A client's limit covers what it reads along with a line, and a full batch still gains errors.
const LINE_BYTES: usize = STDIO_REPLY_BYTES - 64 * 1024;

#[derive(Default)]
pub struct Outbox {
    lines: Mutex<Vec<u8>>,
    batches: Mutex<Vec<Batch>>,
    filled: Notify,
    failed: AtomicBool,
}

struct Batch {
    unanswered: HashSet<RequestId>,
    replies: Vec<Vec<u8>>,
}

impl Outbox {
    pub fn push(&self, message: &ServerJsonRpcMessage) {
        let id = reply_id(message);
        let mut batches = self.batches.lock();
        match id.and_then(|id| batches.iter_mut().position(|batch| batch.unanswered.remove(id))) {
            Some(index) => {
                let replies = &mut batches[index].replies;
                replies.push(encode(message, id, replies.iter().map(Vec::len).sum()));
                self.push_finished(&mut batches);
            }
            None => self.push_line(encode(message, id, 0)),
        }
    }

    /// Holds the replies to these requests back, to send them as one array.
    pub fn expect_batch(&self, unanswered: HashSet<RequestId>, refusals: &[ServerJsonRpcMessage]) {
        let mut batches = self.batches.lock();
        batches.push(Batch {
            unanswered,
            replies: refusals.iter().map(|refusal| encode(refusal, None, 0)).collect(),
        });
        self.push_finished(&mut batches);
    }

    /// A cancelled request gets no reply, so its batch must not wait for one.
    pub fn cancel(&self, id: &RequestId) {
        let mut batches = self.batches.lock();
        for batch in &mut *batches {
            batch.unanswered.remove(id);
        }
        self.push_finished(&mut batches);
    }

    /// Returns only when output fails. Writing blocks, but this process has no other client.
    pub async fn keep_flushing(&self) {
        while self.flush().is_ok() && !self.failed.load(Ordering::Relaxed) {
            self.filled.notified().await;
            tokio::task::yield_now().await;
        }
    }

    pub fn flush(&self) -> io::Result<()> {
        let lines = std::mem::take(&mut *self.lines.lock());
        let mut output = io::stdout().lock();
        output.write_all(&lines)?;
        output.flush()
    }

    fn push_finished(&self, batches: &mut Vec<Batch>) {
        for batch in batches.extract_if(.., |batch| batch.unanswered.is_empty()) {
            if !batch.replies.is_empty() {
                self.push_line([b"[", &batch.replies.join(&b',')[..], b"]"].concat());
            }
        }
    }

    fn push_line(&self, mut line: Vec<u8>) {
        line.push(b'\n');
        let mut lines = self.lines.lock();
        if lines.is_empty() {
            *lines = line
        } else {
            lines.extend(line)
        }
        if lines.len() > WRITE_AT {
            drop(lines);
            self.failed.fetch_or(self.flush().is_err(), Ordering::Relaxed);
        }
        self.filled.notify_one();
    }
}

/// The request that the message answers, if it is a reply.
pub fn reply_id(message: &ServerJsonRpcMessage) -> Option<&RequestId> {
    match message {
        JsonRpcMessage::Response(response) => Some(&response.id),
        JsonRpcMessage::Error(error) => error.id.as_ref(),
        _ => None,
    }
}

/// The message, or an error if it is too long for a line of which `taken` bytes are used.
fn encode(message: &ServerJsonRpcMessage, id: Option<&RequestId>, taken: usize) -> Vec<u8> {
    let to_vec = |message: &ServerJsonRpcMessage| {
        serde_json::to_vec(message).expect("protocol messages are plain JSON")
    };
    let encoded = to_vec(message);
    if taken + encoded.len() < LINE_BYTES {
        return encoded;
    }
    let (size, limit) = ((taken + encoded.len()) as f64 / MB as f64, STDIO_REPLY_BYTES / MB);
    let fault = format!(
        "The reply is {size:.1} MB, over the limit of {limit} MB on stdio. Connect over HTTP to get it"
    );
    let refusal = ServerJsonRpcMessage::error(ErrorData::internal_error(fault, None), id.cloned());
    to_vec(&refusal)
}
