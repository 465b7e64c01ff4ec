use std::{fs, path::Path};

use cuebook_core::lint::{Level, RULES};
use cuebook_exchange::Outcome;

use crate::support::Fixture;

/// Imports files that each stand under a line `# PATH`.
pub fn workspace_of(example: &str) -> Fixture {
    let f = Fixture::new();
    write(&f, "# workspace.yaml\nname: example");
    write(&f, example);
    for entry in f.import_from(&f.folder) {
        assert_ne!(entry.outcome, Outcome::Failed, "{entry:?}");
    }
    f
}

pub fn write(f: &Fixture, files: &str) {
    for file in format!("\n{files}").split("\n# ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        let path = f.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn broken_rules(f: &Fixture) -> Vec<&'static str> {
    let items = f.catalog().problems().unwrap();
    let mut rules: Vec<_> = items.iter().flat_map(|item| &item.problems).map(|p| p.rule).collect();
    rules.dedup();
    rules
}

#[test]
fn each_rule_faults_its_bad_example_alone_and_its_fix_settles() {
    for rule in RULES {
        assert_eq!(broken_rules(&workspace_of(rule.good)), [""; 0], "{}", rule.name);
        let f = workspace_of(rule.bad);
        assert_eq!(broken_rules(&f), [rule.name]);
        let item = f.catalog().problems().unwrap().remove(0);
        assert_eq!(item.problems[0].fix.is_some(), rule.has_fix, "{}", rule.name);
        let Some((_, fix)) = item.problems[0].fix.clone() else { continue };
        let before = f.workspace.edit(|edit| edit.fix(item.id, fix)).unwrap();
        assert!(!broken_rules(&f).iter().any(|name| [rule.name, "refused-draft"].contains(name)));
        f.workspace.edit(|edit| edit.restore(item.id, before)).unwrap();
        assert_eq!(broken_rules(&f), [rule.name]);
    }
}

#[test]
fn secrets_are_told_from_placeholders_and_never_quoted() {
    let random = "q7Zr2Lk9Vb4Nw8Xc3Hd6Tm1Ys5Pf0Gj7RaEu";
    for start in ["ghp_", "sk-proj-", "API_KEY=", "Bearer ", "密钥是sk-"] {
        let f = workspace_of(&format!(
            "# prompts/p.md\n---\nchecks: [{{ equals: other }}]\n---\n{start}{random}\n\
             # prompts/q.md\n<!-- user resource: a://b?{start}{random} -->"
        ));
        assert!(broken_rules(&f).contains(&"exposed-secret"), "{start}");
        assert!(
            !format!("{:?}", f.catalog().problems().unwrap()).contains(&random[..8]),
            "{start}"
        );
    }
    let harmless = "# snippets/s.md\napi_key: YOUR_API_KEY_GOES_HERE_1 token = process_env_github_token \
        postgres://user:password@host sk-learn-is-a-library-for-python-3";
    assert_eq!(broken_rules(&workspace_of(harmless)), [""; 0]);
}

#[test]
fn a_secret_is_found_in_every_part_of_a_skill() {
    let secret = "ghp_q7Zr2Lk9Vb4Nw8Xc3Hd6Tm1Ys5Pf0Gj7RaEu";
    for [header, text, script] in [[secret, "x", "x"], ["x", secret, "x"], ["x", "x", secret]] {
        let f = workspace_of(&format!(
            "# skills/ship/SKILL.md\n---\ndescription: Tags a release\nlicense: {header}\n---\n{text}\n\
             # skills/ship/run.sh\n{script}"
        ));
        assert_eq!(broken_rules(&f), ["exposed-secret"]);
    }
}

#[test]
fn the_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.md");
    if fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n") != reference() {
        fs::write(&path, reference()).unwrap();
        panic!("docs/rules.md was out of date, and has been written again");
    }
}

/// The text of docs/rules.md.
fn reference() -> String {
    let mut text = String::from(
        "# Rules\n\n<!-- Generated from crates/core/src/lint/rules by `cargo test -p cuebook-exchange`. -->\n\n\
         What Problems and `cuebook check` look for. [Checks](checks.md) says how to silence a rule.\n\n",
    );
    // Aligned, as the formatter would leave it.
    let link = |name| format!("[{name}](#{name})");
    let width = RULES.iter().map(|rule| link(rule.name).len()).max().unwrap_or(0);
    text += &format!("| {:width$} | Level   | One-click fix |\n", "Rule");
    text += &format!("| {:-<width$} | ------- | ------------- |\n", "");
    for rule in RULES {
        let level = if rule.level == Level::Error { "error" } else { "warning" };
        let fix = if rule.has_fix { "yes" } else { "no" };
        text += &format!("| {:width$} | {level:7} | {fix:13} |\n", link(rule.name));
    }
    for rule in RULES {
        text += &format!(
            "\n## {}\n\n{}\n\n{}.\n\n```text\n{}\n```\n\nInstead:\n\n```text\n{}\n```\n",
            rule.name,
            rule.finds,
            (rule.why)(),
            rule.bad,
            rule.good,
        );
    }
    text
}
