//! One streamed reply.

use std::{sync::Arc, time::Instant};

use cuebook_core::{
    Error, ErrorKind, Phrase, Result, error, limits, phrase, render::RenderedMessage,
};
use futures_util::StreamExt;
use genai::chat::{ChatRequest, ChatStreamEvent, StopReason};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{Cancel, Client, Turn, conversation::Conversation};

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ModelReply")]
pub struct Reply {
    /// All that arrived, however the reply ended.
    pub text: String,
    pub ending: Ending,
    /// To the first token of text or of reasoning.
    pub first_token_ms: Option<u32>,
    pub total_ms: u32,
    /// As the provider counted them, if it did.
    pub input_tokens: Option<u32>,
    pub output_tokens: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "ModelEnding")]
pub enum Ending {
    #[default]
    Finished,
    /// The model ran into its own limit on length.
    Length,
    Cancelled,
    Failed {
        reason: Phrase,
    },
}

impl Reply {
    /// For callers that have no use for half a reply.
    pub(crate) fn whole(self) -> Result<Self> {
        match self.ending {
            Ending::Finished | Ending::Length => Ok(self),
            Ending::Cancelled => Err(error!(Cancelled, "Stopped")),
            Ending::Failed { reason } => Err(Error { kind: ErrorKind::Failed, phrase: reason }),
        }
    }

    /// The text after any reasoning, which local servers leave in it.
    pub(crate) fn conclusion(&self) -> &str {
        match self.text.rsplit_once("</think>") {
            Some((_, after)) => after.trim(),
            None if self.text.trim_start().starts_with("<think>") => "",
            None => self.text.trim(),
        }
    }
}

impl Client {
    /// Sends `messages`, then the `later` turns, and passes on each piece of the reply.
    ///
    /// An error means that nothing was sent. What goes wrong after that is in [`Reply::ending`].
    pub async fn run(
        &self,
        messages: &[RenderedMessage],
        later: &[Turn],
        cancel: &Cancel,
        mut on_text: impl FnMut(&str),
    ) -> Result<Reply> {
        let request = Conversation::new(self.settings.provider, messages, later)?.into_request();
        let start = Instant::now();
        let mut reply = Reply::default();
        reply.ending = tokio::select! {
            biased;
            () = cancel.cancelled() => Ending::Cancelled,
            ended = self.stream(request, start, &mut reply, &mut on_text) => {
                ended.unwrap_or_else(|reason| Ending::Failed { reason })
            }
        };
        reply.total_ms = start.elapsed().as_millis() as u32;
        Ok(reply)
    }

    async fn stream(
        &self,
        request: ChatRequest,
        start: Instant,
        reply: &mut Reply,
        on_text: &mut impl FnMut(&str),
    ) -> Result<Ending, Phrase> {
        let frames = Arc::new(Mutex::new(Frames::default()));
        let sink = frames.clone();
        let (target, options) = self.target();
        let options = options.with_raw_frame_fn(move |_, frame| sink.lock().see(frame.json()));
        let response = self.library.exec_chat_stream(target, request, Some(&options)).await;
        let mut stream = response.map_err(|error| self.explain(&error, false))?.stream;
        let mut end = None;
        while let Some(event) = stream.next().await {
            let text = match event {
                Ok(ChatStreamEvent::Chunk(chunk)) => chunk.content,
                Ok(ChatStreamEvent::ReasoningChunk(_)) => String::new(),
                Ok(ChatStreamEvent::End(ended)) => {
                    end = Some(ended);
                    break;
                }
                Ok(_) => continue,
                Err(_) if frames.lock().stop.is_some() => break,
                Err(error) => return Err(self.explain(&error, frames.lock().any)),
            };
            reply.first_token_ms.get_or_insert_with(|| start.elapsed().as_millis() as u32);
            limits::check_text(reply.text.len() + text.len()).map_err(|error| error.phrase)?;
            if !text.is_empty() {
                reply.text.push_str(&text);
                on_text(&text);
            }
        }

        let frames = std::mem::take(&mut *frames.lock());
        let end = end.unwrap_or_default();
        (reply.input_tokens, reply.output_tokens) = match end.captured_usage {
            Some(usage) => {
                let count = |tokens: Option<i32>| tokens?.try_into().ok();
                (count(usage.prompt_tokens), count(usage.completion_tokens))
            }
            None => frames.tokens,
        };
        if let Some(error) = frames.error {
            return Err(self.reported(&error));
        }
        // The library also reports an end when the connection merely closes, but with no reason.
        match end.captured_stop_reason.or(frames.stop) {
            None => Err(self.broken_off(frames.any)),
            Some(StopReason::MaxTokens(_)) => Ok(Ending::Length),
            Some(StopReason::ContentFilter(_)) => {
                Err(phrase!("The provider's filter stopped the reply"))
            }
            Some(StopReason::Other(reason)) if matches!(&*reason, "error" | "abort" | "OTHER") => {
                Err(self.broken_off(true))
            }
            Some(_) => Ok(Ending::Finished),
        }
    }
}

/// What the library misses in a stream: Ollama's errors, a prompt that Gemini blocks, and the end
/// of a reply from an OpenAI-compatible server that sends no `[DONE]`.
#[derive(Default)]
struct Frames {
    any: bool,
    error: Option<Value>,
    stop: Option<StopReason>,
    tokens: (Option<u32>, Option<u32>),
}

impl Frames {
    fn see(&mut self, frame: Option<Value>) {
        let Some(frame) = frame else { return };
        self.any = true;
        if let Some(reason) = frame["choices"][0]["finish_reason"].as_str() {
            self.stop = Some(reason.to_owned().into());
        }
        if let Some(reason) = frame["promptFeedback"]["blockReason"].as_str() {
            self.stop = Some(StopReason::ContentFilter(reason.into()));
        }
        if frame["usage"]["prompt_tokens"].is_u64() {
            let count = |name: &str| frame["usage"][name].as_u64()?.try_into().ok();
            self.tokens = (count("prompt_tokens"), count("completion_tokens"));
        }
        if !frame["error"].is_null() {
            self.error = Some(frame);
        }
    }
}
