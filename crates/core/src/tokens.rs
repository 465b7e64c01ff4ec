//! Token counts. They come from OpenAI's o200k vocabulary, so for other models they are estimates.

/// The tokenizer takes quadratic time, and can panic, on a very long run without a break.
const CHUNK_BYTES: usize = 4096;

/// The first call parses the vocabulary, which takes a moment: keep it off the server's path.
pub fn estimate(mut text: &str) -> usize {
    let mut count = 0;
    while !text.is_empty() {
        let longest = &text[..text.floor_char_boundary(CHUNK_BYTES)];
        let space = longest.rfind(' ').filter(|at| *at > 0 && longest.len() < text.len());
        let (chunk, rest) = text.split_at(space.unwrap_or(longest.len()));
        count += tiktoken_rs::o200k_base_singleton().encode_ordinary(chunk).len();
        text = rest;
    }
    count
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_across_chunks() {
        assert_eq!(super::estimate("Hello, world"), 3);
        assert_eq!(super::estimate(&" word".repeat(3000)), 3000);
    }
}
