//! Prompty files: typed `inputs`, and a Jinja or Mustache body with a line for each role.

use cuebook_core::{
    Result,
    item::{ValueType, cell_text},
    phrase,
    template::inspect,
    text::split_front_matter,
};
use serde_json::{Value, json};

use super::{
    Draft, Drafts, File, Importer,
    draft::set_type,
    handlebars,
    header::{Header, texts},
};

pub const PROMPTY: Importer = Importer {
    id: "prompty",
    title: "Prompty",
    extensions: &["prompty"],
    recognises: |_| true,
    read,
};

fn read(file: &File) -> Drafts {
    let (header, body) = split_front_matter(file.text.trim_start());
    let mut header = Header::strict(header.unwrap_or_default(), 1)?;
    let is_mustache = header.take("template").to_string().contains("mustache");
    let inputs = match header.take("inputs") {
        Value::Array(list) => list.into_iter().map(|i| (cell_text(&i["name"]), i)).collect(),
        Value::Object(map) => map,
        // A reference to a file stays among the settings, unread.
        other => {
            header.0.insert("inputs".into(), other);
            Default::default()
        }
    };
    let mut draft = Draft::new(&file.stem(), header);
    for (name, input) in &inputs {
        declare(&mut draft, name, input);
    }
    let marker = pattern!(
        r"(?im)^[ \t]*#?[ \t]*(system|developer|user|assistant)(\[[^\]\n]*\])?[ \t]*:[ \t]*$"
    );
    let mut roles = marker.captures_iter(body);
    for text in marker.split(body) {
        if is_mustache {
            handlebars::add(&mut draft, text)?
        } else {
            add_jinja(&mut draft, text)?
        }
        if let Some(role) = roles.next() {
            draft.role(&role[1]);
        }
    }
    draft.alone()
}

fn declare(draft: &mut Draft, name: &str, input: &Value) {
    // A value by itself is the default.
    let is_described =
        ["name", "kind", "type", "default"].iter().any(|key| input.get(key).is_some());
    let input = if is_described { input.clone() } else { json!({ "default": input }) };
    let kind =
        input["kind"].as_str().or(input["type"].as_str()).unwrap_or(match input["default"] {
            Value::Array(_) => "array",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::Object(_) => "object",
            _ => "string",
        });
    if kind == "object" {
        for (field, value) in input["default"].as_object().into_iter().flatten() {
            declare(draft, &format!("{name}.{field}"), value);
        }
        return;
    }
    let is_rich = ["thread", "image", "audio", "file"].contains(&kind);
    if is_rich {
        draft.note(phrase!(
            "MCP arguments are text, so “{name}” is no longer a {kind} input",
            name,
            kind
        ));
    }
    let argument = draft.argument(name);
    set_type(argument, kind);
    argument.description = cell_text(&input["description"]);
    argument.default = cell_text(&input["default"]);
    argument.required = input["default"].is_null() && input["required"] != false && !is_rich;
    argument.choices = texts(&input["enumValues"]);
    if !argument.choices.is_empty() {
        argument.value_type = ValueType::Choice;
    }
}

/// The source stays as it is, but that `customer.name` becomes the argument `customer_name`.
fn add_jinja(draft: &mut Draft, source: &str) -> Result<()> {
    for found in pattern!(r"\{%[-+]?\s*for\s+(\w+)\s+in").captures_iter(source) {
        let mut fields = pattern!(r"\{\{-?\s*(\w+)\.(\w+)\s*[-|}]").captures_iter(source);
        if let Some(field) = fields.find(|field| field[1] == found[1]) {
            return Err(handlebars::field_in_list(&field[2]));
        }
    }
    let mut copied = 0;
    for (_, range) in inspect(source).variables {
        let fields =
            pattern!(r"^(\.\w+)+").find(&source[range.end..]).map_or(0, |found| found.end());
        let end = range.end + fields;
        let end = if source[end..].starts_with('(') { range.end } else { end };
        let (before, label) = (&source[copied..range.start], &source[range.start..end]);
        let is_new = !draft.has_argument(label);
        let argument = draft.argument(label);
        if is_new && before.ends_with(" in ") {
            argument.value_type = ValueType::List;
        }
        argument.required &= !(is_new && before.ends_with("if "));
        let converted = format!("{before}{}", argument.name);
        draft.jinja(&converted);
        copied = end;
    }
    draft.jinja(&source[copied..]);
    Ok(())
}
