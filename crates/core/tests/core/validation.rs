use cuebook_core::{
    item::*,
    phrase,
    validate::{Severity, validate},
};
use serde_json::json;

use crate::support::*;

/// Each finding as `severity [the text it underlines] message`.
fn findings(item: &Item) -> Vec<String> {
    let text: Vec<u16> = item.texts().concat().encode_utf16().collect();
    let found = validate(item, |name| (name != "greeting").then(|| phrase!("no such snippet")));
    Vec::from_iter(found.into_iter().map(|finding| {
        let (from, to) = finding.range.unwrap_or_default();
        format!(
            "{:?} [{}] {}",
            finding.severity,
            String::from_utf16_lossy(&text[from..to]),
            finding.phrase
        )
    }))
}

#[test]
fn template_faults_are_underlined_where_they_start() {
    for (source, expected) in [
        (
            "张😀 {% if true %} b",
            "Error [{% if true %}] This “if” is never closed; add {% endif %}",
        ),
        ("a\n{{ cod\nb", "Error [{{ cod] This tag is never closed; add }}"),
        ("a {{ 1 2 }} b", "Error [{{ 1 2 }}] unexpected integer, expected end of variable block"),
        ("{{ 1 | uper }}", "Error [uper] There is no filter named “uper”"),
        ("{% include 'gone' %}", "Error [{% include 'gone' %}] no such snippet"),
        (
            "{% include 'a' ~ 'b' %}",
            "Error [{% include 'a' ~ 'b' %}] Name the snippet in quotes; it cannot be computed",
        ),
        (
            "{{ now() }} {{ nmae }}",
            "Warning [nmae] “nmae” is not defined, so it renders as nothing",
        ),
    ] {
        assert_eq!(findings(&prompt(vec![], source)), [expected]);
    }
}

#[test]
fn arguments_must_be_usable() {
    let number = Argument { default: "x".into(), ..argument("n", ValueType::Number) };
    let names = ["a", "a", "a-b", "none"].map(|name| argument(name, ValueType::Text));
    let found = findings(&prompt([&names[..], &[number]].concat(), "x"));
    let causes = ["Two arguments", "“a-b” cannot", "“none” cannot", "“x” is not a number"];
    assert_eq!(found.len(), causes.len());
    assert!(found.iter().zip(causes).all(|(found, cause)| found.contains(cause)), "{found:?}");
}

#[test]
fn a_new_item_is_incomplete_rather_than_wrong() {
    let found = validate(&Item::new("", Body::Resource(Resource::default())), |_| None);
    assert_eq!(Vec::from_iter(found.iter().map(|f| f.severity)), [Severity::Incomplete; 3]);
}

#[test]
fn resources_are_checked() {
    let found = findings(&item(resource("a://b", "application/json", "{\n\"张\": x}")));
    assert_eq!(found, ["Error [x] This is not valid JSON: expected value at line 2 column 8"]);

    let known = KnownValues {
        columns: vec!["id".into()],
        rows: vec![vec![json!(1)], vec![json!("1")]],
        ..Default::default()
    };
    let found = findings(&item(Resource { known, ..resource("a://{id}", "", "x") }));
    assert_eq!(found, ["Error [] Rows 1 and 2 have the same address"]);
}
