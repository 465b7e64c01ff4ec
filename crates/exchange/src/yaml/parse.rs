use std::collections::{HashMap, HashSet};

use cuebook_core::{Phrase, Result, limits, phrase};
use granit_parser::{Event, Parser, ScalarStyle};

use super::{Node, Pair, Shape, fault};

pub struct Document {
    pub root: Node,
    pub has_comments: bool,
}

/// A list or a map that has not ended yet.
struct Open {
    line: usize,
    anchor: usize,
    children: Vec<Node>,
}

/// `lines_above` is how far down its file the text starts.
pub fn parse(text: &str, lines_above: usize) -> Result<Document> {
    let (mut open, mut anchors) = (Vec::<Open>::new(), HashMap::<usize, Node>::new());
    let (mut root, mut has_comments, mut copied) = (None, false, 0);
    let mut copy = |node: &Node, line| {
        copied += weight(node, 0);
        if copied > limits::TEXT_BYTES {
            let limit = limits::TEXT_BYTES / limits::MB;
            let depth = limits::YAML_DEPTH;
            let phrase = phrase!("Aliases expand past {limit} MB or {depth} levels", limit, depth);
            return Err(fault(line, phrase));
        }
        Ok(node.clone())
    };
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            let cause = Phrase::verbatim(error.info());
            fault(error.marker().line() + lines_above, phrase!("This is not YAML").because(cause))
        })?;
        let line = span.start.line() + lines_above;
        let (node, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let plain = matches!(style, ScalarStyle::Plain { .. }) && tag.is_none();
                (Node { line, shape: Shape::Scalar { text: value.into(), plain } }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => match anchors.get(&anchor_id) {
                Some(node) => (copy(node, line)?, 0),
                None => return Err(fault(line, phrase!("An alias cannot contain itself"))),
            },
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() == limits::YAML_DEPTH {
                    let limit = limits::YAML_DEPTH;
                    return Err(fault(line, phrase!("It nests over {limit} levels deep", limit)));
                }
                open.push(Open { line, anchor: anchor_id, children: Vec::new() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Open { line, anchor, children } = open.pop().expect("events are balanced");
                let shape = match event {
                    Event::SequenceEnd { .. } => Shape::List(children),
                    _ => Shape::Map(pair_up(children)?),
                };
                (Node { line, shape }, anchor)
            }
            other => {
                has_comments |= matches!(other, Event::Comment { .. });
                continue;
            }
        };
        if anchor != 0 {
            anchors.insert(anchor, copy(&node, line)?);
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if node.is_null() => {}
            None if root.is_none() => root = Some(node),
            None => return Err(fault(node.line, phrase!("A file holds one YAML document"))),
        }
    }
    let empty = Node { line: lines_above + 1, shape: Shape::Map(Vec::new()) };
    Ok(Document { root: root.unwrap_or(empty), has_comments })
}

fn pair_up(nodes: Vec<Node>) -> Result<Vec<Pair>> {
    let (mut nodes, mut pairs, mut seen) = (nodes.into_iter(), Vec::new(), HashSet::new());
    while let Some((key, value)) = nodes.next().zip(nodes.next()) {
        let (line, key) = (key.line, key.text()?);
        if !seen.insert(key.clone()) {
            return Err(fault(line, phrase!("“{key}” is given twice", key)));
        }
        pairs.push(Pair { key, line, value });
    }
    Ok(pairs)
}

/// About the bytes that a copy takes. One that is too deep weighs more than is allowed.
fn weight(node: &Node, depth: usize) -> usize {
    let below = |node| weight(node, depth + 1);
    size_of::<Node>()
        + match &node.shape {
            _ if depth > limits::YAML_DEPTH => limits::TEXT_BYTES,
            Shape::Scalar { text, .. } => text.len(),
            Shape::List(nodes) => nodes.iter().map(below).sum(),
            Shape::Map(pairs) => pairs.iter().map(|pair| pair.key.len() + below(&pair.value)).sum(),
        }
}
