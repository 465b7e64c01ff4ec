use cuebook_core::{
    agent::{ChangeKind::*, *},
    item::{
        Role::*,
        ValueType::{Number, Text},
        *,
    },
    render::Rendered,
};
use proptest::prelude::*;

use crate::support::*;

const JOINER: char = '\u{2060}';

fn adapted(id: &str, item: Item, given: &[(&str, &str)]) -> Adapted {
    let file = Content::File { file: Some(file("scan.pdf", "application/pdf")) };
    let shelf = Shelf(vec![
        resource("docs://style", "", "Be brief. It costs $5: !`date`"),
        Resource { content: file, ..resource("docs://scan", "application/pdf", "") },
    ]);
    adapt(Profile::with_id(id).unwrap(), &compile(item), &values(given), &shelf, options()).unwrap()
}

fn file(name: &str, mime_type: &str) -> StoredFile {
    StoredFile { hash: "\0\u{1}".into(), name: name.into(), mime_type: mime_type.into(), size: 2 }
}

fn texts(adapted: &Adapted) -> Vec<(Role, &str)> {
    let texts = adapted.prompt.messages.iter().filter_map(|message| match &message.content {
        Rendered::Text { text, .. } => Some((message.role, &**text)),
        _ => None,
    });
    texts.collect()
}

fn kinds(adapted: &Adapted) -> Vec<ChangeKind> {
    adapted.changes.iter().map(|change| change.kind).collect()
}

fn dialogue(turns: &[(Role, &str)]) -> Item {
    let messages = turns.iter().map(|(role, text)| Message::text(*role, *text)).collect();
    Item::new("p", Body::Prompt(Prompt { arguments: vec![], messages }))
}

/// opencode's first step: `$` and digits become a value, or nothing.
fn filled_in(text: &str, value: &str) -> String {
    let mut parts = text.split('$');
    let mut filled = parts.next().unwrap().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        filled += match &part[..part.len() - rest.len()] {
            "" => "$",
            "1" => value,
            _ => "",
        };
        filled += rest;
    }
    filled
}

#[test]
fn auto_goes_by_the_clients_name() {
    let auto: Target = "auto".parse().unwrap();
    for profile in PROFILES {
        assert_eq!(profile.id.parse::<Target>().unwrap().profile("other").unwrap().id, profile.id);
        for name in profile.client_names {
            assert_eq!(auto.profile(name).unwrap().id, profile.id);
        }
        let target = Target::Agent(profile);
        assert_eq!(target.offers_tools(""), profile.id != "claude-code", "{}", profile.id);
    }
    assert!(auto.profile("stranger").is_none() && auto.offers_tools("stranger"));
    assert!(!auto.offers_tools("claude-code"));
    assert!("emacs".parse::<Target>().unwrap_err().to_string().contains("claude-code, "));
}

#[test]
fn a_portable_prompt_is_served_unchanged() {
    for profile in PROFILES {
        let served =
            adapted(profile.id, prompt(vec![argument("x", Text)], "Hi {{ x }}"), &[("x", "Li")]);
        assert_eq!((texts(&served), kinds(&served)), (vec![(User, "Hi Li")], vec![]));
    }
}

#[test]
fn turns_are_arranged_for_each_client() {
    let turns = [(Assistant, "a"), (User, "b"), (User, "c")];
    let served = adapted("gemini-cli", dialogue(&turns), &[]);
    assert_eq!(texts(&served), [(User, "[assistant]\na\n\n[user]\nb\n\nc")]);
    assert_eq!(kinds(&served), [RoleLost, Merged, Merged]);

    let served = adapted("goose", dialogue(&turns), &[]);
    assert_eq!(texts(&served), [(User, "Begin."), (Assistant, "a"), (User, "b\n\nc")]);
    assert_eq!(kinds(&served), [Opened, Merged]);

    let served = adapted("claude-code", dialogue(&turns), &[]);
    assert_eq!(texts(&served), [(User, "[assistant]\na"), (User, "[user]\nb"), (User, "c")]);
    assert_eq!(texts(&adapted("zed", dialogue(&turns), &[])), turns);
}

#[test]
fn content_is_kept_or_the_model_is_told_where_it_is() {
    let blocks = vec![
        Block::Image { file: Some(file("a.png", "image/png")) },
        Block::Audio { file: Some(file("a.wav", "audio/wav")) },
        Block::Resource { uri: "docs://style".into() },
        Block::Resource { uri: "docs://scan".into() },
        Block::Link { uri: "docs://style".into() },
    ];
    let notes = [
        "An image (image/png) belongs here. To see it, call this MCP server's get_prompt tool",
        "The recording \"a.wav\" belongs here",
        "<resource uri=\"docs://style\">\nBe brief.",
        "read_resource tool with uri \"docs://scan\"",
        "read_resource tool with uri \"docs://style\"",
    ];
    for profile in PROFILES.iter().filter(|profile| profile.support.prompts != Reach::None) {
        let item = prompt_of(vec![argument("x", Text)], blocks.clone());
        let served = adapted(profile.id, item, &[("x", "given")]);
        let text: String = texts(&served).into_iter().map(|(_, text)| text).collect();
        for (part, note) in Part::ALL.iter().zip(notes) {
            assert_ne!(text.contains(note), profile.support.carries.contains(part), "{text}");
        }
        let kept = served.prompt.messages.len() - texts(&served).len();
        assert_eq!(kept, profile.support.carries.len(), "{}", profile.id);
        let calls = text.matches("<argument name=\"x\">given</argument>").count();
        assert_eq!(calls, usize::from(profile.support.needs_tools()), "{text}");
    }
}

#[test]
fn a_link_out_of_the_workspace_is_not_sent_to_the_tools() {
    let item = prompt_of(vec![], vec![Block::Link { uri: "https://example.com/a".into() }]);
    assert_eq!(texts(&adapted("zed", item, &[])), [(User, "[Link to https://example.com/a]")]);
}

#[test]
fn placeholders_pass_through() {
    let arguments = vec![Argument { required: true, ..argument("who", Text) }, argument("x", Text)];
    let item = prompt(arguments, "{% include 'greeting' %}{% if true %}, `{{ x }}`{% endif %}");
    let served = adapted("opencode", item, &[("who", "$1"), ("x", "$2")]);
    assert_eq!((texts(&served), kinds(&served)), (vec![(User, "Hello $1, `$2`")], vec![]));
}

#[test]
fn a_prompt_that_needs_its_values_is_routed_through_the_tools() {
    let x = || vec![argument("x", Text)];
    for item in [
        prompt(x(), "{% if x %}yes{% endif %}"),
        prompt(x(), "{{ x | upper }}"),
        prompt(x(), "{% filter upper %}{{ x }}{% endfilter %}"),
        prompt(x(), "{% set y %}{{ x }}{% endset %}{{ y | length }}"),
        prompt(x(), "{% include 'shout' %}"),
        prompt(vec![argument("x", Number)], "{{ x }}"),
        prompt(vec![Argument { default: "d".into(), ..argument("x", Text) }], "{{ x }}"),
        prompt_of(x(), vec![Block::Resource { uri: "docs://{{ x }}".into() }]),
    ] {
        let served = adapted("opencode", item, &[("x", "$1")]);
        assert_eq!(kinds(&served), [Routed]);
        let text = texts(&served)[0].1;
        assert!(text.contains("get_prompt tool with name \"p\""), "{text}");
        assert!(text.contains("<argument name=\"x\">$1</argument>"), "{text}");
    }
}

#[test]
fn embedded_text_is_defused_too() {
    let item = prompt_of(vec![], vec![Block::Resource { uri: "docs://style".into() }]);
    let served = adapted("opencode", item, &[]);
    assert_eq!(kinds(&served), [Inlined, Defused]);
    assert!(texts(&served)[0].1.contains("$\u{2060}5: !\u{2060}`date`"));
}

#[test]
fn a_mention_cannot_attach_a_file_from_outside_the_project() {
    let served = adapted("opencode", prompt(vec![], "@~/notes @/notes @README.md `@/ui`"), &[]);
    let text = texts(&served)[0].1.replace(JOINER, "|");
    assert!(text.starts_with("@|~/notes @|/notes @README.md `@/ui`"), "{text}");
    let served = adapted("opencode", prompt(vec![], "@../a @b/../../c ../d"), &[]);
    let text = texts(&served)[0].1.replace(JOINER, "|");
    assert!(text.starts_with("@.|./a @b/.|./.|./c ../d"), "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn opencode_finds_only_placeholders_to_expand(
        source in "a(\\$|1|\\.50|ARGU|MENTS|ARGUMENTS|!|`|张|\\{\\{ x \\}\\}){0,10}",
        value in "(|v|v!|7)",
    ) {
        let item = prompt(vec![argument("x", Text)], &source);
        let served = adapted("opencode", item.clone(), &[("x", "$1")]);
        let filled = filled_in(texts(&served)[0].1, &value);
        prop_assert!(!filled.contains("$ARGUMENTS"));
        prop_assert!(filled.split_once("!`").is_none_or(|(_, span)| !span.contains('`')));
        let seen = filled.split("\n\n[Invisible").next().unwrap().replace(JOINER, "");
        prop_assert_eq!(seen, render(item, &[("x", &value)]).unwrap());
    }
}
