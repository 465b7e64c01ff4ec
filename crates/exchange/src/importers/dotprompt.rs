//! Dotprompt files: a Picoschema or JSON Schema for the input, and a Handlebars body.

use cuebook_core::{
    item::{ValueType, cell_text},
    phrase,
    text::split_front_matter,
};
use serde_json::Value;

use super::{
    Draft, Drafts, File, Importer,
    draft::set_type,
    handlebars,
    header::{Header, texts},
};

pub const DOTPROMPT: Importer = Importer {
    id: "dotprompt",
    title: "Dotprompt",
    extensions: &["prompt"],
    recognises: |_| true,
    read,
};

fn read(file: &File) -> Drafts {
    let comments = pattern!(r"\A(#.*\n|[ \t]*\n)*").find(&file.text).map_or("", |at| at.as_str());
    let (header, body) = match split_front_matter(&file.text[comments.len()..]) {
        (Some(header), body) => (Header::strict(header, comments.lines().count() + 1), body),
        (None, _) => (Ok(Header::default()), &*file.text),
    };
    let (mut header, body, fault) = match header {
        Ok(header) => (header, body, None),
        Err(error) => (Header::default(), &*file.text, Some(error.phrase)),
    };
    let (input, stem) = (header.take("input"), file.stem());
    let mut draft =
        stem.strip_prefix('_').map_or_else(|| Draft::new(&stem, header), Draft::snippet);
    if let Some(fault) = fault {
        draft.note(phrase!("As in Dotprompt, a faulty header is part of the text").because(fault));
    }
    declare(&mut draft, "", &input["schema"], &input["default"], true);
    handlebars::add(&mut draft, body)?;
    draft.alone()
}

/// The fields of an object become arguments of their own, after `prefix`.
fn declare(draft: &mut Draft, prefix: &str, schema: &Value, defaults: &Value, is_needed: bool) {
    let properties = schema["properties"].as_object();
    for (key, value) in properties.or(schema.as_object()).into_iter().flatten() {
        // Picoschema: `name?(kind, description): …` or `name?: kind, description`.
        let (name, remark) = key.trim_end_matches(')').split_once('(').unwrap_or((key, ""));
        let remark = if remark.is_empty() { value.as_str().unwrap_or_default() } else { remark };
        let (kind, description) = remark.split_once(',').unwrap_or((remark, ""));
        let kind = value["type"].as_str().filter(|_| properties.is_some()).unwrap_or(kind.trim());
        let is_required = match properties {
            Some(_) => texts(&schema["required"]).contains(key),
            None => !name.ends_with('?'),
        };
        let name = name.trim_end_matches('?');
        let (label, default) = (format!("{prefix}{name}"), &defaults[name]);
        if kind == "object" || kind.is_empty() && value.is_object() && properties.is_none() {
            declare(draft, &format!("{label}."), value, default, is_needed && is_required);
        } else if !name.is_empty() {
            let argument = draft.argument(&label);
            set_type(argument, kind);
            argument.description =
                value["description"].as_str().unwrap_or(description).trim().into();
            argument.default = cell_text(default);
            argument.required = is_needed && is_required && default.is_null();
            argument.choices = texts(if kind == "enum" { value } else { &value["enum"] });
            if !argument.choices.is_empty() {
                argument.value_type = ValueType::Choice;
            }
        }
    }
}
