//! Token counts. They come from OpenAI's o200k vocabulary, so for other models they are estimates.

/// The first call unpacks the vocabulary, which takes a moment: keep it off the server's path.
pub fn estimate(text: &str) -> usize {
    tiktoken::get_encoding("o200k_base").expect("Cargo.toml names this vocabulary").count(text)
}

#[cfg(test)]
mod tests {
    use super::estimate;

    #[test]
    fn counts_as_o200k_does() {
        assert_eq!(estimate("Hello, world"), 3);
        assert_eq!(estimate(&" word".repeat(30_000)), 30_000);
    }

    #[test]
    fn counts_a_very_long_run_without_a_break() {
        assert_eq!(estimate(&"a".repeat(1_000_000)), 125_000);
    }
}
