//! Langfuse's export: a JSON list with every version of every prompt.

use std::collections::BTreeMap;

use cuebook_core::{Context, Result, bail, item::cell_text, limits, phrase};
use serde_json::{Value, json};

use super::{
    Draft, Drafts, File, Importer,
    header::{Header, texts},
};

pub const LANGFUSE: Importer = Importer {
    id: "langfuse",
    title: "Langfuse",
    extensions: &["json"],
    recognises: |file| {
        entries(file)
            .is_ok_and(|all| all.iter().any(|e| e["name"].is_string() && !e["prompt"].is_null()))
    },
    read,
};

/// Each name's versions, the oldest first.
type Versions<'a> = BTreeMap<&'a str, Vec<&'a Value>>;

fn entries(file: &File) -> Result<Vec<Value>> {
    Ok(match serde_json::from_str(&file.text).context(|| phrase!("This is not JSON"))? {
        Value::Array(entries) => entries,
        entry => vec![entry],
    })
}

fn read(file: &File) -> Drafts {
    let (mut entries, mut versions) = (entries(file)?, Versions::new());
    entries.sort_by_key(|entry| entry["version"].as_u64());
    for entry in &entries {
        versions.entry(entry["name"].as_str().unwrap_or_default()).or_default().push(entry);
    }
    let drafts = versions
        .keys()
        .map(|name| prompt(name, &versions).context(|| phrase!("The prompt “{name}”", name)));
    Ok(drafts.collect())
}

fn has_label(entry: &Value, label: &str) -> bool {
    texts(&entry["labels"]).iter().any(|known| known == label)
}

fn prompt(name: &str, versions: &Versions) -> Result<Draft> {
    let all = &versions[name];
    let entry = all.iter().rfind(|e| has_label(e, "production")).unwrap_or(&all[all.len() - 1]);
    let config = Some(&entry["config"]).filter(|config| **config != json!({}));
    let header = Header::of(json!({ "tags": entry["tags"], "config": config }))?;
    let mut draft = Draft::new(name, header);
    draft.key = name.to_owned();
    if all.len() > 1 {
        let (version, count) = (&entry["version"], all.len());
        draft.note(phrase!("Of its {count} versions, number {version} is taken", count, version));
    }
    match &entry["prompt"] {
        Value::String(text) => add(&mut draft, text, versions)?,
        Value::Array(messages) => {
            for message in messages {
                draft.role(message["role"].as_str().unwrap_or("user"));
                if message["type"] == "placeholder" {
                    let name = cell_text(&message["name"]);
                    draft.note(phrase!("The placeholder “{name}” is now a text argument", name));
                    draft.variable(&name).required = false;
                } else {
                    add(&mut draft, &cell_text(&message["content"]), versions)?;
                }
            }
        }
        _ => bail!(Invalid, "It has no `prompt`"),
    }
    Ok(draft)
}

fn add(draft: &mut Draft, text: &str, versions: &Versions) -> Result<()> {
    let text = with_includes(text, versions)?;
    draft.scan(&text, pattern!(r"\{\{\s*(\p{L}[\p{L}\p{N}_]*)\s*\}\}"), |draft, found| {
        draft.variable(&found[1]);
        true
    });
    Ok(())
}

/// Writes the prompts that `text` includes into it, a level at a time.
fn with_includes(text: &str, versions: &Versions) -> Result<String> {
    let include = pattern!(r"@@@langfusePrompt:name=([^|]+)\|(version|label)=([^@]+)@@@");
    let mut text = text.to_owned();
    for _ in 0..limits::YAML_DEPTH {
        let (mut joined, mut copied) = (String::new(), 0);
        for found in include.captures_iter(&text) {
            let (_, [name, by, wanted]) = found.extract();
            let entry = versions.get(name).into_iter().flatten().rfind(|entry| match by {
                "version" => cell_text(&entry["version"]) == wanted,
                _ => wanted == "latest" || has_label(entry, wanted),
            });
            let Some(included) = entry.and_then(|entry| entry["prompt"].as_str()) else {
                bail!(
                    Invalid,
                    "It includes “{name}” ({wanted}), which is not in the file",
                    name,
                    wanted
                );
            };
            joined.extend([&text[copied..found.get_match().start()], included]);
            copied = found.get_match().end();
            limits::check_text(joined.len())?;
        }
        if copied == 0 {
            return Ok(text);
        }
        text = joined + &text[copied..];
    }
    bail!(Invalid, "Its includes go round in a circle")
}
