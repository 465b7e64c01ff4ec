use serde_json::json;

use crate::support::*;

#[test]
fn a_broken_draft_saves_and_the_last_good_one_is_served() {
    let f = Fixture::new();
    let id = f.add(prompt("a", "good"));
    f.save(id, prompt("a", "{% if"));
    assert_eq!((f.render("a"), f.draft(id)), ("good".into(), prompt("a", "{% if")));
    assert!(f.refusal(id).unwrap().contains("never closed"));
    f.save(id, prompt("a", "mended"));
    assert_eq!((f.render("a"), f.refusal(id)), ("mended".into(), None));
}

#[test]
fn a_duplicate_waits_until_the_name_or_uri_is_free() {
    let f = Fixture::new();
    let (first, second) = (f.add(prompt("a", "first")), f.add(prompt("a", "second")));
    assert_eq!(f.refusal(second).unwrap(), "The name “a” is already taken");
    f.save(first, prompt("b", "first"));
    assert_eq!([f.render("a"), f.render("b")], ["second", "first"]);

    let (first, second) =
        (f.add(resource("x", "d://张", "1")), f.add(resource("y", "D://%E5%BC%A0", "2")));
    assert!(f.refusal(second).unwrap().contains("“x” is already served"));
    f.edit(|edit| edit.trash(first));
    assert_eq!(f.read("d://张"), "2");
    f.edit(|edit| edit.untrash(first));
    assert_eq!(f.read("d://张"), "2");
    assert!(f.refusal(first).is_some());
}

#[test]
fn items_can_trade_names() {
    let f = Fixture::new();
    let ids = ["a", "b", "c"].map(|name| f.add(prompt(name, name)));
    for (id, (name, text)) in ids.into_iter().zip([("b", "a"), ("c", "b"), ("a", "c")]) {
        f.save(id, prompt(name, text));
    }
    assert_eq!(["a", "b", "c"].map(|name| f.render(name)), ["c", "a", "b"]);
}

#[test]
fn a_fixed_uri_answers_first_and_then_the_most_specific_template() {
    let f = Fixture::new();
    f.add(resource("any", "u://{+rest}", "any"));
    f.add(with_rows(resource("rows", "u://{id}/card", "row"), &["id"], json!([["1"], ["me"]])));
    f.add(resource("fixed", "u://me/card", "fixed"));
    assert_eq!(
        ["u://me/card", "u://1/card", "u://2/card"].map(|uri| f.read(uri)),
        ["fixed", "row", "any"]
    );
    assert_eq!(f.uris(), ["u://me/card", "u://1/card"]);

    let ambiguous = f.add(resource("other", "u://card/{x}", "x"));
    assert!(f.refusal(ambiguous).unwrap().contains("“rows” equally well"));
}

#[test]
fn a_snippet_may_arrive_after_its_user_but_never_form_a_cycle() {
    let f = Fixture::new();
    let user = f.add(prompt("p", "{% include 'a' %}"));
    assert_eq!(f.refusal(user).unwrap(), "There is no snippet named “a”");
    f.add(snippet("a", "a{% include 'b' %}"));
    let b = f.add(snippet("b", "b"));
    assert_eq!(f.render("p"), "ab");
    f.save(b, snippet("b", "B{% include 'a' %}"));
    assert!(f.refusal(b).unwrap().contains("include itself"));
    assert_eq!(f.render("p"), "ab");
}

#[test]
fn a_rename_updates_the_users_even_of_a_last_good_revision() {
    let f = Fixture::new();
    let (style, doc) = (f.add(snippet("style", "s")), f.add(resource("doc", "d://old", "d")));
    let user = f.add(embedding("p", "{% include \"style\" %}", "d://old"));
    f.save(user, embedding("p", "{% include \"style\" %}{% if x %}", "d://old"));
    let users = f.workspace.read(|store| store.users_of(&store.draft(doc)?)).unwrap();
    assert_eq!(Vec::from_iter(users), [user]);

    f.save(style, snippet("tone", "s"));
    f.save(doc, resource("doc", "d://new", "d"));
    assert_eq!(f.draft(user), embedding("p", "{% include \"tone\" %}{% if x %}", "d://new"));
    assert_eq!(f.render("p"), "s|d");
}

#[test]
fn a_purged_item_is_gone_with_its_files() {
    use cuebook_core::item::Content;
    let f = Fixture::new();
    let file = f.edit(|edit| edit.store_file("a.png", &[0, 255, 254]));
    let id = f.add(holding("a", "a://a", Content::File { file: Some(file.clone()) }));
    assert_eq!(f.read("a://a"), "AP/+");
    assert!(f.workspace.edit(|edit| edit.purge(id)).is_err());
    f.edit(|edit| edit.trash(id).and_then(|()| edit.purge(id)));
    assert!(f.read("a://a").starts_with("NotFound"));
    assert!(f.workspace.read(|store| store.file(&file.hash)).is_err());
}

#[test]
fn more_prompts_than_stay_compiled_render_alike_each_time() {
    let f = Fixture::new();
    let shared = f.add(snippet("shared", "{% if true %}\nold{% endif %}"));
    let source = |n| format!("{n} {{% include \"shared\" %}}");
    f.edit(|edit| {
        (0..300).try_for_each(|n| create(edit, &prompt(&format!("p{n}"), &source(n))).map(drop))
    });
    let all_say = |word: &str| {
        (0..300).for_each(|n| assert_eq!(f.render(&format!("p{n}")), format!("{n} {word}")));
    };
    all_say("old");
    all_say("old");
    f.save(shared, snippet("shared", "new"));
    all_say("new");
}
