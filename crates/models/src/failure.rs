//! What went wrong in a run, in plain words.

use cuebook_core::{Phrase, phrase, summary::shorten};
use genai::{Error, webc::StreamTimeout};
use serde_json::Value;

use crate::Client;

impl Client {
    /// `began` is whether any of a reply had arrived.
    pub(crate) fn explain(&self, error: &Error, began: bool) -> Phrase {
        match error {
            Error::HttpError { status, body, headers, .. } => {
                let wait = headers.get("retry-after").and_then(|wait| wait.to_str().ok());
                self.refused(status.as_u16(), body, wait.and_then(|wait| wait.parse().ok()))
            }
            Error::WebStream { error, .. } => self.in_transit(&**error, began),
            Error::ChatResponse { body, .. } => self.reported(body),
            Error::StreamParse { .. } => self.broken_off(began),
            other => phrase!("The run failed").because(self.quote(&other.to_string())),
        }
    }

    /// An error inside a stream that began well.
    pub(crate) fn reported(&self, body: &Value) -> Phrase {
        let host = &self.destination.host;
        phrase!("{host} reported an error", host).because(self.quote(&message(&body.to_string())))
    }

    pub(crate) fn broken_off(&self, began: bool) -> Phrase {
        let host = &self.destination.host;
        if began {
            phrase!("The reply from {host} was cut off", host)
        } else {
            phrase!("{host} sent no model's reply. Check the address and the provider", host)
        }
    }

    fn in_transit(&self, error: &(dyn std::error::Error + 'static), began: bool) -> Phrase {
        let host = &self.destination.host;
        if let Some(error) = error.downcast_ref::<Error>() {
            return self.explain(error, began);
        }
        if error.is::<StreamTimeout>() {
            let seconds = self.timeouts.silence.as_secs_f32();
            return phrase!("{host} sent nothing for {seconds} seconds", host, seconds);
        }
        let Some(http) = error.downcast_ref::<reqwest::Error>().filter(|http| http.is_connect())
        else {
            return self.broken_off(began);
        };
        if http.is_timeout() {
            return phrase!("Connecting to {host} timed out", host);
        }
        let root =
            std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
        match root.downcast_ref::<std::io::Error>().map(std::io::Error::kind) {
            Some(std::io::ErrorKind::ConnectionRefused) => {
                phrase!(
                    "Nothing is listening at {host}. Start the server or check the address",
                    host
                )
            }
            _ => phrase!("Cannot connect to {host}", host).because(self.quote(&root.to_string())),
        }
    }

    fn refused(&self, status: u16, body: &str, wait: Option<u32>) -> Phrase {
        let (host, name) = (&self.destination.host, &self.settings.name);
        let said = message(body);
        let lower = said.to_lowercase();
        let mentions = |words: &[&str]| words.iter().any(|word| lower.contains(word));
        // Gemini refuses a key with 400. What is said of a key is left out, as it may quote a part.
        if status == 401
            || matches!(status, 400 | 403) && mentions(&["api key", "api_key", "api-key"])
        {
            return match self.key {
                Some(_) => phrase!("{host} refused the key", host),
                None => phrase!("{host} needs a key", host),
            };
        }
        let failed =
            || phrase!("{host} is overloaded or has failed (status {status})", host, status);
        let plain = match (status, wait) {
            (300..400, _) => {
                return phrase!(
                    "{host} redirects to another address, where nothing was sent",
                    host
                );
            }
            (403, _) => phrase!("{host} does not allow this request", host),
            (429, Some(seconds)) => {
                phrase!(
                    "{host} is limiting requests. Try again in {seconds} seconds",
                    host,
                    seconds
                )
            }
            (429, None) => phrase!("{host} is limiting requests, or the quota is used up", host),
            // A gateway's words are not about the messages.
            (502..=504, _) => failed(),
            _ if status == 413
                || mentions(&[
                    "too long",
                    "context length",
                    "context size",
                    "context window",
                    "number of tokens",
                ]) =>
            {
                phrase!("The messages are too long for “{name}”", name)
            }
            _ if mentions(&["image", "audio", "multimodal", "vision input", "pdf"])
                && !mentions(&["not found", "not exist"]) =>
            {
                phrase!("“{name}” cannot take a file in these messages", name)
            }
            _ if status == 404 && mentions(&["model"])
                || mentions(&["invalid model", "not a valid model"]) =>
            {
                phrase!("{host} has no model named “{name}”", host, name)
            }
            (404 | 405, _) => return self.broken_off(false),
            (500.., _) => failed(),
            _ => phrase!("{host} refused the request (status {status})", host, status),
        };
        // A gateway's error page says nothing that the status has not.
        if said.is_empty() || said.starts_with('<') {
            plain
        } else {
            plain.because(self.quote(&said))
        }
    }

    /// Every word from outside passes through here, since a server may echo the key.
    fn quote(&self, said: &str) -> Phrase {
        let said = self.key.as_ref().map_or(said.into(), |key| said.replace(key.expose(), "…"));
        Phrase::verbatim(shorten(&said, 300))
    }
}

/// The sentence in an error's body, wherever this server puts it.
fn message(body: &str) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let places = ["/error/message", "/0/error/message", "/error", "/message", "/detail", ""];
    places.iter().find_map(|place| json.pointer(place)?.as_str()).unwrap_or(body).trim().into()
}
