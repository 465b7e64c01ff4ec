//! How a value is written into a template's output.

use std::borrow::Cow;

pub use minijinja::Value;
use minijinja::{
    AutoEscape, Environment, Error, Output, State,
    value::{Kwargs, ValueKind},
};

use crate::{address, mime, text::json_escaped};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Escape {
    None,
    Json,
    Markup,
    Uri,
}

impl Escape {
    pub fn for_mime_type(mime_type: &str) -> Self {
        match () {
            _ if mime::is_json(mime_type) => Escape::Json,
            _ if mime::is_markup(mime_type) => Escape::Markup,
            _ => Escape::None,
        }
    }
}

impl From<Escape> for AutoEscape {
    fn from(escape: Escape) -> Self {
        match escape {
            Escape::None => AutoEscape::None,
            Escape::Json => AutoEscape::Custom("json".into()),
            Escape::Markup => AutoEscape::Custom("markup".into()),
            Escape::Uri => AutoEscape::Custom("uri".into()),
        }
    }
}

pub fn install(environment: &mut Environment) {
    environment.set_formatter(write);
    environment.add_filter("tojson", to_json);
}

fn write(out: &mut Output, state: &mut State, value: &Value) -> Result<(), Error> {
    let text = plain(value);
    let escaped = match state.auto_escape() {
        _ if value.is_safe() => text,
        AutoEscape::None => text,
        AutoEscape::Custom(name) if name == "uri" => address::encode(&text).to_string().into(),
        AutoEscape::Custom(name) if name == "json" => json_escaped(&text).into(),
        _ => escape_markup(&text).into(),
    };
    Ok(out.write_str(&escaped)?)
}

/// Jinja would print `True`, `None` and `['a', 'b']`.
fn plain(value: &Value) -> Cow<'_, str> {
    match (value.as_str(), value.kind()) {
        (Some(text), _) => text.into(),
        (_, ValueKind::Undefined | ValueKind::None) => "".into(),
        (_, ValueKind::Bool) => if value.is_true() { "true" } else { "false" }.into(),
        (_, ValueKind::Seq | ValueKind::Iterable) => {
            let items = value.try_iter().into_iter().flatten();
            items.map(|item| plain(&item).into_owned()).collect::<Vec<_>>().join(", ").into()
        }
        _ => value.to_string().into(),
    }
}

/// Unlike MiniJinja's, leaves `/` alone and so keeps paths and URLs readable to a model.
fn escape_markup(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    entities.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}

/// MiniJinja's own filter escapes for HTML, which a prompt must never be. Any indent is two spaces.
fn to_json(value: &Value, indent: Option<Value>, named: Kwargs) -> Result<Value, Error> {
    let is_indented = named.get::<Option<Value>>("indent")?.or(indent).is_some_and(|i| i.is_true());
    named.assert_all_used()?;
    let json = serde_json::to_value(value).unwrap_or_default();
    Ok(Value::from_safe_string(if is_indented { format!("{json:#}") } else { json.to_string() }))
}

pub fn from_json(value: &serde_json::Value) -> Value {
    minijinja::value::Serde(value).into()
}
