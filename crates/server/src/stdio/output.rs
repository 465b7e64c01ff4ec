//! Messages on their way to standard output, written together when several are ready.

use std::io::{self, Write};

use cuebook_core::limits::{MB, STDIO_REPLY_BYTES};
use parking_lot::Mutex;
use rmcp::model::{ErrorData, JsonRpcMessage, ServerJsonRpcMessage};
use tokio_util::sync::CancellationToken;

/// Past this much, lines are written at once, and the client reads them while the next are made.
const WRITE_AT: usize = 8 * 1024;
/// A client's limit covers what it reads along with a line, and a full batch still gains errors.
const LINE_BYTES: usize = STDIO_REPLY_BYTES - 64 * 1024;

#[derive(Default)]
pub struct Output {
    lines: Mutex<Vec<u8>>,
    /// Cancelled when a write fails, which means that the client has gone.
    pub failed: CancellationToken,
}

impl Output {
    pub fn push(&self, message: &ServerJsonRpcMessage) {
        self.push_line(|lines| encode(message, lines.len(), lines));
    }

    /// As one array, or as nothing if there are no replies.
    pub fn push_batch(&self, replies: impl Iterator<Item = ServerJsonRpcMessage>) {
        let mut array = Vec::new();
        for reply in replies {
            array.push(if array.is_empty() { b'[' } else { b',' });
            encode(&reply, 0, &mut array);
        }
        if !array.is_empty() {
            array.push(b']');
            self.push_line(|lines| lines.extend(array));
        }
    }

    pub fn flush(&self) {
        self.write(&mut self.lines.lock());
    }

    fn push_line(&self, add: impl FnOnce(&mut Vec<u8>)) {
        let mut lines = self.lines.lock();
        add(&mut lines);
        lines.push(b'\n');
        if lines.len() > WRITE_AT {
            self.write(&mut lines);
        }
    }

    fn write(&self, lines: &mut Vec<u8>) {
        let mut stdout = io::stdout().lock();
        if stdout.write_all(lines).and_then(|()| stdout.flush()).is_err() {
            self.failed.cancel();
        }
        lines.clear();
    }
}

/// Appends the message, or an error if it makes the line that began at `line_start` too long.
fn encode(message: &ServerJsonRpcMessage, line_start: usize, text: &mut Vec<u8>) {
    let append = |message: &ServerJsonRpcMessage, text: &mut Vec<u8>| {
        sonic_rs::to_writer(text, message).expect("protocol messages are plain JSON");
    };
    let before = text.len();
    append(message, text);
    let length = text.len() - line_start;
    if length < LINE_BYTES {
        return;
    }
    let (size, limit) = (length as f64 / MB as f64, STDIO_REPLY_BYTES / MB);
    let fault = format!(
        "The reply is {size:.1} MB, over the limit of {limit} MB on stdio. Connect over HTTP to get it"
    );
    let id = match message {
        JsonRpcMessage::Response(response) => Some(response.id.clone()),
        JsonRpcMessage::Error(error) => error.id.clone(),
        _ => None,
    };
    text.truncate(before);
    text.shrink_to_fit();
    append(&JsonRpcMessage::error(ErrorData::internal_error(fault, None), id), text);
}
