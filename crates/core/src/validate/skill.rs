//! The limits of the Agent Skills format.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::Finding;
use crate::{
    Phrase,
    item::{Field, Item, Skill},
    limits, phrase,
    skill::{Bundle, MAIN_FILE},
    text::is_unprintable,
};

pub fn check(item: &Item, skill: &Skill, findings: &mut Vec<Finding>) {
    let bundle = Bundle::new(item, skill);
    if !item.name.is_empty() && !is_name(&item.name) {
        let phrase = phrase!(
            "A skill's name is up to {limit} lower-case letters a to z and digits, with single hyphens between them",
            limit = limits::SKILL_NAME_CHARS
        );
        findings.push(Finding::error(Field::Name, phrase));
    }
    let (count, limit) = (item.description.chars().count(), limits::SKILL_DESCRIPTION_CHARS);
    if item.description.trim().is_empty() {
        let phrase = phrase!("Describe what the skill does and when to use it");
        findings.push(Finding::incomplete(Field::Description, phrase));
    } else if count > limit {
        let phrase = phrase!(
            "The description has {count} characters, and a skill's has at most {limit}",
            count,
            limit
        );
        findings.push(Finding::error(Field::Description, phrase));
    }
    if skill.text.trim().is_empty() {
        findings.push(Finding::incomplete(Field::Content, phrase!("Write some text")));
    } else if skill.text.lines().count() > limits::SKILL_LINES {
        let phrase = phrase!(
            "Agents load all of SKILL.md at once. Keep it under {limit} lines by moving detail into other files",
            limit = limits::SKILL_LINES
        );
        findings.push(Finding::warning(Field::Content, phrase));
    }
    match bundle.frontmatter() {
        Ok(keys) => check_header(&keys, findings),
        Err(error) => findings.push(Finding::error(Field::Header, error.phrase)),
    }
    let bytes = bundle.files().map(|(_, file)| file.size()).sum();
    let too_large = limits::check_skill(skill.files.len() + 1, bytes).err();
    let fault = too_large.map(|error| error.phrase).or_else(|| paths_fault(skill));
    findings.extend(fault.map(|phrase| Finding::error(Field::Files, phrase)));
}

fn is_name(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    name.len() <= limits::SKILL_NAME_CHARS && name.split('-').all(is_word)
}

fn check_header(keys: &Map<String, Value>, findings: &mut Vec<Finding>) {
    let limit = limits::SKILL_COMPATIBILITY_CHARS;
    let fits = |text: &str| (1..=limit).contains(&text.chars().count());
    if keys.get("compatibility").is_some_and(|value| !value.as_str().is_some_and(fits)) {
        let phrase = phrase!("`compatibility` is text of 1 to {limit} characters", limit);
        findings.push(Finding::error(Field::Header, phrase));
    }
    // Published skills often stray here, and agents take them all the same.
    let has_texts = |map: &Map<String, Value>| map.values().all(Value::is_string);
    if keys.get("metadata").is_some_and(|value| !value.as_object().is_some_and(has_texts)) {
        let phrase = phrase!("`metadata` should map keys to text. Put quotes around numbers");
        findings.push(Finding::warning(Field::Header, phrase));
    }
    for key in ["license", "allowed-tools"] {
        if keys.get(key).is_some_and(|value| !value.is_string()) {
            findings.push(Finding::warning(Field::Header, phrase!("`{key}` should be text", key)));
        }
    }
}

/// Why the skill's files could not lie in one folder on every system.
pub fn paths_fault(skill: &Skill) -> Option<Phrase> {
    const NAME_BYTES: usize = 255;
    let is_portable = |name: &str| {
        (1..=NAME_BYTES).contains(&name.len())
            && name.trim_matches(['.', ' ']) == name
            && !name.contains(|c| is_unprintable(c) || "\t<>:\"\\|?*".contains(c))
    };
    let mut taken = HashSet::from([MAIN_FILE.to_lowercase()]);
    // A file sorts before whatever would need it to be a folder.
    let mut paths = Vec::from_iter(skill.files.keys().map(|path| (path.to_lowercase(), path)));
    paths.sort();
    for (lower, path) in paths {
        if !path.split('/').all(is_portable) {
            return Some(phrase!(
                "“{path}” is not a path such as references/api.md, with no dot or space at either end of a name",
                path
            ));
        }
        let is_in_a_file = lower.match_indices('/').any(|(at, _)| taken.contains(&lower[..at]));
        if is_in_a_file || !taken.insert(lower) {
            return Some(phrase!("“{path}” clashes with another file of the skill", path));
        }
    }
    None
}
