use cuebook_workspace::*;

use crate::support::*;

fn held() -> (Fixture, [ItemId; 3]) {
    let f = Fixture::new();
    let style = f.add(snippet("style", "s1"));
    let doc = f.add(resource("doc", "d://a", "d1 {% include 'style' %}"));
    let user = f.add(embedding("p", "p1 {% include 'style' %}", "d://{{ 'a' }}"));
    f.edit(|edit| edit.set_mode(user, Mode::Held));
    (f, [style, doc, user])
}

#[test]
fn a_held_item_keeps_what_it_uses_until_it_is_released() {
    let (f, [style, doc, user]) = held();
    f.save(style, snippet("tone", "s2"));
    f.save(doc, resource("doc", "d://a", "d2 {% include 'tone' %}"));
    f.save(user, embedding("p", "p2 {% include 'tone' %}", "d://a"));
    assert_eq!([f.render("p"), f.read("d://a")], ["p1 s1|d1 s1", "d2 s2"]);

    f.edit(|edit| edit.release(user, "Second"));
    assert_eq!(f.render("p"), "p2 s2|d2 s2");
    assert_eq!(f.history(user)[0].label, "Second");
    assert!(!f.workspace.read(|store| store.has_unreleased_changes(user)).unwrap());
}

#[test]
fn a_broken_draft_cannot_be_released() {
    let (f, [.., user]) = held();
    f.save(user, prompt("p", "{{"));
    assert!(
        f.workspace
            .edit(|edit| edit.release(user, ""))
            .unwrap_err()
            .to_string()
            .contains("never closed")
    );
}

#[test]
fn a_hidden_item_goes_out_by_no_route_not_even_a_pin() {
    for hidden in 0..2 {
        let (f, ids) = held();
        assert_eq!(f.render("p"), "p1 s1|d1 s1");
        f.edit(|edit| edit.set_mode(ids[hidden], Mode::Hidden));
        assert!(!f.render("p").contains("d1") && !f.read("d://a").contains("d1"));
        assert!(f.catalog.search(["s1", "d1"][hidden], 5).unwrap().is_empty());
        f.edit(|edit| edit.set_mode(ids[hidden], Mode::Live));
        assert_eq!(f.render("p"), "p1 s1|d1 s1");
    }
}
