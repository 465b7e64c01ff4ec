use std::{fs, path::Path};

use cuebook_core::lint::{RULES, reference};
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
fn the_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.md");
    if fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n") != reference() {
        fs::write(&path, reference()).unwrap();
        panic!("docs/rules.md was out of date, and has been written again");
    }
}
