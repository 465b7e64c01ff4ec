use cuebook_core::{
    ErrorKind,
    address::Address,
    completion::{self, Completions},
    item::*,
    listing::Listing,
    render::Library,
};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

fn users() -> Resource {
    let known = KnownValues {
        columns: vec!["id".into(), "name".into(), "active".into()],
        rows: vec![
            vec![json!(1), json!("A & B"), json!(false)],
            vec![json!("张三"), json!("示例")],
        ],
        title: "{{ row.name }}".into(),
        ..KnownValues::default()
    };
    let text = "{{ id }} {{ row.name }}{% if row.active %}!{% endif %} {{ lang }}";
    Resource { known, ..resource("users://{id}{?lang}", "text/html", text) }
}

#[test]
fn text_at_a_fixed_uri_is_literal_unless_its_author_says_otherwise() {
    let text = "{{ now() }} {{ now('%Y') }}";
    let mut fixed = resource("a://b", "", text);
    assert_eq!(Shelf(vec![fixed.clone()]).text("a://b").unwrap(), text);
    fixed.content = Content::Text { text: text.into(), template: true };
    assert_eq!(Shelf(vec![fixed]).text("a://b").unwrap(), "2027-01-31T09:30:00Z 2027");
}

#[test]
fn known_values_choose_a_row() {
    let mut users = users();
    let shelf = Shelf(vec![users.clone()]);
    assert_eq!(shelf.text("users://1?lang=en").unwrap(), "1 A &amp; B en");
    assert_eq!(shelf.text("users://2").unwrap_err().kind, ErrorKind::NotFound);
    users.known.render_others = true;
    assert_eq!(Shelf(vec![users]).text("users://2").unwrap(), "2  ");
}

#[test]
fn rows_are_listed_and_completed() {
    let Ok(Listing::Resource { rows, .. }) = Listing::of(&item(users()), options().now) else {
        panic!()
    };
    let rows: Vec<_> = rows.iter().map(|row| [&*row.uri, &row.name, &row.title]).collect();
    assert_eq!(
        rows,
        [["users://1", "r/1", "A & B"], ["users://%E5%BC%A0%E4%B8%89", "r/张三", "示例"]]
    );

    let ids = completion::of_variable(
        &users(),
        &Address::parse(&users().uri).unwrap(),
        "id",
        &values(&[]),
    );
    assert_eq!(Completions::among(ids, "张").values, ["张三"]);
    let many = Completions::among((0..300).map(|n| n.to_string()), "");
    assert_eq!((many.values.len(), many.total), (100, 300));
}

#[test]
fn one_read_returns_other_resources_once() {
    let with = |uri, other: &str| Resource { also: vec![other.into()], ..resource(uri, "", "x") };
    let shelf = Shelf(vec![with("a://{id}", "b://{{ id }}"), with("b://{id}", "a://{{ id }}")]);
    let contents = shelf.read("a://1", options()).unwrap();
    assert_eq!(Vec::from_iter(contents.iter().map(|c| &*c.uri)), ["a://1", "b://1"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_value_stays_one_json_string(who in "(\\PC|[\"\\\\\n]){1,12}") {
        let text = r#"{% macro m(v) %}{{ v }}{% endmacro %}["{{ who }}", {{ who | tojson }}, "{{ m(who) }}", "{% include 'greeting' %}"]"#;
        let json = resource("a://{who}", "application/json", text);
        let uri = Address::parse(&json.uri).unwrap().expand(&values(&[("who", &who)]));
        let read: Vec<String> = serde_json::from_str(&Shelf(vec![json]).text(&uri).unwrap()).unwrap();
        prop_assert_eq!(read, [&*who, &who, &who, &format!("Hello {who}")]);
    }
}
