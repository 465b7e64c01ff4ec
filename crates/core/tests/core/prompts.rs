use cuebook_core::{
    item::{ValueType::*, *},
    render::{Options, Rendered},
};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn an_absent_or_empty_argument_takes_its_default() {
    let focus = Argument { default: "bugs".into(), ..argument("focus", Text) };
    let item = prompt(vec![focus, argument("note", Text)], "{{ focus }}{% if note %}!{% endif %}");
    assert_eq!(render(item.clone(), &[]).unwrap(), "bugs");
    assert_eq!(render(item.clone(), &[("focus", ""), ("stale", "x")]).unwrap(), "bugs");
    assert_eq!(render(item, &[("focus", "style"), ("note", "n")]).unwrap(), "style!");
}

#[test]
fn typed_values_are_converted_before_rendering() {
    for (value_type, template, given, expected) in [
        (YesNo, "{% if x %}on{% else %}{{ x }}{% endif %}", "false", "false"),
        (YesNo, "{{ x }}", "YES", "true"),
        (Number, "{{ x + 1 }}", " 41 ", "42"),
        (Number, "{% if x > 3 %}big{% else %}small{% endif %}", "", "small"),
        (List, "{% for e in x %}[{{ e }}]{% endfor %}", "a, b，c", "[a][b][c]"),
        (List, "{{ x | length }}: {{ x }}", "a, b\r\nc\n", "2: a, b, c"),
        (
            List,
            "{{ x | tojson(indent=2) }} {{ x | tojson(2) }}",
            "a",
            "[\n  \"a\"\n] [\n  \"a\"\n]",
        ),
        (List, "{{ x | tojson }}", r#"["<a,b>", 2]"#, r#"["<a,b>","2"]"#),
    ] {
        let item = prompt(vec![argument("x", value_type)], template);
        assert_eq!(render(item, &[("x", given)]).unwrap(), expected, "{template}");
    }
}

#[test]
fn a_bad_value_is_named() {
    let choice = Argument { choices: vec!["a".into(), "b".into()], ..argument("x", Choice) };
    for (argument, given, expected) in [
        (Argument { required: true, ..argument("x", Text) }, "", "The argument “x” is required"),
        (argument("x", Number), "NaN", "The argument “x”: “NaN” is not a number"),
        (argument("x", YesNo), "maybe", "The argument “x”: “maybe” is not yes or no"),
        (choice, "c", "The argument “x”: “c” is not one of a, b"),
        (
            argument("x", Resource),
            "a://b",
            "The argument “x” names a://b, which is not in the workspace",
        ),
    ] {
        assert_eq!(
            render(prompt(vec![argument], "{{ x }}"), &[("x", given)]).unwrap_err(),
            expected
        );
    }
}

#[test]
fn a_message_that_renders_empty_is_left_out() {
    let texts = ["first", "{% if x %}second{% endif %}\n", "third"];
    let blocks = texts.map(|text| Block::Text { text: text.into() });
    assert_eq!(render(prompt_of(vec![], blocks.into()), &[]).unwrap(), "first|third");
}

#[test]
fn a_value_in_a_uri_is_encoded_unless_it_is_the_whole_uri() {
    let shelf = Shelf(vec![resource("docs://{id}", "", "doc {{ id }}")]);
    let uris = |block, given| {
        let renderer = compile(prompt_of(vec![argument("x", Text)], vec![block]));
        let rendered = renderer.prompt(&values(&[("x", given)]), &shelf, options()).unwrap();
        Vec::from_iter(rendered.messages.into_iter().map(|message| match message.content {
            Rendered::Resource { contents } => contents.uri,
            Rendered::Link { resource } => format!("{} {}", resource.name, resource.uri),
            other => panic!("{other:?}"),
        }))
    };
    assert_eq!(
        uris(Block::Resource { uri: "docs://{{ x }}".into() }, "a/张"),
        ["docs://a%2F%E5%BC%A0"]
    );
    assert_eq!(uris(Block::Resource { uri: " {{ x }} ".into() }, "docs://a"), ["docs://a"]);
    assert_eq!(uris(Block::Link { uri: "docs://{{ x }}".into() }, "a"), ["r docs://a"]);
    assert!(uris(Block::Resource { uri: "{{ x }}".into() }, "").is_empty());
}

#[test]
fn a_trace_says_where_each_piece_came_from() {
    let item = prompt(vec![argument("who", Text)], "😀 {{ who }}\n{% include 'greeting' %}");
    let traced = Options { trace: true, ..options() };
    let rendered = compile(item).prompt(&values(&[("who", "Li")]), &Shelf(vec![]), traced).unwrap();
    let Rendered::Text { text, pieces } = &rendered.messages[0].content else { panic!() };
    assert_eq!(text, "😀 Li\nHello Li");
    let pieces: Vec<_> =
        pieces.iter().map(|p| (&*p.text, p.substituted, p.snippet.is_some(), p.source)).collect();
    assert_eq!(pieces[..2], [("😀 ", false, false, 0), ("Li", true, false, 6)]);
    assert_eq!(pieces[3..], [("Hello ", false, true, 0), ("Li", true, true, 0)]);
}

#[test]
fn runaway_and_failing_templates_are_errors() {
    let runaway = "{% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}";
    assert!(render(prompt(vec![], runaway), &[]).unwrap_err().contains("too much work"));
    let message = render(prompt(vec![], "{% include 'broken' %}"), &[]).unwrap_err();
    assert!(message.starts_with("Message 1: Line 2 of the snippet “broken”"), "{message}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_value_is_data(value in "(\\PC|\\{\\{ x \\}\\}|\\{%|<b>|\r\n){1,12}") {
        let item = prompt(vec![argument("x", Text)], "[{{ x }}]");
        prop_assert_eq!(render(item, &[("x", &value)]).unwrap(), format!("[{value}]"));
    }
}

#[test]
fn an_argument_may_have_the_name_of_a_function() {
    let item = prompt(vec![], "{{ namespace }} {% for n in range(2) %}{{ n }}{% endfor %}");
    assert_eq!(Vec::from_iter(compile(item).variables()), ["namespace"]);
}
