//! Full-text search in languages with and without spaces between words.
//!
//! FTS5's trigram tokenizer cannot find two-character words, and `unicode61` takes a run of
//! Chinese for one word. So each such character is indexed as a word, and searched for in phrases.

use cuebook_core::{
    item::{Item, cell_text},
    words::is_unspaced,
};

/// What `highlight()` is told to put around a match.
pub const MARK: char = '\u{1}';

/// How much a match in each column counts, for `bm25()`.
pub const WEIGHTS: &str = "10.0, 4.0, 1.0";

/// The columns of a search index.
pub struct Document {
    pub names: String,
    pub description: String,
    pub body: String,
}

impl Document {
    pub fn new(names: &[&str], description: &str, body: &str) -> Self {
        Self {
            names: spaced(&names.join(" ")),
            description: spaced(description),
            body: spaced(body),
        }
    }

    pub fn of(item: &Item, tags: &[String]) -> Self {
        let uri = item.resource().map_or("", |resource| &resource.uri);
        let arguments = item.prompt().into_iter().flat_map(|prompt| &prompt.arguments);
        let cells = item.resource().into_iter().flat_map(|resource| resource.rows()).flatten();
        let mut body = item.texts().join("\n");
        for text in
            arguments.map(|argument| argument.description.clone()).chain(cells.map(cell_text))
        {
            body.push('\n');
            body += &text;
        }
        Self::new(&[&item.name, &item.title, uri, &tags.join(" ")], &item.description, &body)
    }
}

/// Matches every word of the query, each as a prefix: for searching while typing.
pub fn all_words(query: &str) -> Option<String> {
    let phrases = words(query).map(|word| format!("\"{}\"*", spaced(word)));
    join(phrases, " ")
}

/// Matches any word of the query, taking each pair of Chinese characters for a word: for questions.
pub fn any_word(query: &str) -> Option<String> {
    let phrases = words(query).flat_map(|word| {
        let spaced = spaced(word);
        let parts: Vec<&str> = spaced.split_whitespace().collect();
        let is_character = |part: &str| part.starts_with(is_unspaced);
        let runs = parts.chunk_by(|a, b| is_character(a) && is_character(b));
        let pairs = runs.flat_map(|run| run.windows(run.len().min(2)));
        pairs.map(|pair| format!("\"{}\"", pair.join(" "))).collect::<Vec<_>>()
    });
    join(phrases, " OR ")
}

/// Splitting at everything else also keeps FTS5's query syntax out.
fn words(query: &str) -> impl Iterator<Item = &str> {
    query.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn join(phrases: impl Iterator<Item = String>, operator: &str) -> Option<String> {
    const MOST_PHRASES: usize = 64;
    Some(phrases.take(MOST_PHRASES).collect::<Vec<_>>().join(operator)).filter(|q| !q.is_empty())
}

pub fn spaced(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut spaced = String::with_capacity(text.len() * 2);
    for c in text.chars() {
        if is_unspaced(c) { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
    }
    spaced
}

/// Cuts `text` into runs, given its [`spaced`] form with a [`MARK`] at both ends of each match.
pub fn runs(text: &str, highlighted: &str) -> Vec<(bool, String)> {
    let is_visible = |c: char| !c.is_whitespace() && c != MARK;
    let parts = highlighted.split(MARK).zip([false, true].into_iter().cycle());
    let mut marks = parts.flat_map(|(part, marked)| part.matches(is_visible).map(move |_| marked));
    let mut runs: Vec<(bool, String)> = Vec::new();
    for c in text.chars() {
        let marked = is_visible(c) && marks.next().unwrap_or(false);
        match runs.last_mut().filter(|run| run.0 == marked) {
            Some((_, run)) => run.push(c),
            None => runs.push((marked, c.into())),
        }
    }
    runs
}
