//! Values to offer for an argument or a template variable.

use std::collections::HashSet;

use crate::{
    Values,
    address::Address,
    item::{Argument, Resource, ValueType},
    limits,
};

#[derive(Debug, Default, PartialEq)]
pub struct Completions {
    pub values: Vec<String>,
    /// How many matched, including those beyond the protocol's limit.
    pub total: usize,
}

impl Completions {
    /// Candidates that start with what was typed, then those that contain it, ignoring case.
    pub fn among(candidates: impl IntoIterator<Item = String>, typed: &str) -> Self {
        let typed = typed.to_lowercase();
        let mut seen = HashSet::new();
        let (mut values, containing): (Vec<_>, Vec<_>) = (candidates.into_iter())
            .filter(|value| value.to_lowercase().contains(&typed) && seen.insert(value.clone()))
            .partition(|value| value.to_lowercase().starts_with(&typed));
        values.extend(containing);
        let total = values.len();
        values.truncate(limits::COMPLETIONS);
        Self { values, total }
    }
}

pub fn of_argument(argument: &Argument) -> Vec<String> {
    match argument.value_type {
        ValueType::YesNo => vec!["yes".into(), "no".into()],
        _ if argument.choices.is_empty() && !argument.default.is_empty() => {
            vec![argument.default.clone()]
        }
        _ => argument.choices.clone(),
    }
}

/// The variable's column, in the rows that agree with the other values chosen so far.
pub fn of_variable(
    resource: &Resource,
    address: &Address,
    name: &str,
    chosen: &Values,
) -> Vec<String> {
    let agrees = |values: &Values| {
        values.iter().all(|(other, value)| {
            other == name || chosen.get(other).is_none_or(|c| c.is_empty() || c == value)
        })
    };
    (resource.rows().iter())
        .map(|row| resource.known.values_of(row, address))
        .filter(agrees)
        .filter_map(|mut values| values.remove(name))
        .collect()
}
