use cuebook_core::{
    address::Address,
    item::*,
    template::{Condition, TagKind, Test, inspect, literal, literal_braces, tags},
};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_line_with_only_a_statement_leaves_no_blank_line() {
    for (source, expected) in [
        ("a\n  {% if true %}\r\nb\n{% endif %}\nc\n", "a\nb\nc\n"),
        ("{% if true %}a{% endif %}\nb", "a\nb"),
        ("{% for n in [1, 2] %}\n- {{ n }}\n{% endfor %}", "- 1\n- 2\n"),
        ("{% include 'greeting' %}\nb", "Hello \nb"),
        ("{% raw %}a\n{% if x %}\n{% endraw %}", "a\n{% if x %}\n"),
    ] {
        assert_eq!(render(prompt(vec![], source), &[]).unwrap(), expected, "{source}");
    }
}

#[test]
fn tags_are_placed_in_utf16_units() {
    let found =
        tags("😀\r\n{{- 名字 -}} {% if n > 3 %}{{ a | upper }}{% raw %}{{ b }}{% endraw %}");
    let condition =
        Condition { argument: "n".into(), test: Test::Above, value: "3".into(), numeric: true };
    assert_eq!(
        Vec::from_iter(found.into_iter().map(|tag| (tag.from, tag.to, tag.kind))),
        [
            (4, 14, TagKind::Value { name: "名字".into() }),
            (15, 29, TagKind::If { condition }),
            (29, 44, TagKind::Expression { source: "a | upper".into() }),
            (44, 53, TagKind::Literal),
            (60, 72, TagKind::EndLiteral),
        ]
    );
}

#[test]
fn a_comment_is_a_tag_except_inside_text_or_a_string() {
    let kinds = |source| Vec::from_iter(tags(source).into_iter().map(|tag| tag.kind));
    let comment = |text: &str| TagKind::Comment { text: text.into() };
    assert_eq!(kinds("a\n{#-\n{% raw #} {# {{ b }} #}"), [comment("{% raw"), comment("{{ b }}")]);
    assert_eq!(kinds("{% raw %}{# a #}{% endraw %}"), [TagKind::Literal, TagKind::EndLiteral]);
    assert_eq!(kinds("{{ '{# a #}' }}"), [TagKind::Expression { source: "'{# a #}'".into() }]);
    assert_eq!(kinds("{# half typed"), []);
}

#[test]
fn renaming_an_argument_rewrites_only_its_uses() {
    let arguments =
        |name| vec![argument(name, ValueType::Text), argument("other", ValueType::Text)];
    let text = "title {{ title | title }} {{ x.title }} {% if title %}{{ 'title' }}{% endif %}";
    let mut item = prompt(arguments("title"), text);
    item.rename_argument(0, "名");
    let renamed = "title {{ 名 | title }} {{ x.title }} {% if 名 %}{{ 'title' }}{% endif %}";
    assert_eq!(item, prompt(arguments("名"), renamed));
    item.rename_argument(0, "other");
    assert_eq!(item, prompt(arguments("other"), renamed));
}

#[test]
fn references_follow_a_rename() {
    let item = |snippet: &str, uri: &str| {
        let text = format!("old {{% include \"{snippet}\" %}} old://docs/a");
        prompt_of(vec![], vec![Block::Text { text }, Block::Resource { uri: uri.into() }])
    };
    let mut user = item("old", "old://docs/{{ id | lower }}");
    user.follow_snippet("old", "new");
    user.follow_address(
        &Address::parse("old://docs/{id}").unwrap(),
        &Address::parse("new://{key}/text").unwrap(),
    );
    assert_eq!(user, item("new", "new://{{ id | lower }}/text"));
    assert_eq!(Vec::from_iter(user.used_addresses()), ["new://{v0}/text"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_condition_reads_back_from_its_source(
        test in prop::sample::select(&[Test::Is, Test::IsNot, Test::Contains, Test::Above, Test::Below]),
        value in "(\\PC|[\"'\\\\\n]|%\\}){0,8}",
    ) {
        let kind = TagKind::If { condition: Condition { argument: "row.a".into(), test, value, numeric: false } };
        prop_assert_eq!(&tags(&kind.source())[0].kind, &kind);
    }

    #[test]
    fn a_comment_reaches_no_agent(text in "(#\\}|[-+#{}%a \n]){0,10}") {
        let source = TagKind::Comment { text }.source();
        prop_assert_eq!(tags(&source)[0].to, source.len());
        prop_assert_eq!(render(prompt(vec![], &format!("a{source}b")), &[]).unwrap(), "ab");
    }

    #[test]
    fn tags_never_overlap(source in "(\\{\\{|\\}\\}|\\{%|%\\}|\\{#|#\\}|raw|endraw|[-{é \n]){0,14}") {
        prop_assert!(tags(&source).windows(2).all(|pair| pair[0].to <= pair[1].from));
    }

    #[test]
    fn any_text_can_be_kept_as_text(text in "x(\\{\\{|\\{%|\\{#|%\\}| ?endraw ?|[-{} a\n]){0,10}") {
        prop_assert_eq!(&render(prompt(vec![], &literal(&text)), &[]).unwrap(), &text);
        prop_assert_eq!(render(prompt(vec![], &literal_braces(&text)), &[]).unwrap(), text);
    }

    #[test]
    fn faults_lie_inside_any_text(source in "(\\{\\{|\\}\\}|\\{%|%\\}|\\{#| if | endif | raw |[a张'|( \n]){0,12}") {
        for fault in inspect(&source).faults {
            prop_assert!(fault.range.start <= fault.range.end && fault.range.start <= source.len());
        }
    }
}
