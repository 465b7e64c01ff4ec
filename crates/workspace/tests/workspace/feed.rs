use cuebook_workspace::*;
use serde_json::json;

use crate::support::*;

#[test]
fn only_the_subscriptions_whose_content_changed_move() {
    let f = Fixture::new();
    let users = |name| {
        with_rows(
            resource("u", "u://{id}", "{{ row.name }}"),
            &["id", "name"],
            json!([[1, name], [2, "B"]]),
        )
    };
    let (style, table) = (f.add(snippet("style", "1")), f.add(users("A")));
    f.add(resource("styled", "a://styled", "{% include 'style' %}"));
    let clock = f.add(resource("clock", "a://clock", "{{ now() }}"));
    let subscriptions = ["a://styled", "a://clock", "u://1", "u://2", "a://later"]
        .map(|uri| f.catalog.subscribe(uri));
    let feed = f.follow();
    let versions_after = |edit: &dyn Fn()| {
        edit();
        feed.next();
        subscriptions.each_ref().map(|subscription| subscription.version())
    };

    assert_eq!(versions_after(&|| _ = f.save(style, snippet("style", "2"))), [1, 0, 0, 0, 0]);
    assert_eq!(versions_after(&|| _ = f.save(table, users("Z"))), [1, 0, 1, 0, 0]);
    assert_eq!(
        versions_after(&|| _ = f.save(clock, resource("renamed", "a://clock", "{{ now() }}"))),
        [1, 0, 1, 0, 0]
    );
    assert_eq!(versions_after(&|| _ = f.add(resource("later", "a://later", "x"))), [1, 0, 1, 0, 1]);
    assert_eq!(versions_after(&|| f.edit(|edit| edit.trash(table))), [1, 0, 2, 1, 1]);
}

#[test]
fn a_bulk_change_by_another_writer_is_one_update() {
    let f = Fixture::new();
    let feed = f.follow();
    f.workspace
        .edit(|edit| {
            (0..200).try_for_each(|n| create(edit, &prompt(&n.to_string(), "x")).map(drop))
        })
        .unwrap();
    let Update::Changed { items } = feed.next() else { panic!() };
    assert_eq!(items.len(), 200);
}
