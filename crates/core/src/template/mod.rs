//! Jinja, as Cuebook configures it. Only this module knows MiniJinja.

mod edit;
mod inspect;
mod lexer;
mod output;
mod tags;

use std::{collections::HashSet, ops::Range};

use jiff::Timestamp;
use minijinja::{Environment, OutputSpanKind, State, UndefinedBehavior, syntax::SyntaxConfig};
use serde::Serialize;
use ts_rs::TS;

pub use self::{
    edit::{literal, literal_braces, rename_snippet, rename_variable, with_stand_ins},
    inspect::{Inspection, has_logic, inspect, is_variable_name, snippets_in},
    output::{Escape, Value, from_json},
    tags::{Condition, Tag, TagKind, Test, tags},
};
use crate::{Error, Phrase, Result, error, item::Field, limits, phrase, text::Utf16Offsets};

/// No template can spell this name, so none can shadow the clock.
const CLOCK: &str = "\0now";

/// The compiled templates of one item, with the snippets that they include.
pub struct Templates {
    environment: Environment<'static>,
}

/// The variables of one rendering.
pub struct Scope(Value);

/// A run of rendered text with one origin.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Piece {
    pub text: String,
    /// It is an expression's value, not literal text.
    pub substituted: bool,
    pub snippet: Option<String>,
    /// Where it starts in the field's source, in UTF-16 units; 0 if it is from a snippet.
    pub source: usize,
}

/// What is wrong with a template, and where, in bytes.
#[derive(Debug)]
pub struct Fault {
    pub range: Range<usize>,
    pub phrase: Phrase,
}

impl Scope {
    pub fn new<'a>(values: impl IntoIterator<Item = (&'a str, Value)>, now: Timestamp) -> Self {
        Self(Value::from_pairs(values.into_iter().chain([(CLOCK, now.as_second().into())])))
    }
}

impl Templates {
    pub(crate) fn new() -> Self {
        Self { environment: environment() }
    }

    pub fn add_text(&mut self, field: Field, source: &str, escape: Escape) -> Result<()> {
        self.add(key(field), edit::fold_tag_lines(source), escape)
    }

    /// Values in a URI are percent-encoded, unless one value is the whole of it.
    pub fn add_uri(&mut self, field: Field, source: &str) -> Result<()> {
        let source = source.trim();
        let escape = if lexer::is_one_value(source) { Escape::None } else { Escape::Uri };
        self.add(key(field), source.to_owned(), escape)
    }

    pub fn add_snippet(&mut self, name: &str, source: &str, escape: Escape) -> Result<()> {
        self.add(name.to_owned(), edit::fold_tag_lines(source), escape)
    }

    pub fn render(&self, field: Field, scope: &Scope) -> Result<String> {
        let template = self.environment.get_template(&key(field)).map_err(failure)?;
        let text = template.render(scope.0.clone()).map_err(failure)?;
        limits::check_text(text.len())?;
        Ok(text)
    }

    /// The text of [`Templates::render`], and the same cut up by where each part came from.
    pub fn trace(&self, field: Field, scope: &Scope) -> Result<(String, Vec<Piece>)> {
        let template = self.environment.get_template(&key(field)).map_err(failure)?;
        let (text, spans) = template.render_with_spans(scope.0.clone()).map_err(failure)?;
        limits::check_text(text.len())?;
        let mut offsets = Utf16Offsets::new(template.source());
        let pieces = spans.iter().map(|span| {
            let snippet = (span.name() != template.name()).then(|| span.name().to_owned());
            Piece {
                text: text[span.output_range()].to_owned(),
                substituted: span.kind() == OutputSpanKind::Expression,
                source: if snippet.is_some() { 0 } else { offsets.at(span.source_range().start) },
                snippet,
            }
        });
        let pieces = pieces.collect();
        Ok((text, pieces))
    }

    /// The variables that any of the templates reads without defining.
    pub fn free_variables(&self) -> HashSet<String> {
        self.environment
            .templates()
            .flat_map(|(_, template)| free_variables(&self.environment, &template))
            .collect()
    }

    /// Whether any of the templates may do more with one of `names` than write it out.
    pub fn have_logic(&self, names: &[&str]) -> bool {
        self.environment.templates().any(|(_, template)| has_logic(template.source(), names))
    }

    fn add(&mut self, name: String, source: String, escape: Escape) -> Result<()> {
        // The callback is asked once, as a template is compiled.
        self.environment.set_auto_escape_callback(move |_| escape.into());
        self.environment.add_template_owned(name, source).map_err(failure)
    }
}

/// Item names hold no control characters, so these never clash with a snippet's.
fn key(field: Field) -> String {
    match field {
        Field::Message { index } | Field::Also { index } => format!("\0{index}"),
        _ => format!("\0{field:?}"),
    }
}

fn syntax() -> SyntaxConfig {
    let syntax = SyntaxConfig::builder().keep_trailing_newline(true).build();
    syntax.expect("the default delimiters are valid")
}

fn environment() -> Environment<'static> {
    // Clones share the tables of filters and functions, which cost more to build than a template.
    static BASE: std::sync::LazyLock<Environment<'static>> = std::sync::LazyLock::new(|| {
        let mut environment = Environment::new();
        environment.set_syntax(syntax());
        environment.set_fuel(Some(limits::TEMPLATE_FUEL));
        environment.set_undefined_behavior(UndefinedBehavior::Chainable);
        // Otherwise release builds report errors without their positions.
        environment.set_debug(true);
        environment.remove_global("debug");
        environment.add_function("now", now);
        output::install(&mut environment);
        environment
    });
    BASE.clone()
}

fn free_variables(environment: &Environment, template: &minijinja::Template) -> HashSet<String> {
    let mut names = template.undeclared_variables(false);
    // An argument may be called `range` or `namespace`, as Jinja's functions are.
    let is_called = |name: &str| lexer::lex(template.source()).iter().any(|tag| tag.calls(name));
    names
        .retain(|name| environment.globals().all(|(global, _)| global != name) || !is_called(name));
    names
}

fn now(state: &State, format: Option<&str>) -> Result<String, minijinja::Error> {
    let invalid = |error: jiff::Error| {
        minijinja::Error::new(minijinja::ErrorKind::InvalidOperation, error.to_string())
    };
    let second = state.lookup(CLOCK).and_then(|value| value.as_i64()).unwrap_or_default();
    let now = Timestamp::from_second(second).map_err(invalid)?;
    format.map_or(Ok(now.to_string()), |format| {
        jiff::fmt::strtime::format(format, now).map_err(invalid)
    })
}

fn failure(error: minijinja::Error) -> Error {
    // A fault inside a snippet arrives wrapped in one that only says an include failed.
    let mut error = &error;
    while let Some(inner) = std::error::Error::source(error).and_then(|e| e.downcast_ref()) {
        error = inner;
    }
    if error.kind() == minijinja::ErrorKind::OutOfFuel {
        return error!(Failed, "The template does too much work, so it was stopped");
    }
    let line = error.line().unwrap_or(1);
    let place = match error.name().filter(|name| !name.starts_with('\0')) {
        Some(name) => phrase!("Line {line} of the snippet “{name}”", line, name),
        None => phrase!("Line {line} of the template", line),
    };
    Error { kind: crate::ErrorKind::Failed, phrase: place.because(describe(error)) }
}

fn describe(error: &minijinja::Error) -> Phrase {
    Phrase::verbatim(error.detail().map_or_else(|| error.kind().to_string(), str::to_owned))
}
