use cuebook_core::{
    item::Role::{Assistant, User},
    listing::ListedResource,
    render::{Contents, Data, Rendered, RenderedMessage},
};
use cuebook_models::{Provider::*, *};
use serde_json::{Value, json};

use crate::support::*;

fn embedded(mime_type: &str, data: Data) -> Rendered {
    Rendered::Resource {
        contents: Contents { uri: "docs://a".into(), mime_type: mime_type.into(), data },
    }
}

fn file(mime_type: &str) -> RenderedMessage {
    let (mime_type, base64) = (mime_type.to_owned(), "QUJD".to_owned());
    let content = match &mime_type[..5] {
        "image" => Rendered::Image { mime_type, base64 },
        "audio" => Rendered::Audio { name: "a".into(), mime_type, base64 },
        _ => embedded(&mime_type, Data::Blob { base64 }),
    };
    message(User, content)
}

async fn sent(provider: Provider, messages: &[RenderedMessage], later: &[Turn]) -> Value {
    let server = Server::new([whole(provider, &["ok"])]);
    server.client(provider).run(messages, later, &Cancel::new(), |_| {}).await.unwrap();
    server.request().body[if provider == Gemini { "contents" } else { "messages" }].take()
}

#[tokio::test]
async fn each_provider_is_called_in_its_own_way_and_streams() {
    let bearer = format!("Bearer {KEY}");
    for (provider, path, header, value) in [
        (Ollama, "/api/chat", "authorization", &*bearer),
        (OpenAi, "/v1/chat/completions", "authorization", &bearer),
        (Anthropic, "/v1/messages", "x-api-key", KEY),
        (Gemini, "/v1beta/models/tiny:streamGenerateContent?alt=sse", "x-goog-api-key", KEY),
    ] {
        let server = Server::new([whole(provider, &["Hel", "lo 世界"])]);
        let (client, mut pieces) = (server.client(provider), Vec::new());
        let on_text = |text: &str| pieces.push(text.to_owned());
        let reply = client.run(&[text(User, "Hi")], &[], &Cancel::new(), on_text).await.unwrap();
        assert_eq!(pieces, ["Hel", "lo 世界"]);
        assert_eq!((&*reply.text, reply.ending), ("Hello 世界", Ending::Finished));
        assert_eq!((reply.input_tokens, reply.output_tokens), (Some(7), Some(2)));
        assert!(reply.first_token_ms.is_some());
        let request = server.request();
        assert_eq!((&*request.path, &*request.headers[header]), (path, value));
        assert!(
            provider == Gemini || request.body["model"] == "tiny" && request.body["stream"] == true
        );
    }
}

#[tokio::test]
async fn each_provider_gets_text_and_images_in_its_own_form() {
    let messages = [text(User, "See"), file("image/png"), text(Assistant, "A"), text(User, "B")];
    let usual = |first| json!([first, {"role": "assistant", "content": "A"}, {"role": "user", "content": "B"}]);
    let see = json!({"type": "text", "text": "See"});
    let first = json!({"role": "user", "content": "See", "images": ["QUJD"]});
    assert_eq!(sent(Ollama, &messages, &[]).await, usual(first));
    let image = json!({"type": "image_url", "image_url": {"url": "data:image/png;base64,QUJD"}});
    assert_eq!(
        sent(OpenAi, &messages, &[]).await,
        usual(json!({"role": "user", "content": [see, image]}))
    );
    let source = json!({"type": "base64", "media_type": "image/png", "data": "QUJD"});
    let first = json!({"role": "user", "content": [see, {"type": "image", "source": source}]});
    assert_eq!(sent(Anthropic, &messages, &[]).await, usual(first));
    let image = json!({"inline_data": {"mime_type": "image/png", "data": "QUJD"}});
    let contents = json!([
        {"role": "user", "parts": [{"text": "See"}, image]},
        {"role": "model", "parts": [{"text": "A"}]},
        {"role": "user", "parts": [{"text": "B"}]},
    ]);
    assert_eq!(sent(Gemini, &messages, &[]).await, contents);
}

#[tokio::test]
async fn a_file_arrives_or_is_refused_before_sending() {
    for (mime_type, takers) in [
        ("image/jpeg", &PROVIDERS[..]),
        ("image/gif", &[OpenAi, Anthropic]),
        ("image/svg+xml", &[]),
        ("audio/x-wav", &[OpenAi, Gemini]),
        ("audio/mpeg", &[OpenAi, Gemini]),
        ("audio/ogg", &[Gemini]),
        ("application/pdf", &[OpenAi, Anthropic, Gemini]),
        ("application/zip", &[]),
    ] {
        for provider in PROVIDERS {
            let messages = [file(mime_type)];
            if takers.contains(&provider) {
                assert!(sent(provider, &messages, &[]).await.to_string().contains("QUJD"));
                continue;
            }
            let server = Server::new([String::new()]);
            let run = server.client(provider).run(&messages, &[], &Cancel::new(), |_| {}).await;
            assert_eq!(
                run.unwrap_err().to_string(),
                format!("This provider cannot take {mime_type} files")
            );
            assert!(server.got_nothing());
        }
    }
    let from_assistant = RenderedMessage { role: Assistant, ..file("image/png") };
    assert!(
        check(Gemini, &[from_assistant]).unwrap_err().to_string().contains("only from the user")
    );
    assert!(check(Gemini, &[text(User, " ")]).unwrap_err().to_string().contains("nothing to send"));
}

#[tokio::test]
async fn turns_alternate_from_the_user_to_the_user() {
    let link = ListedResource { uri: "docs://b".into(), name: "b".into(), ..Default::default() };
    let messages = [
        text(Assistant, "Hello"),
        message(User, embedded("text/plain", Data::Text { text: "A".into(), pieces: vec![] })),
        text(Assistant, "\n"),
        message(User, Rendered::Link { resource: Box::new(link) }),
        text(Assistant, "So"),
    ];
    let later =
        [(Assistant, "Done"), (User, "Why?")].map(|(role, text)| Turn { role, text: text.into() });
    let both = "<resource uri=\"docs://a\">\nA\n</resource>\n\n[b](docs://b)";
    let texts = ["Begin.", "Hello", both, "So", "Continue.", "Done", "Why?"];
    let turns = texts.iter().zip(["user", "assistant"].iter().cycle());
    let expected: Value =
        turns.map(|(text, role)| json!({"role": role, "content": text})).collect();
    for provider in [Ollama, OpenAi, Anthropic] {
        assert_eq!(sent(provider, &messages, &later).await, expected);
    }
    assert_eq!(check(Gemini, &messages).unwrap().len(), 2);
}

#[tokio::test]
async fn a_compatible_server_gets_the_name_as_typed_and_need_not_send_done() {
    let server = Server::new([whole(OpenAi, &["ok"]).replace("data: [DONE]\n\n", "")]);
    let settings = Settings { name: "org/big-high".into(), ..server.settings(OpenAi) };
    let reply = greet(&Client::new(&settings, None, Timeouts::default()).unwrap()).await;
    assert_eq!((reply.ending, reply.output_tokens), (Ending::Finished, Some(2)));
    let body = server.request().body;
    assert_eq!((&body["model"], &body["reasoning_effort"]), (&json!("org/big-high"), &Value::Null));
}

#[tokio::test]
async fn a_reply_at_its_length_limit_says_so() {
    let server = Server::new([whole(Anthropic, &["ok"]).replace("end_turn", "max_tokens")]);
    assert_eq!(greet(&server.client(Anthropic)).await.ending, Ending::Length);
}
