use serde_json::{Value, json};
use yaml_edit::{Mapping, YamlFile};

use super::{Syntax, with_line_end};

pub struct Yaml;

impl Syntax for Yaml {
    fn name(&self) -> &'static str {
        "YAML"
    }

    fn parse(&self, text: &str) -> Result<Value, Option<usize>> {
        serde_saphyr::from_str_with_options(text, serde_saphyr::options! { strict_booleans: true })
            .map_err(|error| usize::try_from(error.location()?.line()).ok())
    }

    fn set(&self, text: &str, parents: &[&str], key: &str, value: &Value) -> Option<String> {
        let (file, root) = tree(text)?;
        let pair = json!({ key: value });
        let Some(root) = root else { return Some(with_line_end(text) + &block(&pair)?) };
        let map = parents.iter().try_fold(root, |map, key| map.get_mapping(*key))?;
        // JSON is YAML in flow style.
        let written = if map.is_flow_style() { pair.to_string() } else { block(&pair)? };
        map.set(key, tree(&written)?.1?.get(key)?);
        Some(file.to_string())
    }

    fn remove(&self, text: &str, parent: &str, key: &str) -> Option<String> {
        let (file, root) = tree(text)?;
        root?.get_mapping(parent)?.remove(key)?;
        Some(file.to_string())
    }
}

/// The file, and its top-level map if it has one yet.
fn tree(text: &str) -> Option<(YamlFile, Option<Mapping>)> {
    let file = YamlFile::parse(text).to_result().ok()?;
    let root = file.document().and_then(|document| document.as_mapping());
    Some((file, root))
}

/// Long paths stay on one line.
fn block(value: &Value) -> Option<String> {
    let options =
        serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: false };
    serde_saphyr::to_string_with_options(value, options).ok()
}
