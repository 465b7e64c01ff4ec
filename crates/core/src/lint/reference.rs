//! The text of docs/rules.md.

use super::{Level, RULES};

pub fn reference() -> String {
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
