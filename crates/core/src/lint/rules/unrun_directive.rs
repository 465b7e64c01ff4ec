use std::sync::LazyLock;

use regex::Regex;

use crate::{
    Phrase,
    item::{Field, Item},
    lint::{Rule, Spot, Subject},
    phrase,
    summary::shorten,
};

pub const RULE: Rule = Rule {
    name: "unrun-directive",
    finds: "A prompt that relies on an agent to run a command or read a file before sending it, \
        as Claude Code and Gemini CLI do for their own command files: ``!`command` ``, \
        `!{command}` or `@{file}`.",
    why: || {
        phrase!("A served prompt is only text, so the model gets the directive and not its output")
    },
    bad: "# prompts/commit.md\n---\ndescription: Writes a message for the staged diff.\n---\n\
        Describe this change: !`git diff --staged`",
    good: "# prompts/commit.md\n---\ndescription: Writes a message for the staged diff.\n---\n\
        Run `git diff --staged`, and describe the change.",
    in_draft,
    ..Rule::WARNING
};

const SHOWN: usize = 5;
const SHOWN_CHARS: usize = 60;

/// After a second brace or a `%`, it is a tag of the template.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|\s)(!`[^`\n]+`|[!@]\{[^{%#\n][^}\n]*\})").expect("the pattern is fixed")
});

fn in_draft(subject: &Subject) -> Vec<Spot> {
    unrun_directives(subject.item).map(|(field, phrase)| Spot::new(field, phrase)).collect()
}

/// A sentence for each message that has any.
pub fn unrun_directives(item: &Item) -> impl Iterator<Item = (Field, Phrase)> {
    let messages = item.prompt().map(|_| item.templates()).into_iter().flatten();
    messages.filter_map(|(field, text)| {
        let found = DIRECTIVE.captures_iter(text).map(|found| shorten(&found[1], SHOWN_CHARS));
        let directive = found.take(SHOWN).reduce(|all, next| format!("{all}, {next}"))?;
        let phrase = phrase!(
            "No agent runs or reads {directive} in a served prompt. Ask the model to do it instead",
            directive
        );
        Some((field, phrase))
    })
}
