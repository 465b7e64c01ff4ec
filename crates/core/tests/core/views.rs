use cuebook_core::{
    agent::{Profile, view::*},
    item::*,
    listing::ListedResource,
    render::{Contents, Data, Options},
};
use proptest::prelude::*;

use crate::support::*;

fn view(id: &str, item: Item, given: &[(&str, &str)], typed: Option<&str>) -> ClientView {
    let trial = PromptTrial {
        server: "team",
        renderer: &compile(item),
        library: &Shelf(vec![]),
        values: &values(given),
        options: Options { trace: true, ..options() },
    };
    trial.view(Profile::with_id(id).unwrap(), typed)
}

fn pair(first: ValueType) -> Item {
    let required = Argument { required: true, ..argument("a", first) };
    prompt(vec![required, argument("b", ValueType::Text)], "A={{ a }} B={{ b }}")
}

fn verdict(view: &ClientView) -> String {
    view.verdict.text.to_string()
}

#[test]
fn values_and_additions_are_marked() {
    let messages =
        vec![Message::text(Role::User, "Hi {{ a }}"), Message::text(Role::Assistant, "Yes")];
    let arguments = vec![argument("a", ValueType::Text)];
    let item = Item::new("p", Body::Prompt(Prompt { arguments, messages }));
    let view = view("gemini-cli", item, &[("a", "\"u\"")], None);
    let spans = Vec::from_iter(view.blocks[0].spans.iter().map(|span| (&*span.text, span.origin)));
    assert_eq!(
        spans,
        [
            (r#""[user]\n"#, Origin::Added),
            ("Hi ", Origin::Written),
            (r#"\"u\""#, Origin::Value),
            (r"\n\n[assistant]\n", Origin::Added),
            ("Yes", Origin::Written),
            ("\"", Origin::Added),
        ]
    );
    assert_eq!((view.handled[0].number, verdict(&view)), (2, "roles merged".into()));
}

#[test]
fn a_stand_in_fits_any_type_but_a_typed_line_must_be_complete() {
    let item = || pair(ValueType::Number);
    assert_eq!(view("claude-code", item(), &[], None).blocks[1].text(), "A=‹a› B=");
    let failure = view("claude-code", item(), &[], Some("")).failure.unwrap();
    assert_eq!(failure.to_string(), "The argument “a” is required");
}

#[test]
fn each_route_has_its_verdict() {
    let of = |id| verdict(&view(id, pair(ValueType::Text), &[], None));
    let verdicts = ["claude-code", "codex", "zed", "cursor"].map(of);
    assert_eq!(verdicts, ["as written", "through tools", "not in its menu", "not known"]);
    let spaced = || Item { name: "two words".into(), ..pair(ValueType::Text) };
    assert_eq!(verdict(&view("claude-code", spaced(), &[], None)), "out of reach");
    assert_eq!(view("gemini-cli", spaced(), &[], None).screen.unwrap().command, "/two-words");
}

#[test]
fn an_agent_that_loses_plain_words_says_what_to_type() {
    let free = || prompt(vec![argument("text", ValueType::LongText)], "Fix {{ text }}");
    for (id, advice) in [
        ("claude-code", r#"type "some words""#),
        ("gemini-cli", r#"type --text="some words""#),
        ("goose", "cannot hold a space"),
    ] {
        let view = view(id, free(), &[], None);
        assert_eq!(verdict(&view), "loses words");
        assert!(view.notes[0].text.to_string().ends_with(advice), "{:?}", view.notes);
    }
    assert_eq!(verdict(&view("opencode", free(), &[], None)), "as written");
}

#[test]
fn a_value_that_cannot_be_typed_is_named() {
    let view = view("goose", pair(ValueType::Text), &[("a", "two words")], None);
    assert_eq!(view.screen.unwrap().split.surplus, ["words"]);
    assert!(view.notes[0].text.to_string().contains("“a” does not survive"));
    assert_eq!(view.verdict.text.to_string(), "loses words");
}

#[test]
fn a_word_that_lands_in_the_wrong_argument_gets_advice_on_quotes() {
    let arguments = vec![argument("who", ValueType::Text), argument("sale", ValueType::YesNo)];
    let view = view("claude-code", prompt(arguments, "{{ who }}"), &[], Some("new parents"));
    let failure = view.failure.unwrap().to_string();
    assert!(
        failure.starts_with(
            "The value of “sale” does not fit. Type who, sale in this order, with quotes"
        ),
        "{failure}"
    );
}

#[test]
fn a_resource_that_cannot_be_attached_is_left_to_the_model() {
    let of = |id, uri: &str, listed: bool, data: &Data| {
        let entry = listed.then(|| ListedResource { uri: uri.into(), ..Default::default() });
        let contents =
            vec![Contents { uri: uri.into(), mime_type: "audio/wav".into(), data: data.clone() }];
        verdict(
            &ResourceTrial { server: "team", entry, contents }.view(Profile::with_id(id).unwrap()),
        )
    };
    let (text, file) =
        (Data::Text { text: "x".into(), pieces: vec![] }, Data::Blob { base64: "AAAA".into() });
    assert_eq!(of("gemini-cli", "a://b", true, &text), "as written");
    assert_eq!(of("gemini-cli", "a://b?c", true, &text), "through tools");
    assert_eq!(of("gemini-cli", "a://b", true, &file), "through tools");
    assert_eq!(of("opencode", "a://b", true, &file), "model reads it");
    assert_eq!(of("claude-code", "a://b", false, &text), "model reads it");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_written_line_splits_back_into_its_values(
        id in prop::sample::select(vec!["claude-code", "gemini-cli", "opencode"]),
        a in r#"[a中"=$-]{1,4}( [a\\"]{0,3}z)?"#,
        b in r"([b'-]{1,4}( b)?)?",
    ) {
        let screen = view(id, pair(ValueType::Text), &[("a", &a), ("b", &b)], None).screen.unwrap();
        prop_assert_eq!(screen.split.values, [("a".into(), a), ("b".into(), b)]);
    }

    #[test]
    fn marking_never_changes_the_text(id in 0..12usize, typed in r#"[ab \\"'=$1中-]{0,12}"#) {
        let texts = |trace| {
            let renderer = &compile(pair(ValueType::Text));
            let options = Options { trace, ..options() };
            let trial = PromptTrial { server: "s", renderer, library: &Shelf(vec![]), values: &values(&[]), options };
            let view = trial.view(&cuebook_core::agent::PROFILES[id], Some(&typed));
            Vec::from_iter(view.blocks.iter().map(|block| block.text()))
        };
        prop_assert_eq!(texts(true), texts(false));
    }
}
