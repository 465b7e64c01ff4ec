//! RFC 6570 syntax, less the forms that could not be matched back.

use super::{Address, Parameter, Part, Pattern, Variable, units};
use crate::{Result, bail, error};

pub fn parse(source: &str) -> Result<Address> {
    check_syntax(source)?;
    let (path, query, fragment) =
        if source.contains('{') { split_at_query(source) } else { (source, "", "") };
    let mut parts = parse_parts(path)?;
    let query_at = parts.len();
    parts.extend(parse_parts(fragment)?);
    let pattern = Pattern::new(&parts);
    let address = Address { parts, query: parse_query(query)?, query_at, pattern };

    let mut seen = std::collections::HashSet::new();
    if let Some(name) = address.variables().find(|name| !seen.insert(*name)) {
        bail!(Invalid, "The variable “{name}” appears twice in the address", name);
    }
    for pair in address.parts.windows(2) {
        if let [Part::Variable(first), Part::Variable(second)] = pair
            && second.lead.is_empty()
        {
            bail!(
                Invalid,
                "Nothing separates “{first}” from “{second}”, so their values cannot be told apart",
                first = first.name,
                second = second.name,
            );
        }
    }
    let spans_segments = |variable: &&Variable| variable.wide && variable.lead.is_empty();
    if address.path_variables().filter(spans_segments).count() > 1 {
        bail!(Invalid, "Only one variable may span several path segments");
    }
    Ok(address)
}

fn check_syntax(source: &str) -> Result<()> {
    let mut open = false;
    for (at, c) in source.char_indices() {
        match c {
            '{' if !open => open = true,
            '}' if open => open = false,
            '{' | '}' => bail!(Invalid, "The braces in the address do not pair up"),
            _ if c.is_whitespace() => {
                bail!(Invalid, "An address cannot contain a space; write %20")
            }
            '%' if units::triplet(&source.as_bytes()[at..]).is_none() => {
                bail!(Invalid, "A percent sign in an address is written %25")
            }
            _ if c.is_control() || "\"<>\\^`|".contains(c) => {
                bail!(
                    Invalid,
                    "An address cannot contain {character}",
                    character = format!("{c:?}")
                )
            }
            _ => {}
        }
    }
    if open {
        bail!(Invalid, "The braces in the address do not pair up");
    }
    Ok(())
}

fn split_at_query(source: &str) -> (&str, &str, &str) {
    // Where `mark` opens a section, either as literal text or as an expression's operator.
    let start = |text: &str, mark: char| match text.find(mark) {
        Some(at) if text[..at].ends_with('{') => at - 1,
        Some(at) => at,
        None => text.len(),
    };
    let (rest, fragment) = source.split_at(start(source, '#'));
    let (path, query) = rest.split_at(start(rest, '?'));
    (path, query, fragment)
}

fn parse_parts(mut rest: &str) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let Some(opened) = rest.strip_prefix('{') else {
            let (literal, after) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
            parts.push(Part::Literal(literal.to_owned()));
            rest = after;
            continue;
        };
        let (expression, after) = close(opened)?;
        let operator = expression.chars().next().filter(|c| "+#./;".contains(*c));
        for (index, name) in names(&expression[usize::from(operator.is_some())..])?.enumerate() {
            let lead = match operator {
                Some(';') => format!(";{name}="),
                Some('#') if index > 0 => ",".to_owned(),
                Some(mark @ ('#' | '.' | '/')) => mark.to_string(),
                _ if index > 0 => ",".to_owned(),
                _ => String::new(),
            };
            let wide = matches!(operator, Some('+' | '#'));
            parts.push(Part::Variable(Variable { name: name.to_owned(), lead, wide }));
        }
        rest = after;
    }
    Ok(parts)
}

fn parse_query(mut rest: &str) -> Result<Vec<Parameter>> {
    let mut query = Vec::new();
    while !rest.is_empty() {
        if let Some(opened) = rest.strip_prefix("{?").or_else(|| rest.strip_prefix("{&")) {
            let (list, after) = close(opened)?;
            let variable = |name: &str| Parameter::Variable {
                key: name.into(),
                name: name.into(),
                wide: false,
            };
            query.extend(names(list)?.map(variable));
            rest = after;
            continue;
        }
        let malformed = || error!(Invalid, "Each part of the query must be a key and one value");
        let pairs = rest.strip_prefix(['?', '&']).ok_or_else(malformed)?;
        let end =
            pairs.find('&').map_or(pairs.len(), |at| at - usize::from(pairs[..at].ends_with('{')));
        let (key, value) = pairs[..end].split_once('=').ok_or_else(malformed)?;
        let key = Some(key.to_owned()).filter(|key| !key.contains('{')).ok_or_else(malformed)?;
        query.push(match &parse_parts(value)?[..] {
            [] | [Part::Literal(_)] => Parameter::Fixed { key, value: value.to_owned() },
            [Part::Variable(v)] if v.lead.is_empty() => {
                Parameter::Variable { key, name: v.name.clone(), wide: v.wide }
            }
            _ => return Err(malformed()),
        });
        rest = &pairs[end..];
    }
    Ok(query)
}

fn close(opened: &str) -> Result<(&str, &str)> {
    opened
        .split_once('}')
        .ok_or_else(|| error!(Invalid, "The braces in the address do not pair up"))
}

fn names(list: &str) -> Result<impl Iterator<Item = &str>> {
    for name in list.split(',') {
        if name.ends_with('*') || name.contains(':') {
            bail!(
                Invalid,
                "“{name}” has a modifier, which cannot be matched. For a value with slashes, write {example}",
                name,
                example = "{+path}",
            );
        }
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            bail!(Invalid, "“{name}” is not a variable name; use letters, digits and _", name);
        }
    }
    Ok(list.split(','))
}
