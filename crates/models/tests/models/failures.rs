use std::{net::TcpListener, time::Duration};

use cuebook_core::item::Role;
use cuebook_models::{Provider::*, *};
use serde_json::json;

use crate::support::*;

const BRIEF: Duration = Duration::from_millis(400);

fn reason(reply: &Reply) -> String {
    let Ending::Failed { reason } = &reply.ending else { panic!("{reply:?}") };
    assert!(!format!("{reply:?}").contains(KEY));
    reason.to_string()
}

async fn fails(provider: Provider, response: String, expected: &str) -> Reply {
    let reply = greet(&Server::new([response]).client(provider)).await;
    assert!(reason(&reply).contains(expected), "{provider:?}: {}", reason(&reply));
    reply
}

#[tokio::test]
async fn each_refusal_has_its_own_words() {
    for (status, said, expected) in [
        ("401 X", "Incorrect API key provided", "refused the key"),
        ("400 X", "API key not valid. Please pass a valid API key.", "refused the key"),
        ("403 X", "Region", "does not allow this request: Region"),
        ("429 X\r\nretry-after: 20", "Slow down", "Try again in 20 seconds"),
        ("429 X", "Quota", "limiting requests"),
        ("404 X", "model 'tiny' not found", "has no model named “tiny”"),
        ("404 X", "Not Found", "Check the address"),
        ("400 X", "prompt is too long", "too long for “tiny”"),
        ("500 X", "this model is missing data required for image input", "cannot take a file"),
        ("529 X", "Overloaded", "overloaded or has failed (status 529)"),
        ("400 X", &format!("Bad header {KEY}"), "(status 400): Bad header …"),
    ] {
        for provider in PROVIDERS {
            let error = if provider == Ollama { json!(said) } else { json!({"message": said}) };
            fails(provider, http(status, json!({"error": error})), expected).await;
        }
    }
}

#[tokio::test]
async fn a_cut_stream_keeps_its_text() {
    for provider in PROVIDERS {
        let closed = begun(provider, &["Half"]);
        let short = closed.replace("connection: close", "content-length: 9999");
        for response in [closed.clone() + "data: {\"ha", closed, short] {
            assert_eq!(fails(provider, response, "was cut off").await.text, "Half");
        }
    }
}

#[tokio::test]
async fn an_error_inside_a_stream_is_passed_on() {
    for provider in PROVIDERS {
        let said = format!("Busy {KEY}");
        let error = match provider {
            Ollama => json!({"error": said}).to_string(),
            _ => event(json!({"type": "error", "error": {"message": said}})),
        };
        let reply = fails(provider, begun(provider, &["Half"]) + &error, "an error: Busy …").await;
        assert_eq!(reply.text, "Half");
    }
    let blocked = event(json!({"promptFeedback": {"blockReason": "SAFETY"}}));
    fails(Gemini, http("200 OK", blocked), "filter").await;
}

#[tokio::test]
async fn a_web_page_is_no_reply() {
    for provider in PROVIDERS {
        fails(provider, http("200 OK", "<html>Hello</html>"), "Check the address").await;
    }
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    for provider in PROVIDERS {
        let elsewhere = Server::new([whole(provider, &["ok"])]);
        let status = format!("307 X\r\nlocation: http://{}/", elsewhere.host);
        fails(provider, http(&status, ""), "redirects").await;
        assert!(elsewhere.got_nothing());
    }
}

#[tokio::test]
async fn a_closed_port_and_a_slow_connection_differ() {
    // Bound, so that nothing else takes the port, but not listening.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    // Never answers the TLS handshake.
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let usual = Timeouts::default();
    for (host, connect, expected) in [
        (closed.local_addr(), usual.connect, "Nothing is listening"),
        (mute.local_addr(), BRIEF, "timed out"),
    ] {
        let settings = settings(OpenAi, &format!("https://{}", host.unwrap()));
        let client = Client::new(&settings, None, Timeouts { connect, ..usual }).unwrap();
        let reason = reason(&greet(&client).await);
        assert!(reason.contains(expected), "{reason}");
    }
}

#[tokio::test]
async fn silence_times_out_before_and_within_a_reply() {
    let begun = PROVIDERS.map(|provider| (provider, begun(provider, &["Half"]), "Half"));
    for (provider, start, kept) in begun.into_iter().chain([(OpenAi, String::new(), "")]) {
        let server = Server::stalling(start);
        let timeouts = Timeouts { silence: Duration::from_secs(1), ..Timeouts::default() };
        let reply = greet(&Client::new(&server.settings(provider), None, timeouts).unwrap()).await;
        assert!(reason(&reply).contains("sent nothing for"));
        assert_eq!(reply.text, kept);
    }
}

#[tokio::test]
async fn cancelling_keeps_the_text() {
    for provider in PROVIDERS {
        let server = Server::stalling(begun(provider, &["Half"]));
        let (client, cancel) = (server.client(provider), Cancel::new());
        // Spawned, as the studio does.
        let run = tokio::spawn(async move {
            client.run(&[text(Role::User, "Hi")], &[], &cancel, |_| cancel.cancel()).await
        });
        let reply = run.await.unwrap().unwrap();
        assert_eq!((&*reply.text, reply.ending), ("Half", Ending::Cancelled));
    }
}
