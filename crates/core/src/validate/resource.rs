use std::collections::{HashMap, HashSet};

use super::Finding;
use crate::{
    Phrase,
    address::Address,
    item::{Annotations, Content, Field, Resource},
    mime, phrase,
    text::Utf16Offsets,
};

/// Returns the names that the resource's templates may use, if its address tells.
pub fn check(resource: &Resource, findings: &mut Vec<Finding>) -> Option<HashSet<String>> {
    let address = Address::parse(&resource.uri);
    match &address {
        _ if resource.uri.is_empty() => {
            findings.push(Finding::incomplete(Field::Uri, phrase!("Give it an address")));
        }
        _ if crate::skill::locate(&resource.uri).is_some() => {
            let phrase = phrase!("Addresses that start with skill:// belong to skills");
            findings.push(Finding::error(Field::Uri, phrase));
        }
        Err(error) => findings.push(Finding::error(Field::Uri, error.phrase.clone())),
        Ok(address) => {
            findings.extend(rows_fault(resource, address).map(|p| Finding::error(Field::Rows, p)));
        }
    }
    if !resource.mime_type.is_empty() && !mime::is_valid(&resource.mime_type) {
        let phrase =
            phrase!("“{text}” is not a MIME type, such as text/plain", text = resource.mime_type);
        findings.push(Finding::error(Field::MimeType, phrase));
    }
    findings.extend(check_content(resource));
    findings.extend(
        annotations_fault(&resource.annotations).map(|p| Finding::error(Field::Details, p)),
    );

    let row = (!resource.rows().is_empty()).then_some("row");
    Some(address.ok()?.variables().chain(row).map(str::to_owned).collect())
}

fn check_content(resource: &Resource) -> Option<Finding> {
    let incomplete = |phrase| Some(Finding::incomplete(Field::Content, phrase));
    match &resource.content {
        Content::Text { text, .. } if text.is_empty() => incomplete(phrase!("Write some text")),
        Content::Text { text, template: false }
            if mime::is_json(&resource.mime_type) && !resource.has_variables() =>
        {
            check_json(text)
        }
        Content::File { file: None } => incomplete(phrase!("Choose a file")),
        Content::LinkedFile { path } if path.is_empty() => incomplete(phrase!("Choose a file")),
        Content::LinkedFolder { path, .. } if path.is_empty() => {
            incomplete(phrase!("Choose a folder"))
        }
        Content::LinkedFolder { .. }
            if resource.uri.strip_suffix("{+path}").is_none_or(|base| base.contains('{')) =>
        {
            let phrase = phrase!(
                "A linked folder's address ends in {end}, its only variable",
                end = "{+path}"
            );
            Some(Finding::error(Field::Uri, phrase))
        }
        _ => None,
    }
}

pub fn check_json(text: &str) -> Option<Finding> {
    let error = serde_json::from_str::<serde::de::IgnoredAny>(text).err()?;
    let above: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let end = (above + error.column()).clamp(1, text.len().max(1));
    let phrase = phrase!("This is not valid JSON").because(Phrase::verbatim(error));
    let range = end - 1..text.ceil_char_boundary(end);
    Some(Finding::error(Field::Content, phrase).at(&mut Utf16Offsets::new(text), range))
}

fn rows_fault(resource: &Resource, address: &Address) -> Option<Phrase> {
    resource.rows().first()?;
    let mut columns = HashSet::new();
    if let Some(name) = resource.known.columns.iter().find(|column| !columns.insert(*column)) {
        return Some(phrase!("Two columns are named “{name}”", name));
    }
    let mut seen = HashMap::new();
    for (row, number) in resource.rows().iter().zip(1..) {
        let values = resource.known.values_of(row, address);
        if let Some(name) = address.required_variables().find(|name| !values.contains_key(*name)) {
            return Some(phrase!("Row {number} has no value for “{name}”", number, name));
        }
        let uri = address.expand(&values);
        if address.matches(&uri) != Some(values) {
            return Some(phrase!(
                "The values of row {number} cannot be read back from {uri}",
                number,
                uri
            ));
        }
        if let Some(first) = seen.insert(uri, number) {
            return Some(phrase!("Rows {first} and {number} have the same address", first, number));
        }
    }
    None
}

fn annotations_fault(annotations: &Annotations) -> Option<Phrase> {
    let time = &annotations.last_modified;
    if annotations.priority.is_some_and(|priority| !(0.0..=1.0).contains(&priority)) {
        Some(phrase!("The priority must be between 0 and 1"))
    } else if !time.is_empty() && (!time.contains('T') || time.parse::<jiff::Timestamp>().is_err())
    {
        Some(phrase!("“{time}” is not a time such as 2027-01-31T09:00:00Z", time))
    } else {
        None
    }
}
