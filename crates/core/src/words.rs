//! The words of a description or a question that carry its meaning.

use std::collections::BTreeSet;

const FILLERS: &str = "a about an and any are as at be by can do does for from how i in into is it \
    its me my of on or our s should that the their these this to us was we what when where which who \
    why will with you your 的 了 和 与 及 或 是 吗 呢";

pub fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word))
}

/// Kana and Han characters, which are written without spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// Lower case, without fillers or a plural's ending. Each unspaced character counts as a word.
pub fn significant(text: &str) -> BTreeSet<String> {
    let text = text.to_lowercase();
    // The signs tell C from C++ and C#.
    let runs = text.split(|c: char| !c.is_alphanumeric() && c != '+' && c != '#');
    let words = runs.flat_map(|run| run.split(is_unspaced).chain(run.matches(is_unspaced)));
    words
        .filter(|word| !word.is_empty() && !is_filler(word))
        .map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word).to_owned())
        .collect()
}
