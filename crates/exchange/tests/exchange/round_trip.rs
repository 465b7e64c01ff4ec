use cuebook_core::{checks::*, item::*, summary::Summary};
use cuebook_exchange::Outcome;
use cuebook_workspace::*;
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::support::Fixture;

const PIECES: &[&str] = &[
    "a",
    "A",
    "张",
    " ",
    "\t",
    "\n",
    "\n",
    "\r",
    "\r\n",
    "---",
    "...",
    "<!-- user -->",
    "-->",
    "#",
    "<!-- line \"x\" -->",
    ": ",
    "\"",
    "'",
    "\\",
    "/",
    ".",
    "{",
    "- ",
    "|",
    "null",
    "1.10",
    "7",
    "true",
    "con",
    ".md",
    "\u{feff}",
    "\u{85}",
    "\u{a0}",
    "\u{2028}",
    "\0",
    "{% include \"a\" %}",
];

fn text() -> BoxedStrategy<String> {
    let awkward = vec(select(PIECES), 0..6).prop_map(|pieces| pieces.concat());
    prop_oneof![3 => awkward, 1 => select(&["a", "A", "b"][..]).prop_map(String::from)].boxed()
}

fn file() -> impl Strategy<Value = Option<StoredFile>> {
    let name = prop_oneof![text(), Just("a.png".to_owned())];
    proptest::option::of((name, 0..2u8).prop_map(|(name, byte)| StoredFile {
        hash: content_hash(&[byte]),
        name,
        mime_type: "image/png".into(),
        size: 1,
    }))
}

fn role() -> impl Strategy<Value = Role> {
    select(&[Role::User, Role::Assistant][..])
}

fn prompt() -> impl Strategy<Value = Body> {
    let types = select(&[ValueType::Text, ValueType::Choice, ValueType::List][..]);
    let argument = (text(), text(), types, any::<bool>(), text(), vec(text(), 0..2)).prop_map(
        |(name, description, value_type, required, default, choices)| Argument {
            name,
            description,
            value_type,
            required,
            default,
            choices,
        },
    );
    let block = prop_oneof![
        4 => text().prop_map(|text| Block::Text { text }),
        1 => file().prop_map(|file| Block::Image { file }),
        1 => file().prop_map(|file| Block::Audio { file }),
        1 => text().prop_map(|uri| Block::Resource { uri }),
        1 => text().prop_map(|uri| Block::Link { uri }),
    ];
    let message = (role(), block).prop_map(|(role, block)| Message { role, block });
    (vec(argument, 0..2), vec(message, 0..4))
        .prop_map(|(arguments, messages)| Body::Prompt(Prompt { arguments, messages }))
}

fn resource() -> impl Strategy<Value = Body> {
    let path = || std::env::temp_dir().join("cuebook-linked").display().to_string();
    let content = prop_oneof![
        3 => (text(), any::<bool>()).prop_map(|(text, template)| Content::Text { text, template }),
        1 => file().prop_map(|file| Content::File { file }),
        1 => Just(Content::LinkedFile { path: path() }),
        1 => (text(), text(), text()).prop_map(move |(key, title, description)| {
            Content::LinkedFolder { path: path(), overrides: [(key, Summary { title, description })].into() }
        }),
    ];
    let typed = vec![json!(null), json!(7), json!(1.5), json!(false), json!([[1], {"a": []}])];
    let cell = prop_oneof![text().prop_map(Value::from), select(typed)];
    let known = (vec(text(), 0..3), vec(vec(cell, 0..3), 0..3), text(), text(), any::<bool>())
        .prop_map(|(columns, rows, title, description, render_others)| KnownValues {
            columns,
            rows,
            title,
            description,
            render_others,
        });
    let annotations =
        (vec(role(), 0..2), proptest::option::of(0f32..1.0)).prop_map(|(audience, priority)| {
            Annotations { audience, priority, last_modified: "2027-01-31T09:00:00Z".into() }
        });
    let uri = prop_oneof![text(), select(&["a://b", "a://{+path}"][..]).prop_map(String::from)];
    let mime_type = select(&["", "text/html"][..]).prop_map(String::from);
    (uri, mime_type, content, vec(text(), 0..2), known, annotations, any::<bool>()).prop_map(
        |(uri, mime_type, content, also, known, annotations, list_stats)| {
            Body::Resource(Resource {
                uri,
                mime_type,
                content,
                also,
                known,
                annotations,
                list_stats,
            })
        },
    )
}

fn skill() -> impl Strategy<Value = Body> {
    let one_of = |usual: &'static [&str]| prop_oneof![1 => text(), 2 => select(usual).prop_map(String::from)];
    let header = one_of(&[
        "",
        "license: MIT",
        "# why\nmetadata:\n  a: b\n",
        "name: x",
        "cuebook: 1",
        "a: [b] [c]",
        "  x",
    ]);
    let path = one_of(&["a.md", "A.md", "a", "a/b.md", "a/SKILL.md", "skill.md", "../x"]);
    let content = prop_oneof![
        text().prop_map(|text| SkillFile::Text { text }),
        Just(SkillFile::of("a", &[0])),
    ];
    (header, text(), proptest::collection::btree_map(path, content, 0..3))
        .prop_map(|(header, text, files)| Body::Skill(Skill { header, text, files }))
}

fn item() -> impl Strategy<Value = Item> {
    let snippet = text().prop_map(|text| Body::Snippet(Snippet { text }));
    let icon = (text(), vec(text(), 0..2)).prop_map(|(mime_type, sizes)| Icon {
        src: "https://a.example/i".into(),
        mime_type,
        sizes,
    });
    (text(), text(), text(), vec(icon, 0..2), prop_oneof![prompt(), resource(), snippet, skill()])
        .prop_map(|(name, title, description, icons, body)| Item {
            name,
            title,
            description,
            icons,
            body,
        })
}

fn checks() -> BoxedStrategy<Checks> {
    let (texts, values) =
        (|| vec(text(), 0..2), proptest::collection::btree_map(text(), text(), 0..2));
    let limits = (proptest::option::of(text()), proptest::option::of(0..3u32));
    let example = (text(), values, text(), texts(), texts(), limits).prop_map(
        |(name, values, uri, contains, omits, (equals, max_tokens))| Example {
            name,
            values,
            uri,
            contains,
            omits,
            equals,
            max_tokens,
        },
    );
    let question = (text(), text()).prop_map(|(ask, picks)| Question { ask, picks });
    (vec(example, 0..2), vec(question, 0..2), texts())
        .prop_map(|(examples, questions, allow)| Checks { examples, questions, allow })
        .boxed()
}

fn state(f: &Fixture) -> impl PartialEq + std::fmt::Debug + use<> {
    let state = f.workspace.read(|store| {
        let mut items = store.items()?;
        items.sort_by_key(|item| item.id);
        let items = items.into_iter().map(|item| {
            let served = item.served.map(|served| store.content(served).unwrap());
            (
                item.id,
                store.draft(item.id).unwrap(),
                served,
                item.filing,
                item.mode,
                store.checks(item.id).unwrap(),
            )
        });
        Ok((store.info()?, items.collect::<Vec<_>>()))
    });
    state.unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn export_then_import_gives_the_same_workspace_and_the_same_bytes(
        items in vec((item(), checks(), text(), vec(text(), 0..2), select(&[Mode::Live, Mode::Held, Mode::Hidden][..]), proptest::option::of(text())), 0..16),
        (title, instructions) in (text(), text()),
    ) {
        let (f, copy) = (Fixture::new(), Fixture::new());
        f.workspace.edit(|edit| {
            edit.set_info(&WorkspaceInfo { name: "mine".into(), title, instructions })?;
            for ((mut item, mut checks, folder, tags, mode, retyped), number) in items.into_iter().zip(1..) {
                edit.store_file("", &[0]).and(edit.store_file("", &[1]))?;
                let id = ItemId::from_u128(number);
                edit.create(id, &item, &Filing { folder, tags }, Author::Restore)?;
                checks.questions.retain(|_| item.kind() == Kind::Resource);
                edit.set_checks(id, &checks)?;
                edit.set_mode(id, mode).and(edit.settle())?;
                item.edit_templates(|_, _| retyped.clone());
                if let (Body::Skill(skill), Some(text)) = (&mut item.body, retyped) {
                    skill.text = text;
                }
                edit.save(id, edit.summary(id)?.draft, &item, Author::Studio)?;
            }
            Ok(())
        }).unwrap();
        f.export().unwrap();
        for entry in copy.import_from(&f.folder) {
            prop_assert_eq!(entry.outcome, Outcome::Created, "{:?}", entry);
        }
        copy.export().unwrap();
        let (first, second) = (f.files(), copy.files());
        for (path, text) in &first {
            prop_assert_eq!(Some(text), second.get(path), "{}", path);
        }
        prop_assert_eq!(first.len(), second.len());
        prop_assert_eq!(state(&f), state(&copy));
        prop_assert!(f.outcomes().iter().all(|outcome| *outcome == Outcome::Unchanged));
    }
}
