use cuebook_core::{
    item::{Body, Item},
    listing::ListedResource,
    render::{Contents, Data},
};
use cuebook_models::{Provider::OpenAi, *};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

fn listed(uri: &str, name: &str, title: &str) -> ListedResource {
    let description = format!("About\n{name}");
    ListedResource {
        uri: uri.into(),
        name: name.into(),
        title: title.into(),
        description,
        ..Default::default()
    }
}

fn shelf() -> [ListedResource; 3] {
    [
        listed("docs://refunds", "refunds", "Refund policy"),
        listed("docs://refunds/eu", "eu", ""),
        listed("orders://{id}", "order", ""),
    ]
}

fn resource(uri: &str) -> Choice {
    Choice::Resource { uri: uri.into() }
}

fn saying(replies: &[&str]) -> Server {
    Server::new(replies.iter().map(|reply| whole(OpenAi, &[reply])))
}

#[test]
fn loose_replies_are_made_out_without_guessing() {
    for (reply, choice) in [
        ("I would read `docs://refunds/eu`.", resource("docs://refunds/eu")),
        ("See [the policy](docs://refunds).", resource("docs://refunds")),
        ("{\"uri\": \"docs://refunds\"}", resource("docs://refunds")),
        ("我选择：docs://refunds。", resource("docs://refunds")),
        ("docs://refunds\nIt beats docs://refunds/eu here.", resource("docs://refunds")),
        ("The best is \"Refund Policy\".", resource("docs://refunds")),
        ("Name: refunds", resource("docs://refunds")),
        ("Read orders://42.", resource("orders://42")),
        ("orders://{id}", Choice::Unfilled { uri: "orders://{id}".into() }),
        ("**None.** Even docs://refunds is off topic.", Choice::Nothing),
        ("docs://refunds or docs://refunds/eu", Choice::Unclear),
        ("docs://refunds/us", Choice::Unclear),
        ("Usually refunds take a week.", Choice::Unclear),
        ("", Choice::Unclear),
    ] {
        assert_eq!(Choice::of_reply(reply, &shelf()), choice, "{reply}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn an_address_on_its_own_line_is_found(
        uri in "docs://[a-z文/_.()*-]{0,12}",
        before in "\\PC{0,30}",
        after in "\\PC{0,30}",
    ) {
        let list = [listed(&uri, "a", ""), listed(&format!("{uri}x"), "b", "")];
        prop_assert_eq!(Choice::of_reply(&format!("{before}\n{uri}\n{after}"), &list), resource(&uri));
    }
}

#[tokio::test]
async fn the_model_sees_the_list_then_only_its_pick() {
    let server = saying(&["<think>\ndocs://refunds/eu\n</think>docs://refunds", "Two weeks"]);
    let read = |uri: &str| {
        let data = Data::Text { text: format!("Text of {uri}"), pieces: vec![] };
        Ok(vec![Contents { uri: uri.into(), mime_type: "text/plain".into(), data }])
    };
    let (client, mut steps) = (server.client(OpenAi), Vec::new());
    let answer = client.ask(&shelf(), "When?", read, &Cancel::new(), |step| steps.push(step)).await;
    assert_eq!(answer.unwrap().text, "Two weeks");
    let [Step::Listed { prompt }, Step::Picked { pick }, Step::Read { .. }, Step::Answering { .. }] =
        &steps[..]
    else {
        panic!("{steps:?}")
    };
    assert_eq!(pick.choice, resource("docs://refunds"));
    let entry = "\n- docs://refunds (refunds, Refund policy): About refunds\n";
    assert!(prompt.contains(entry) && prompt.contains("When?"));
    assert_eq!(server.request().body["messages"][0]["content"], **prompt);
    let second = server.request().body.to_string();
    assert!(second.contains("Text of docs://refunds") && second.contains("When?"));
}

#[tokio::test]
async fn without_a_pick_nothing_is_read_and_a_failure_is_no_miss() {
    let server = Server::new([whole(OpenAi, &["Hmm"]), begun(OpenAi, &["docs://refunds"])]);
    let (client, cancel) = (server.client(OpenAi), Cancel::new());
    let asked = client.ask(&shelf(), "When?", |_| panic!("read"), &cancel, |_| {}).await;
    assert!(asked.unwrap_err().to_string().starts_with("No pick can be made out"));
    let picked = client.pick(&shelf(), "When?", &cancel).await;
    assert!(picked.unwrap_err().to_string().contains("cut off"));
}

#[tokio::test]
async fn a_proposal_loses_its_wrapping() {
    let server = saying(&["Here it is:\n\n\"When refunds\nare paid.\"\n\nHope that helps!", " "]);
    let (client, cancel) = (server.client(OpenAi), Cancel::new());
    let item = Item::new("refunds", Body::Resource(Default::default()));
    assert_eq!(client.describe(&item, "14 days", &cancel).await.unwrap(), "When refunds are paid.");
    assert!(server.request().body.to_string().contains("14 days"));
    assert!(client.describe(&item, "14 days", &cancel).await.is_err());
}
