//! A scripted HTTP server on loopback, and each provider's stream.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::mpsc,
};

use cuebook_core::{
    item::Role,
    render::{Rendered, RenderedMessage},
};
use cuebook_models::*;
use serde_json::{Value, json};

pub const PROVIDERS: [Provider; 4] =
    [Provider::Ollama, Provider::OpenAi, Provider::Anthropic, Provider::Gemini];
pub const KEY: &str = "sk-test-0123456789";

pub struct Request {
    pub path: String,
    pub headers: HashMap<String, String>,
    pub body: Value,
}

pub struct Server {
    pub host: String,
    pub requests: mpsc::Receiver<Request>,
}

impl Server {
    /// Gives each response in turn, and closes the connection after it.
    pub fn new(responses: impl IntoIterator<Item = String>) -> Self {
        Self::start(responses.into_iter().collect(), false)
    }

    /// Sends `start`, then nothing until the client hangs up.
    pub fn stalling(start: String) -> Self {
        Self::start(vec![start], true)
    }

    fn start(responses: Vec<String>, stall: bool) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = listener.local_addr().unwrap().to_string();
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || {
            for (response, stream) in responses.into_iter().zip(listener.incoming()) {
                let mut stream = BufReader::new(stream.unwrap());
                _ = sender.send(read_request(&mut stream));
                _ = stream.get_mut().write_all(response.as_bytes());
                if stall {
                    _ = stream.read(&mut [0]);
                }
            }
        });
        Self { host, requests }
    }

    pub fn settings(&self, provider: Provider) -> Settings {
        settings(provider, &format!("http://{}", self.host))
    }

    pub fn client(&self, provider: Provider) -> Client {
        Client::new(&self.settings(provider), Some(Secret::new(KEY)), Timeouts::default()).unwrap()
    }

    pub fn request(&self) -> Request {
        self.requests.try_recv().unwrap()
    }

    pub fn got_nothing(&self) -> bool {
        self.requests.try_recv().is_err()
    }
}

fn read_request(stream: &mut impl BufRead) -> Request {
    let mut lines = stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let path = lines.next().unwrap().split(' ').nth(1).unwrap().to_owned();
    let headers: HashMap<_, _> = lines
        .map(|line| line.split_once(": ").map(|(a, b)| (a.to_lowercase(), b.to_owned())).unwrap())
        .collect();
    let mut body = vec![0; headers.get("content-length").map_or(0, |n| n.parse().unwrap())];
    stream.read_exact(&mut body).unwrap();
    Request { path, headers, body: serde_json::from_slice(&body).unwrap_or_default() }
}

pub fn settings(provider: Provider, address: &str) -> Settings {
    Settings { provider, address: address.into(), name: "tiny".into() }
}

/// `status` may be followed by header lines.
pub fn http(status: &str, body: impl std::fmt::Display) -> String {
    format!("HTTP/1.1 {status}\r\nconnection: close\r\n\r\n{body}")
}

pub fn event(data: Value) -> String {
    let name = data["type"].as_str().map(|name| format!("event: {name}\n")).unwrap_or_default();
    format!("{name}data: {data}\n\n")
}

/// A reply that has not ended.
pub fn begun(provider: Provider, pieces: &[&str]) -> String {
    let mut body = String::new();
    if provider == Provider::Anthropic {
        body += &event(json!({"type": "message_start", "message": {"usage": {"input_tokens": 7}}}));
        body += &event(json!({"type": "content_block_start", "content_block": {"type": "text"}}));
    }
    for text in pieces {
        body += &match provider {
            Provider::Ollama => {
                format!("{}\n", json!({"message": {"content": text}, "done": false}))
            }
            Provider::OpenAi => event(json!({"choices": [{"delta": {"content": text}}]})),
            Provider::Anthropic => {
                event(json!({"type": "content_block_delta", "delta": {"text": text}}))
            }
            Provider::Gemini => {
                event(json!({"candidates": [{"content": {"parts": [{"text": text}]}}]}))
            }
        };
    }
    http("200 OK", body)
}

/// A whole reply, of 7 tokens in and 2 out.
pub fn whole(provider: Provider, pieces: &[&str]) -> String {
    let end = match provider {
        Provider::Ollama => {
            json!({"done": true, "done_reason": "stop", "prompt_eval_count": 7, "eval_count": 2})
                .to_string()
        }
        Provider::OpenAi => {
            event(json!({"choices": [{"delta": {}, "finish_reason": "stop"}]}))
                + &event(
                    json!({"choices": [], "usage": {"prompt_tokens": 7, "completion_tokens": 2}}),
                )
                + "data: [DONE]\n\n"
        }
        Provider::Anthropic => {
            event(json!({
                "type": "message_delta",
                "delta": {"stop_reason": "end_turn"},
                "usage": {"output_tokens": 2},
            })) + &event(json!({"type": "message_stop"}))
        }
        Provider::Gemini => event(json!({
            "candidates": [{"finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": 7, "candidatesTokenCount": 2},
        })),
    };
    begun(provider, pieces) + &end
}

pub fn message(role: Role, content: Rendered) -> RenderedMessage {
    RenderedMessage { role, content, source: 0 }
}

pub fn text(role: Role, text: &str) -> RenderedMessage {
    message(role, Rendered::text(text.into()))
}

pub async fn greet(client: &Client) -> Reply {
    client.run(&[text(Role::User, "Hi")], &[], &Cancel::new(), |_| {}).await.unwrap()
}
