//! A template cut into its tags, each with its tokens. Reading stops at the first lexical error,
//! so a half-typed draft still yields the tags above it.

use std::ops::Range;

pub use minijinja::machinery::Token;

pub struct Lexed<'a> {
    pub delimiter: Delimiter,
    pub range: Range<usize>,
    pub tokens: Vec<Token<'a>>,
    /// One for each token.
    pub ranges: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Delimiter {
    Value,
    Statement,
}

pub fn lex(source: &str) -> Vec<Lexed<'_>> {
    let mut tags = Vec::new();
    let mut open: Option<Lexed> = None;
    let tokens = minijinja::machinery::tokenize(source, false, super::syntax());
    for (token, span) in tokens.map_while(Result::ok) {
        let range = span.start_offset as usize..span.end_offset as usize;
        let start = |delimiter, range| Lexed { delimiter, range, tokens: vec![], ranges: vec![] };
        match (token, &mut open) {
            (Token::VariableStart, _) => open = Some(start(Delimiter::Value, range)),
            (Token::BlockStart, _) => open = Some(start(Delimiter::Statement, range)),
            (Token::VariableEnd | Token::BlockEnd, Some(tag)) => {
                tag.range.end = range.end;
                tags.extend(open.take());
            }
            (token, Some(tag)) => {
                tag.tokens.push(token);
                tag.ranges.push(range);
            }
            (_, None) => {}
        }
    }
    tags
}

/// The ranges of comments, and of the tags around raw blocks. They lie between the tokens.
pub fn tokenless(source: &str) -> Vec<Range<usize>> {
    let (mut gaps, mut covered) = (Vec::new(), 0);
    let tokens = minijinja::machinery::tokenize(source, false, super::syntax());
    let spans =
        tokens.map(|token| token.map(|(_, at)| at.start_offset as usize..at.end_offset as usize));
    for span in spans.chain([Ok(source.len()..source.len())]).map_while(Result::ok) {
        gaps.push(covered..span.start.max(covered));
        covered = span.end;
    }
    let mut found = Vec::new();
    for Range { mut start, end } in gaps {
        while let Some(from) = source[start..end].find('{').map(|at| start + at) {
            let tag = &source[from..end];
            let closing = if tag.starts_with("{#") { "#}" } else { "%}" };
            let Some(inner) = tag.get(2..).and_then(|inner| inner.find(closing)) else { break };
            start = from + inner + 4;
            found.push(from..start);
        }
    }
    found
}

pub fn is_one_value(source: &str) -> bool {
    matches!(&lex(source)[..], [tag] if tag.delimiter == Delimiter::Value && tag.range.len() == source.len())
}

pub fn string<'a>(token: &'a Token) -> Option<&'a str> {
    match token {
        Token::Str(text) => Some(text),
        Token::String(text) => Some(text),
        _ => None,
    }
}

/// A Jinja string literal. Its escapes are JSON's.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl<'a> Lexed<'a> {
    pub fn keyword(&self) -> Option<&'a str> {
        match (self.delimiter, self.tokens.first()) {
            (Delimiter::Statement, Some(Token::Ident(keyword))) => Some(keyword),
            _ => None,
        }
    }

    pub fn calls(&self, function: &str) -> bool {
        let is_call = |pair: &[Token]| matches!(pair, [Token::Ident(name), Token::ParenOpen] if *name == function);
        self.tokens.windows(2).any(is_call)
    }

    pub fn loads_snippet(&self) -> bool {
        matches!(self.keyword(), Some("include" | "import" | "from" | "extends"))
    }

    /// The snippet that this tag loads, if it is named by a plain string.
    pub fn snippet(&self) -> Option<&str> {
        let plain = matches!(
            self.tokens.get(2),
            None | Some(Token::Ident("as" | "import" | "ignore" | "with" | "without"))
        );
        self.tokens.get(1).filter(|_| self.loads_snippet() && plain).and_then(string)
    }

    /// Names that stand for a variable: not keywords, attributes, filters, tests or parameters.
    pub fn variables(&self) -> impl Iterator<Item = (&'a str, Range<usize>)> {
        self.tokens.iter().enumerate().filter_map(|(index, token)| {
            let Token::Ident(name) = token else { return None };
            let other_role = match (&self.tokens[..index], self.tokens.get(index + 1)) {
                ([], _) => self.delimiter == Delimiter::Statement,
                ([.., Token::Dot | Token::Pipe | Token::Ident("is")], _) => true,
                ([.., Token::Ident("is"), Token::Ident("not")], _) => true,
                ([.., Token::ParenOpen | Token::Comma], Some(Token::Assign)) => true,
                _ => false,
            };
            (!other_role).then(|| (*name, self.ranges[index].clone()))
        })
    }
}
