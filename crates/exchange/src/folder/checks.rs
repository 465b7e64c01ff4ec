//! The keys `checks`, `questions` and `allow`, read and written.

use cuebook_core::{
    Phrase, Result,
    checks::{Checks, Example, Question},
    item::Kind,
    lint::Rule,
    phrase,
};

use crate::yaml::{Fields, Map, Node, Shape, fault};

pub fn read(kind: Kind, fields: &mut Fields) -> Result<Checks> {
    Ok(Checks {
        examples: fields.each("checks", |node| strictly(node, example))?,
        questions: if kind == Kind::Resource {
            fields.each("questions", question)?
        } else {
            Vec::new()
        },
        allow: fields.each("allow", Node::text)?,
    })
}

/// Names in `allow` that silence nothing. They are kept, as they may be a newer version's.
pub fn unknown_rules(checks: &Checks) -> impl Iterator<Item = Phrase> {
    let unknown = checks.allow.iter().filter(|name| Rule::named(name).is_none());
    unknown.map(|name| phrase!("There is no rule named “{name}”", name))
}

pub fn write(map: &mut Map, checks: &Checks) {
    let examples = checks.examples.iter().map(|example| {
        let mut map = Map::default();
        map.put("name", &example.name).put("values", &example.values).put("uri", &example.uri);
        map.put("contains", &example.contains).put("omits", &example.omits);
        if let Some(text) = &example.equals {
            map.put_always("equals", text);
        }
        map.put("maxTokens", example.max_tokens);
        map
    });
    let questions = checks.questions.iter().map(|question| {
        let mut map = Map::default();
        map.put("ask", &question.ask).put("picks", &question.picks);
        map
    });
    map.put("checks", examples.collect::<Vec<_>>()).put("questions", questions.collect::<Vec<_>>());
    map.put("allow", &checks.allow);
}

/// A misspelt key would leave a check that cannot fail, so here it is an error.
fn strictly<T>(node: Node, read: fn(&mut Fields) -> Result<T>) -> Result<T> {
    let mut fields = Fields::of(node)?;
    let (line, value) = (fields.line, read(&mut fields)?);
    match fields.unknown().next() {
        Some(note) => Err(fault(line, phrase!("The check has an unknown key").because(note))),
        None => Ok(value),
    }
}

fn example(fields: &mut Fields) -> Result<Example> {
    let pairs = fields.get("values", Node::pairs)?.unwrap_or_default();
    let value = |node: Node| match node.shape {
        Shape::List(_) => Ok(node.into_json().to_string()),
        _ => node.text(),
    };
    Ok(Example {
        name: fields.text("name")?,
        values: pairs
            .into_iter()
            .map(|pair| Ok((pair.key, value(pair.value)?)))
            .collect::<Result<_>>()?,
        uri: fields.text("uri")?,
        contains: fields.each("contains", Node::text)?,
        omits: fields.each("omits", Node::text)?,
        equals: fields.get("equals", Node::text)?,
        max_tokens: fields
            .get("maxTokens", |node| node.parsed(phrase!("`maxTokens` is a whole number")))?,
    })
}

fn question(node: Node) -> Result<Question> {
    match node.shape {
        Shape::Map(_) => {
            strictly(node, |f| Ok(Question { ask: f.text("ask")?, picks: f.text("picks")? }))
        }
        _ => Ok(Question { ask: node.text()?, picks: String::new() }),
    }
}
