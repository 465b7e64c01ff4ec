//! Two revisions of an item, side by side.

use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::item::{Block, Body, Content, Item, Skill, SkillFile};

const CONTEXT_LINES: usize = 3;
/// After this, the rest is shown as replaced outright.
const PATIENCE: Duration = Duration::from_millis(500);

/// One line on each side. A row with neither stands for unchanged lines that were left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct DiffRow {
    pub changed: bool,
    /// Runs of text, each marked if it is what differs within the line.
    pub old: Option<Vec<(bool, String)>>,
    pub new: Option<Vec<(bool, String)>>,
}

pub fn items(old: Option<&Item>, new: &Item) -> Vec<DiffRow> {
    texts(&old.map(outline).unwrap_or_default(), &outline(new))
}

pub fn texts(old: &str, new: &str) -> Vec<DiffRow> {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let mut rows = Vec::new();
    for group in diff.grouped_ops(CONTEXT_LINES) {
        if !rows.is_empty() {
            rows.push(DiffRow::default());
        }
        for operation in group {
            let (mut old, mut new) = (Vec::new(), Vec::new());
            for change in diff.iter_inline_changes(&operation) {
                let runs = change
                    .iter_strings_lossy()
                    .map(|(marked, run)| (marked, run.replace('\n', "")));
                let line: Vec<_> = runs.collect();
                old.extend((change.tag() != ChangeTag::Insert).then(|| line.clone()));
                new.extend((change.tag() != ChangeTag::Delete).then_some(line));
            }
            let (changed, count) =
                (operation.tag() != similar::DiffTag::Equal, old.len().max(new.len()));
            let (mut old, mut new) = (old.into_iter(), new.into_iter());
            rows.extend((0..count).map(|_| DiffRow { changed, old: old.next(), new: new.next() }));
        }
    }
    rows
}

/// Every field that is filled in, as lines: the settings as YAML, then the content as it is.
fn outline(item: &Item) -> String {
    let mut settings = item.clone();
    let content = match &mut settings.body {
        Body::Prompt(prompt) => {
            let messages = prompt.messages.drain(..).map(|message| {
                let content = match message.block {
                    Block::Text { text } => text,
                    block => yaml(serde_json::json!(block)).trim_end().to_owned(),
                };
                format!("\n── {} ──\n{content}\n", message.role.as_str())
            });
            messages.collect()
        }
        Body::Resource(resource) => match &mut resource.content {
            Content::Text { text, .. } => format!("\n{}\n", std::mem::take(text)),
            _ => String::new(),
        },
        Body::Snippet(snippet) => format!("\n{}\n", std::mem::take(&mut snippet.text)),
        Body::Skill(skill) => {
            let Skill { header, text, files } = std::mem::take(skill);
            let files = files.into_iter().map(|(path, file)| match file {
                SkillFile::Text { text } => format!("\n── {path} ──\n{text}\n"),
                SkillFile::Stored { file } => {
                    format!("\n── {path} ──\n{}", yaml(serde_json::json!(file)))
                }
            });
            format!("{header}\n\n{text}\n{}", files.collect::<String>())
        }
    };
    let mut settings = serde_json::json!(settings);
    let body = settings["body"].take();
    yaml(settings) + &yaml(body) + &content
}

fn yaml(mut value: Value) -> String {
    if is_filled(&mut value) {
        serde_saphyr::to_string(&value).unwrap_or_default()
    } else {
        String::new()
    }
}

/// Drops the empty fields inside `value`, and says whether anything is left.
fn is_filled(value: &mut Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(entries) => {
            entries.iter_mut().for_each(|entry| _ = is_filled(entry));
            !entries.is_empty()
        }
        Value::Object(fields) => {
            fields.retain(|key, field| key != "kind" && is_filled(field));
            !fields.is_empty()
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::item::Snippet;

    #[test]
    fn pairs_changed_lines_and_marks_the_words() {
        let snippet = |text: &str| Item::new("s", Body::Snippet(Snippet { text: text.into() }));
        let rows = items(Some(&snippet("Be brief today")), &snippet("Be kind today"));
        let line = |word: &str| {
            Some(vec![(false, "Be ".into()), (true, word.into()), (false, " today".into())])
        };
        assert_eq!(
            rows.last(),
            Some(&DiffRow { changed: true, old: line("brief"), new: line("kind") })
        );
        assert!(items(Some(&snippet("a")), &snippet("a")).is_empty());
    }
}
