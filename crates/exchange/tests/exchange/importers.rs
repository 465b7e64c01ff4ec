//! What each tool's files render as once they are imported.

use cuebook_core::{Values, item::ValueType, render::Rendered};
use cuebook_exchange::Outcome::*;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

fn imported(path: &str, text: &str) -> Fixture {
    let f = Fixture::new();
    f.write(path, text);
    let report = f.import();
    assert!(report.iter().all(|e| e.outcome == Created && !e.needs_attention()), "{report:?}");
    f
}

/// The messages joined by `|`, with `>` before an assistant's.
fn render(f: &Fixture, name: &str, values: &[(&str, &str)]) -> String {
    let values: Values = values.iter().map(|(k, v)| (k.to_string(), v.to_string())).collect();
    let messages = f.catalog().render(name, &values).unwrap().messages;
    let texts =
        messages.into_iter().map(|message| match (message.role.as_str(), message.content) {
            ("user", Rendered::Text { text, .. }) => text,
            (_, Rendered::Text { text, .. }) => format!(">{text}"),
            other => panic!("{other:?}"),
        });
    texts.collect::<Vec<_>>().join("|")
}

#[test]
fn claude_code_positions_are_told_from_prices_and_code() {
    let rest = ", at $3 per run or $1,000 or $7.\n`awk $1`\n```sh\necho $2 {{ x }}\n```\n!`date`";
    let header = "---\nargument-hint: [issue] [due-date]\ndescription: Fix: fast\n---\n";
    let f = imported("fix.md", &format!("{header}Fix $1 by $2, not \\$1{rest}"));
    let text = render(&f, "fix", &[("issue", "A"), ("due_date", "B")]);
    assert_eq!(text, format!("Fix A by B, not $1{rest}"));
    assert_eq!(f.draft("fix").description, "Fix: fast");
    assert_noted(&f.import(), "fix", Unchanged, "never run");

    let f = imported("a.md", "---\narguments: [from, to]\n---\n$from $1 $ARGUMENTS[0] $0 $HOME");
    assert_eq!(render(&f, "a", &[("from", "F"), ("to", "T")]), "F T F F $HOME");
}

#[test]
fn typed_text_follows_a_command_that_has_no_place_for_it() {
    let f = imported(".claude/commands/a.md", "Go.\n");
    assert_eq!(render(&f, "a", &[]), "Go.\n");
    assert_eq!(render(&f, "a", &[("arguments", "x")]), "Go.\n\nARGUMENTS: x");
    let f = imported(".gemini/commands/git/commit.toml", "prompt = 'See !{git diff} {{x}}'");
    assert_eq!(render(&f, "git-commit", &[("args", "y")]), "See !{git diff} {{x}}\n\ny");
    let f = imported("translate/system.md", "To {{lang}}, {{ vue }}.\n");
    assert_eq!(
        render(&f, "translate", &[("lang", "de"), ("input", "i")]),
        "To de, {{ vue }}.\n\ni"
    );
}

#[test]
fn a_vscode_hint_is_no_default() {
    let text = "````prompt\n---\nname: Ask\n---\n${input:who:a name} ${file} ${x}\n````\n";
    let f = imported("prompts/ask.prompt.md", text);
    assert_eq!(render(&f, "ask", &[("who", "W"), ("file", "F")]), "W F ${x}");
    let who = f.draft("ask").prompt().unwrap().arguments[0].clone();
    assert_eq!((&*who.description, &*who.default, who.required), ("a name", "", true));
}

#[test]
fn settings_are_kept_out_of_sight_and_credentials_not_at_all() {
    let f = imported("ts.mdc", "---\nglobs: *.ts, *.tsx\n---\nBe strict.");
    assert_eq!(f.render("ts"), "Be strict.");
    assert!(f.draft("ts").texts()[0].contains("*.ts, *.tsx"));
    let f = imported("a.prompty", "---\nmodel:\n  id: small\n  api_key: hunter2\n---\nHi");
    let source = f.draft("a").texts().concat();
    assert!(source.contains("small") && !source.contains("hunter2"), "{source}");
}

#[test]
fn prompty_has_roles_types_and_fields() {
    let header = "---\ninputs:\n  n: 3\n  who:\n    kind: object\n    default: {name: Kim}\n---\n";
    let f = imported(
        "a.prompty",
        &format!("{header}system:\n{{{{who.name}}}}\n\n# assistant[a=b]:\n{{{{n + 1}}}}\n"),
    );
    assert_eq!(render(&f, "a", &[]), "Kim|>4");
    assert_noted(&f.import(), "a", Unchanged, "no system role");
}

#[test]
fn dotprompt_has_blocks_and_partials() {
    let f = Fixture::new();
    f.write("_sign.prompt", "Bye {{name}}");
    f.write("bad.prompt", "{{#if a}}\nx");
    f.write("helper.prompt", "{{shout a}}");
    f.write(
        "a.prompt",
        "# Note\n---\ninput:\n  schema:\n    name: string, who\n    loud?: boolean\n    tone(enum): [dry, warm]\n    list(array): string\n  default:\n    tone: dry\n---\n{{! gone }}\n{{#each list}}\n{{@index}}. {{this}}\n{{/each}}\n{{#if loud}}!{{else}}{{tone}}{{/if}} \\{{x}}\n{{role \"model\"}}\n{{> sign}}",
    );
    let report = f.import();
    let values = [("name", "N"), ("list", "a,b"), ("loud", "false")];
    assert_eq!(render(&f, "a", &values), "0. a\n1. b\ndry {{x}}|>Bye N");
    assert_eq!(f.draft("a").prompt().unwrap().arguments[2].value_type, ValueType::Choice);
    assert_noted(&report, "bad", Failed, "“if” is never closed");
    assert_noted(&report, "helper", Failed, "{{shout a}}");
}

#[test]
fn github_models_replaces_only_the_exact_form() {
    let f = imported("a.yml", "messages:\n- role: user\n  content: '{{a}} {{ a }}'\n");
    assert_eq!(render(&f, "a", &[("a", "A")]), "A {{ a }}");
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let plain = "act,prompt\n翻译,\"请把下面的文字翻译成${目标 语言:英文}，\n再翻译成${目标 语言:法文}。\"\n翻译,另一个\n";
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        plain.into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into_bytes(),
        format!("My prompts\n\n{}", plain.replace(',', ";").replace("act;prompt", "Act;PROMPT"))
            .into_bytes(),
        encoding_rs::GBK.encode(plain).0.into_owned(),
        utf16,
    ] {
        let f = Fixture::new();
        f.write("a.csv", bytes);
        assert_eq!(f.outcomes(), [Created, Created]);
        assert_eq!(f.render("翻译"), "请把下面的文字翻译成英文，\n再翻译成法文。");
        assert_eq!(
            render(&f, "翻译", &[("目标_语言", "X")]),
            "请把下面的文字翻译成X，\n再翻译成X。"
        );
        assert_eq!(f.render("翻译-2"), "另一个");
    }
}

#[test]
fn langfuse_takes_the_production_version_and_its_includes() {
    let f = Fixture::new();
    f.write(
        "export.json",
        r#"[{"name": "a", "version": 1, "labels": ["production"], "prompt": "{{{x}}} @@@langfusePrompt:name=b|version=1@@@"},
            {"name": "a", "version": 2, "prompt": "newer"},
            {"name": "b", "version": 1, "prompt": "old"},
            {"name": "b", "version": 2, "prompt": [{"role": "assistant", "content": "{{ 名 }}"}]},
            {"name": "c", "version": 1, "prompt": "@@@langfusePrompt:name=c|label=latest@@@"}]"#,
    );
    assert_noted(&f.import(), "export", Failed, "circle");
    assert_eq!(render(&f, "a", &[("x", "X")]), "{X} old");
    assert_eq!(render(&f, "b", &[("名", "N")]), ">N");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn only_the_variables_change(bodies in prop::collection::vec(
        r"x(\{|\}|\{\{|\{%|%\}|\{#|#\}|\{% (end)?raw %\}|\{% if a %\}|\n|\n| |-|字|\$ARGUMENTS){0,14}", 60,
    )) {
        let f = Fixture::new();
        for (n, body) in bodies.iter().enumerate() {
            f.write(&format!("{n}.md"), format!("---\nmodel: '#}}'\n---\n{body}"));
        }
        f.import();
        for (n, body) in bodies.iter().enumerate() {
            let value = if body.contains("$ARGUMENTS") { "{{ v }}" } else { "" };
            let text = render(&f, &n.to_string(), &[("arguments", value)]);
            let filled = body.replace("$ARGUMENTS", value);
            // Only blank lines at the end may go.
            let dropped = filled.strip_prefix(&text).unwrap();
            prop_assert!(dropped.is_empty() || dropped.starts_with('\n') && dropped.trim().is_empty());
        }
    }
}
