//! A table of prompts as prompts.chat publishes it, with `${Name}` and `${Name:default}`.

use std::collections::HashMap;

use cuebook_core::{item::cell_text, table};
use regex::Captures;

use super::{Draft, Drafts, File, Importer, header::Header};

pub const PROMPTS_CHAT: Importer = Importer {
    id: "prompts-chat",
    title: "prompts.chat",
    extensions: &["csv", "tsv"],
    recognises: |file| {
        pattern!(r#"(?im)(^|[,;\t|])[ "]*prompt[ "]*([,;\t|]|$)"#).is_match(&file.text)
    },
    read,
};

fn read(file: &File) -> Drafts {
    let table = table::parse(&file.text, &["prompt"])?;
    let columns = Vec::from_iter(table.columns.iter().map(|c| c.to_lowercase().replace(' ', "_")));
    let drafts = table.rows.into_iter().map(|row| {
        let mut cells = Header(columns.iter().cloned().zip(row).collect());
        let text = cell_text(&cells.take("prompt"));
        let titles = ["act", "title", "name"].map(|column| cells.text(column));
        let title =
            titles.into_iter().find(|title| !title.is_empty()).unwrap_or_else(|| file.stem());
        let is_for_developers = cells.take("for_devs") == true;
        // These only steer the site's own pages.
        cells.0.retain(|column, _| column != "type" && column != "contributor");
        let mut draft = Draft::new(&title, cells);
        draft.tags.extend(is_for_developers.then(|| "developers".to_owned()));
        (draft.key, draft.title) = (title.clone(), title);
        add(&mut draft, &text);
        Ok(draft)
    });
    Ok(drafts.collect())
}

fn add(draft: &mut Draft, text: &str) {
    let placeholder = pattern!(r"\$\{ *([^{}:\s][^{}:\n]*)(?::([^{}]*))?\}");
    let default = |found: &Captures| {
        found.get(2).map(|text| text.as_str().trim().to_owned()).filter(|text| !text.is_empty())
    };
    // The first default of each name, and whether all its others agree.
    let mut defaults = HashMap::<String, (String, bool)>::new();
    for found in placeholder.captures_iter(text) {
        let Some(own) = default(&found) else { continue };
        let (first, agree) = defaults.entry(found[1].trim().into()).or_insert((own.clone(), true));
        *agree &= *first == own;
    }
    draft.scan(text, placeholder, |draft, found| {
        let label = found[1].trim();
        match defaults.get(label) {
            None => _ = draft.variable(label),
            Some((first, true)) => draft.variable(label).default.clone_from(first),
            Some((first, false)) => {
                let own = serde_json::Value::from(default(found).unwrap_or_else(|| first.clone()));
                let name = draft.argument(label).name.clone();
                draft.jinja(&format!("{{{{ {name} or {own} }}}}"));
            }
        }
        draft.argument(label).required = !defaults.contains_key(label);
        true
    });
}
