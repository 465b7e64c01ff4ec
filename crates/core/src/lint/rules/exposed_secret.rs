use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::arguments;
use crate::{
    Phrase,
    item::{Content, Field, Item, cell_text},
    lint::{Level, Reading, Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "exposed-secret",
    level: Level::Error,
    finds: "What looks like a private key, a provider's token, a password in a URL, or a long random \
        value given to a name such as `api_key`. Placeholders pass. The report never quotes it.",
    why: || {
        phrase!(
            "It goes to every agent and its model's provider, and into each export. Remove it and revoke it, since the history keeps it"
        )
    },
    bad: "# snippets/database.md\nConnect to postgres://app:k8Rw2pQz7Lm4@db.internal/shop.",
    good: "# snippets/database.md\nConnect to the address in $DATABASE_URL.",
    always: true,
    in_draft,
    in_reading,
    ..Rule::WARNING
};

/// The one group that takes part in a match is the secret.
static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x-u)
        -----BEGIN[A-Z\x20]*PRIVATE\x20KEY-----(?:\s|\\n)*([A-Za-z0-9+/]{40,})
        | \b( (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{35} | eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}
            | (?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|xox[abprs]-|sk-|[sr]k_live_)[\w-]{20,} )
        | ://[\w.-]*:([\w.~%!*+-]{8,})@
        | (?i: (?:api[_-]?key|access[_-]?key|secret|token|password)["']?\s*[:=]\s*["']? | bearer\x20 )
            ([\w+/-]{20,})"#;
    Regex::new(pattern).expect("the pattern is valid")
});

const PLACEHOLDERS: [&str; 9] =
    ["example", "xxxx", "your", "12345", "abcde", "passw", "secret", "sample", "change"];

/// Blanks any secret that the phrase would quote.
pub fn without_secrets(mut phrase: Phrase) -> Phrase {
    let blank =
        |found: &Captures| if is_real(found) { "…".to_owned() } else { found[0].to_owned() };
    for (_, value) in &mut phrase.values {
        *value = SECRET.replace_all(value, blank).into_owned();
    }
    phrase.cause = phrase.cause.map(|cause| Box::new(without_secrets(*cause)));
    phrase
}

fn is_real(found: &Captures) -> bool {
    found.iter().skip(1).flatten().any(|secret| {
        let lower = secret.as_str().to_ascii_lowercase();
        let has_digit = lower.contains(|c: char| c.is_ascii_digit());
        // Words joined by hyphens are a name; a key has a long unbroken run.
        let is_unbroken = lower.split(['-', '_']).any(|run| run.len() >= lower.len().min(12));
        (has_digit || lower.starts_with("akia"))
            && is_unbroken
            && !PLACEHOLDERS.iter().any(|word| lower.contains(word))
    })
}

pub fn line_with_secret(text: &str) -> Option<usize> {
    let start = SECRET.captures_iter(text).find(is_real)?.get(0)?.start();
    Some(text[..start].matches('\n').count() + 1)
}

fn in_draft(Subject { item, checks, .. }: &Subject) -> Vec<Spot> {
    let mut spots = Vec::new();
    let mut search = |field, place: Phrase, text: &str| {
        let found = line_with_secret(text)
            .map(|line| phrase!("Line {line} has what looks like a secret", line));
        spots.extend(found.map(|found| Spot::new(field, place.because(found))));
    };
    search(Field::Name, phrase!("The title"), &item.title);
    search(Field::Description, phrase!("The description"), &item.description);
    for (index, argument) in arguments(item) {
        let text = format!(
            "{}: {} {} {}",
            argument.name,
            argument.default,
            argument.description,
            argument.choices.join(" ")
        );
        search(
            Field::Argument { index },
            phrase!("The argument “{name}”", name = argument.name),
            &text,
        );
    }
    for (field, text) in item.templates() {
        match field {
            Field::Message { index } => {
                search(field, phrase!("Message {number}", number = index + 1), text)
            }
            Field::Content if item.resource().is_some() => {}
            _ => search(field, phrase!("The text"), text),
        }
    }
    if let Some(resource) = item.resource() {
        search(Field::Uri, phrase!("The address"), &resource.uri);
        item.texts().into_iter().for_each(|text| search(Field::Content, phrase!("The text"), text));
        let row = |cells: &Vec<_>| {
            let cells = resource.known.columns.iter().zip(cells);
            cells
                .map(|(name, cell)| format!("{name}: {} ", cell_text(cell).replace('\n', " ")))
                .collect()
        };
        let rows: Vec<String> = resource.known.rows.iter().map(row).collect();
        search(Field::Rows, phrase!("The table"), &rows.join("\n"));
    }
    if let Some(skill) = item.skill() {
        search(Field::Content, phrase!("The header"), &skill.header);
        search(Field::Content, phrase!("The text"), &skill.text);
        for (path, file) in &skill.files {
            search(Field::Content, phrase!("{path}", path), file.text().unwrap_or_default());
        }
    }
    for example in &checks.examples {
        let values = example.values.iter().map(|(name, value)| format!("{name}: {value}"));
        let expected = example.contains.iter().chain(&example.omits).chain(&example.equals);
        let text = Vec::from_iter(values.chain(expected.chain([&example.uri]).cloned())).join("\n");
        search(Field::Checks, phrase!("The check “{name}”", name = example.name), &text);
    }
    spots
}

/// Files only: what was typed has been searched where it stands.
fn in_reading(item: &Item, reading: &Reading) -> Option<Spot> {
    if !reading.is_text || matches!(item.resource()?.content, Content::Text { .. }) {
        return None;
    }
    let (line, uri) = (line_with_secret(str::from_utf8(&reading.bytes).ok()?)?, &reading.place);
    Some(Spot::new(
        Field::Content,
        phrase!("Line {line} of {uri} has what looks like a secret", line, uri),
    ))
}
