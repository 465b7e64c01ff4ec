use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstRootNode},
    errors::ParseError,
};
use serde_json::Value;

use super::Syntax;

/// JavaScript writes half an emoji as a lone surrogate escape. That is valid JSON, but the parser
/// refuses it, so it is masked while the file is edited.
const SURROGATE: &str = "\\ud";
const MASK: &str = "\\/\u{fdd0}";

pub struct Json {
    pub comments: bool,
    pub trailing_commas: bool,
}

impl Json {
    /// As strict as the agent, so that a file which it would reject shows as broken.
    fn tree(&self, text: &str) -> Result<CstRootNode, ParseError> {
        let options = ParseOptions {
            allow_comments: self.comments,
            allow_trailing_commas: self.trailing_commas,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        CstRootNode::parse(text, &options)
            .or_else(|_| CstRootNode::parse(&text.replace(SURROGATE, MASK), &options))
    }
}

impl Syntax for Json {
    fn name(&self) -> &'static str {
        "JSON"
    }

    fn parse(&self, text: &str) -> Result<Value, Option<usize>> {
        let tree = self.tree(text).map_err(|error| Some(error.line_display()))?;
        Ok(tree.to_serde_value().unwrap_or_default())
    }

    fn set(&self, text: &str, parents: &[&str], key: &str, value: &Value) -> Option<String> {
        let tree = self.tree(text).ok()?;
        let root = tree.object_value_or_create()?;
        let map = parents.iter().try_fold(root, |map, key| map.object_value(key))?;
        match map.get(key) {
            Some(property) => property.set_value(input(value)),
            None => drop(map.append(key, input(value))),
        }
        Some(tree.to_string().replace(MASK, SURROGATE))
    }

    fn remove(&self, text: &str, parent: &str, key: &str) -> Option<String> {
        let tree = self.tree(text).ok()?;
        tree.object_value()?.object_value(parent)?.get(key)?.remove();
        Some(tree.to_string().replace(MASK, SURROGATE))
    }
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(map) => CstInputValue::Object(
            map.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}
