use cuebook_core::{
    Values,
    address::{Address, canonical, readable},
};
use iri_string::{
    spec::UriSpec,
    template::{UriTemplateStr, simple_context::SimpleContext},
};
use proptest::prelude::*;

use crate::support::{seeded, values};

fn address(source: &str) -> Address {
    Address::parse(source).unwrap()
}

#[test]
fn matches_and_decodes() {
    let cases: &[(_, _, &[_])] = &[
        ("data://hello/{name}", "data://hello/%E5%BC%A0%E4%B8%89", &[("name", "张三")]),
        ("data://hello/{name}", "DATA://hello/张三", &[("name", "张三")]),
        ("docs://文档/{id}", "docs://%e6%96%87%E6%A1%A3/a%2Fb", &[("id", "a/b")]),
        ("docs://{+path}", "docs://a/b%20c.md", &[("path", "a/b c.md")]),
        ("f://{name}.{ext}", "f://a.b.c", &[("name", "a.b"), ("ext", "c")]),
        ("f://{+path}{.ext}", "f://v1.2/x.md", &[("path", "v1.2/x"), ("ext", "md")]),
        ("f://x{/a,b}", "f://x/1", &[("a", "1")]),
        ("s://x{?q,lang}", "s://x", &[]),
        ("s://x{?q,lang}", "s://x?lang=zh&other=1&q=a%26b", &[("q", "a&b"), ("lang", "zh")]),
        ("s://x?v=2&term={q}{&n}{#at}", "s://x?n=1&v=2#top", &[("n", "1"), ("at", "top")]),
    ];
    for (template, uri, expected) in cases {
        assert_eq!(address(template).matches(uri), Some(values(expected)), "{template} {uri}");
    }
}

#[test]
fn does_not_match_other_shapes() {
    for (template, uri) in [
        ("u://{id}/profile", "u://a/b/profile"),
        ("u://{id}/profile", "u:///profile"),
        ("u://{id}", "u://a?b=c"),
        ("u://{id}", "u://%FF"),
        ("u://{id}0", "u://a%20"),
        ("config://app", "config://app/"),
        ("s://x?v=2{&n}", "s://x?v=3"),
    ] {
        assert_eq!(address(template).matches(uri), None, "{template} {uri}");
    }
}

#[test]
fn refuses_what_cannot_be_matched() {
    for (source, cause) in [
        ("guide", "starts with a scheme"),
        ("a://b c", "space"),
        ("a://{b", "do not pair up"),
        ("a://{b}{c}", "Nothing separates"),
        ("a://{+b}/x/{+c}", "Only one variable"),
        ("a://{b}/{b}", "appears twice"),
        ("a://{b*}", "modifier"),
        ("a://{b-c}", "not a variable name"),
        ("a://x?{b}", "a key and one value"),
        ("a://100%", "%25"),
    ] {
        let message = Address::parse(source).unwrap_err().to_string();
        assert!(message.contains(cause), "{source}: {message}");
    }
}

#[test]
fn precedence_settles_an_overlap_or_the_pair_is_ambiguous() {
    let ambiguous = |a, b| address(a).is_ambiguous_with(&address(b));
    assert!(ambiguous("u://{id}/x", "u://{name}/x"));
    assert!(ambiguous("u://{id}/x", "u://x/{id}"));
    assert!(ambiguous("u://{id}", "u://{id}{?lang}"));
    assert!(!ambiguous("u://{id}/x", "u://{id}/y"));
    assert!(!ambiguous("u://x?k=a{&q}", "u://x?k=b{&q}"));
    assert!(address("u://{id}.md").precedence() > address("u://{id}").precedence());
    assert!(address("u://{id}").precedence() > address("u://{+path}").precedence());
}

const SHAPES: &[&str] = &[
    "x://{a}/{b}/end",
    "x://h/{a},{b}",
    "x://h{/a,b}",
    "x://h{;a,b}",
    "x://h/{a}{?b}",
    "x://h{?b,a}",
    "x://h?k=v{&a,b}",
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn expands_as_another_implementation_does_and_matches_back(
        shape in prop::sample::select(SHAPES), a in "\\PC{1,8}", b in "[ -~]{1,8}",
    ) {
        let given = values(&[("a", &a), ("b", &b)]);
        let uri = address(shape).expand(&given);
        let mut context = SimpleContext::new();
        given.iter().for_each(|(name, value)| drop(context.insert(name, value.clone())));
        let oracle = UriTemplateStr::new(shape).unwrap().expand::<UriSpec, _>(&context).unwrap();
        prop_assert_eq!(&uri, &oracle.to_string());
        prop_assert_eq!(address(shape).matches(&uri), Some(given));
    }

    #[test]
    fn any_path_matches_back(path in "[ -~张]{1,20}") {
        let given = values(&[("path", &path)]);
        let folder = address("docs://文档/{+path}");
        prop_assert_eq!(folder.matches(&canonical(&folder.expand(&given))), Some(given));
    }

    #[test]
    fn a_readable_uri_is_the_same_uri(uri in "a:(%E5%BC%A0|%E5|%2F|%20|%25|%1B|%E2%80%AE|%|张|a){0,8}") {
        let shown = readable(&uri);
        prop_assert_eq!(canonical(&shown), canonical(&uri));
        let unsafe_to_show = [' ', '\x1b', '\u{202e}'];
        prop_assert!(!shown.contains("%E5%BC%A0") && !shown.contains(unsafe_to_show));
    }

    #[test]
    fn templates_that_share_a_uri_overlap(
        first in "x:([ab/.]|\\{[+/.]?[p-z]\\}){1,5}", second in "x:([ab/.]|\\{[+/.]?[p-z]\\}){1,5}",
        value in "[ab]{1,2}",
    ) {
        if let (Ok(first), Ok(second)) = (Address::parse(&first), Address::parse(&second)) {
            let given: Values = first.variables().map(|name| (name.into(), value.clone())).collect();
            let uri = first.expand(&given);
            prop_assert!(first.matches(&uri).is_some());
            prop_assert!(second.matches(&uri).is_none() || first.overlaps(&second));
        }
    }

    #[test]
    fn no_text_makes_the_parser_panic(source in "x:[{}?&#=+/,%a张]{0,12}", uri in "x:\\PC{0,8}") {
        if let Ok(address) = Address::parse(&source)
            && let Some(found) = address.matches(&uri)
        {
            prop_assert!(address.matches(&address.expand(&found)).is_some());
        }
    }
}

/// Run with `RFC6570_SUITE` set to a checkout of uri-templates/uritemplate-test.
#[test]
#[ignore = "needs the public test suite"]
fn agrees_with_the_rfc_6570_suite() {
    let folder = std::path::PathBuf::from(std::env::var_os("RFC6570_SUITE").unwrap());
    let (mut agreed, mut refused, mut invalid, mut composite) = (0, 0, 0, 0);
    for file in ["spec-examples", "spec-examples-by-section", "extended-tests", "negative-tests"] {
        let text = std::fs::read_to_string(folder.join(format!("{file}.json"))).unwrap();
        let groups: serde_json::Map<_, _> = serde_json::from_str(&text).unwrap();
        for group in groups.values() {
            for case in group["testcases"].as_array().unwrap() {
                let Ok(address) = Address::parse(&format!("x:{}", case[0].as_str().unwrap()))
                else {
                    *(if case[1] == false { &mut invalid } else { &mut refused }) += 1;
                    continue;
                };
                assert_ne!(case[1], false, "{case} is invalid");
                let given = address.variables().map(|name| (name, &group["variables"][name]));
                let given: Vec<_> = given.filter(|(_, value)| !value.is_null()).collect();
                if address.required_variables().any(|name| group["variables"][name].is_null())
                    || given.iter().any(|(_, v)| {
                        v.is_array() || v.is_object() || *v == "" || v.to_string().contains("%2F")
                    })
                {
                    composite += 1;
                    continue;
                }
                let given: Values = (given.into_iter())
                    .map(|(name, value)| (name.into(), cuebook_core::item::cell_text(value)))
                    .collect();
                let expected = format!("x:{}", case[1].as_str().or(case[1][0].as_str()).unwrap());
                assert_eq!(canonical(&address.expand(&given)), canonical(&expected), "{case}");
                let found = address.matches(&expected).unwrap_or_else(|| panic!("{case}"));
                assert_eq!(canonical(&address.expand(&found)), canonical(&expected), "{case}");
                agreed += 1;
            }
        }
    }
    println!(
        "{agreed} agree, {invalid} invalid and refused, {refused} valid but not matchable, {composite} need a list, a map, or a missing, empty or pre-encoded value"
    );
    assert!(agreed > 0);
}
