//! What can be known about a template without rendering it.

use std::ops::Range;

use minijinja::machinery::{Instruction, get_compiled_template};

use super::{
    Fault, describe, environment, free_variables,
    lexer::{Delimiter, Lexed, Token, lex},
};
use crate::phrase;

#[derive(Debug, Default)]
pub struct Inspection {
    pub faults: Vec<Fault>,
    /// Each use of a variable that the template does not define itself.
    pub variables: Vec<(String, Range<usize>)>,
    pub snippets: Vec<(String, Range<usize>)>,
}

pub fn inspect(source: &str) -> Inspection {
    let tags = lex(source);
    let mut inspection = Inspection::default();
    for tag in tags.iter().filter(|tag| tag.loads_snippet()) {
        let range = tag.range.clone();
        match tag.snippet() {
            Some(name) => inspection.snippets.push((name.to_owned(), range)),
            None => inspection.faults.push(Fault {
                range,
                phrase: phrase!("Name the snippet in quotes; it cannot be computed"),
            }),
        }
    }
    let environment = environment();
    match environment.template_from_str(source) {
        Ok(template) => {
            let free = free_variables(&environment, &template);
            let uses = tags.iter().flat_map(Lexed::variables);
            let uses = uses.filter(|(name, _)| free.contains(*name));
            inspection.variables = uses.map(|(name, range)| (name.to_owned(), range)).collect();
            inspection.faults.extend(unknown_callees(&template, &free));
        }
        Err(error) => inspection.faults.push(syntax_fault(source, &tags, &error)),
    }
    inspection
}

pub fn snippets_in(source: &str) -> Vec<String> {
    if !source.contains("{%") {
        return Vec::new();
    }
    lex(source).iter().filter_map(Lexed::snippet).map(str::to_owned).collect()
}

/// Whether the template may do more with any of `names` than write its value out unchanged.
pub fn has_logic(source: &str, names: &[&str]) -> bool {
    lex(source).iter().any(|tag| {
        let written_out = tag.delimiter == Delimiter::Value && tag.tokens.len() == 1;
        // These blocks turn what is written inside them into a value, which logic can then use.
        let captures = match tag.keyword() {
            Some("set") => !tag.tokens.iter().any(|token| matches!(token, Token::Assign)),
            keyword => matches!(keyword, Some("filter" | "macro" | "call" | "block")),
        };
        captures || !written_out && tag.variables().any(|(name, _)| names.contains(&name))
    })
}

pub fn is_variable_name(name: &str) -> bool {
    const RESERVED: &str = "true false none True False None not and or in is if else loop self now";
    let source = format!("{{{{{name}}}}}");
    matches!(&lex(&source)[..], [tag] if matches!(tag.tokens[..], [Token::Ident(n)] if n == name))
        && !RESERVED.split(' ').any(|word| word == name)
}

/// MiniJinja compiles a call to a misspelt filter, and fails only when an agent renders it.
fn unknown_callees(
    template: &minijinja::Template,
    free: &std::collections::HashSet<String>,
) -> Vec<Fault> {
    let mut state = template.new_state();
    let mut exists = |kind, name: &str| state.perform_test(kind, &[name.into()]).unwrap_or(true);
    let instructions = &get_compiled_template(template).instructions;
    let mut faults = Vec::new();
    for (index, instruction) in (0..).map_while(|index| Some((index, instructions.get(index)?))) {
        let phrase = match instruction {
            Instruction::ApplyFilter(name, ..) if !exists("filter", name) => {
                phrase!("There is no filter named “{name}”", name)
            }
            Instruction::PerformTest(name, ..) if !exists("test", name) => {
                phrase!("There is no test named “{name}”", name)
            }
            Instruction::CallFunction(name, _) if free.contains(*name) && *name != "caller" => {
                phrase!("There is no function named “{name}”", name)
            }
            _ => continue,
        };
        let span = instructions.get_span(index).unwrap_or_default();
        faults.push(Fault { range: span.start_offset as usize..span.end_offset as usize, phrase });
    }
    faults
}

/// The parser blames the end of the text for whatever was left open; this blames the opening.
fn syntax_fault(source: &str, tags: &[Lexed], error: &minijinja::Error) -> Fault {
    let reported = error.range().unwrap_or(0..source.len());
    if let Some(tag) = unclosed_block(tags).filter(|_| unclosed_tag(source, tags).is_none())
        && error.detail().is_some_and(|detail| detail.contains("end of input"))
    {
        let keyword = tag.keyword().unwrap_or_default();
        let end = format!("{{% end{keyword} %}}");
        let phrase = phrase!("This “{keyword}” is never closed; add {end}", keyword, end);
        return Fault { range: tag.range.clone(), phrase };
    }
    match unclosed_tag(source, tags).filter(|start| *start <= reported.end) {
        Some(start) if !source[start..].contains("}}") && !source[start..].contains("%}") => {
            let line = source[start..].lines().next().unwrap_or_default();
            let end = if line.starts_with("{{") { "}}" } else { "%}" };
            let phrase = phrase!("This tag is never closed; add {end}", end);
            Fault { range: start..start + line.len(), phrase }
        }
        _ => {
            let around = tags.iter().find(|tag| tag.range.contains(&reported.start));
            Fault {
                range: around.map_or(reported, |tag| tag.range.clone()),
                phrase: describe(error),
            }
        }
    }
}

fn unclosed_tag(source: &str, tags: &[Lexed]) -> Option<usize> {
    let from = tags.last().map_or(0, |tag| tag.range.end);
    ["{{", "{%"].iter().filter_map(|open| source[from..].find(open)).min().map(|at| from + at)
}

fn unclosed_block<'a>(tags: &'a [Lexed<'a>]) -> Option<&'a Lexed<'a>> {
    let mut open = Vec::new();
    for tag in tags {
        match tag.keyword() {
            Some("if" | "for") => open.push(tag),
            Some("endif" | "endfor") => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}
