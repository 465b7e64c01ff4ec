//! The text of docs/rules.md.

use super::{Level, RULES};

pub fn reference() -> String {
    let mut text = String::from(
        "# Rules\n\n<!-- Generated from crates/core/src/lint/rules by `cargo test -p cuebook-exchange`. -->\n\n\
         What Problems and `cuebook check` look for. [Checks](checks.md) says how to silence a rule.\n\n\
         | Rule | Level | One-click fix |\n|---|---|---|\n",
    );
    for rule in RULES {
        let level = if rule.level == Level::Error { "error" } else { "warning" };
        let fix = if rule.has_fix { "yes" } else { "no" };
        text += &format!("| [{0}](#{0}) | {level} | {fix} |\n", rule.name);
    }
    for rule in RULES {
        text += &format!(
            "\n## {}\n\n{}\n\n{}.\n\n```yaml\n{}\n```\n\nInstead:\n\n```yaml\n{}\n```\n",
            rule.name,
            rule.finds,
            (rule.why)(),
            rule.bad,
            rule.good,
        );
    }
    text
}
