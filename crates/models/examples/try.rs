//! Puts a real OpenAI-compatible server through each use: `try ADDRESS MODEL`.

use cuebook_core::{
    Result,
    item::{Body, Item, Role},
    listing::ListedResource,
    render::{Contents, Data, Rendered, RenderedMessage},
};
use cuebook_models::{Cancel, Client, Ending, Provider, Settings, Step, Turn};

/// Each resource's name, description and text.
const SHELF: [[&str; 3]; 2] = [
    ["refunds", "When customers get their money back", "Refunds are paid within 14 days."],
    ["shipping", "How long delivery takes", "Delivery takes three working days."],
];

#[tokio::main]
async fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [address, name] = arguments.try_into().expect("usage: try ADDRESS MODEL");
    let settings = Settings { provider: Provider::OpenAi, address, name };
    let client = Client::new(&settings, None, Default::default())?;
    converse(&client).await?;
    ask(&client).await
}

async fn converse(client: &Client) -> Result<()> {
    let content = Rendered::text("What is the capital of France?".into());
    let messages = [RenderedMessage { role: Role::User, content, source: 0 }];
    let mut streamed = String::new();
    let reply = client.run(&messages, &[], &Cancel::new(), |text| streamed += text).await?;
    println!("Run: {reply:?}");
    assert!(reply.ending == Ending::Finished && reply.text == streamed);
    assert!(reply.text.contains("Paris") && reply.output_tokens.is_some());

    let later = [
        Turn { role: Role::Assistant, text: reply.text },
        Turn { role: Role::User, text: "And of Italy?".into() },
    ];
    let reply = client.run(&messages, &later, &Cancel::new(), |_| {}).await?;
    println!("Follow-up: {reply:?}");
    assert!(reply.text.contains("Rome"));

    let cancel = Cancel::new();
    let reply = client.run(&messages, &[], &cancel, |_| cancel.cancel()).await?;
    println!("Cancelled: {reply:?}");
    assert!(reply.ending == Ending::Cancelled && !reply.text.is_empty());
    Ok(())
}

/// A tiny model may pick wrongly or not at all, so its replies are shown and not judged.
async fn ask(client: &Client) -> Result<()> {
    let resources = SHELF.map(|[name, description, _]| ListedResource {
        uri: format!("docs://{name}"),
        name: name.into(),
        description: description.into(),
        ..Default::default()
    });
    let read = |uri: &str| {
        let [.., text] = SHELF.iter().find(|[name, ..]| uri.ends_with(name)).expect("it is listed");
        let data = Data::Text { text: text.to_string(), pieces: Vec::new() };
        Ok(vec![Contents { uri: uri.into(), mime_type: "text/plain".into(), data }])
    };
    for question in ["When do I get my money back?", "How long does delivery take?"] {
        let show = |step| {
            if let Step::Picked { pick } = step {
                println!("{question} {:?} from {:?}", pick.choice, pick.reply.text);
            }
        };
        match client.ask(&resources, question, read, &Cancel::new(), show).await {
            Ok(answer) => println!("Answer: {answer:?}"),
            Err(error) => println!("No answer: {error}"),
        }
    }
    let [name, _, text] = SHELF[0];
    let item = Item::new(name, Body::Resource(Default::default()));
    println!("Description: {:?}", client.describe(&item, text, &Cancel::new()).await);
    Ok(())
}
