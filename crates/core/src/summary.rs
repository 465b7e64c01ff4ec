//! A title and a description for a linked document, taken from its opening.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::text::split_front_matter;

const DESCRIPTION_CHARS: usize = 300;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Summary {
    pub title: String,
    pub description: String,
}

impl Summary {
    /// Front matter first, then the first heading and the first paragraph.
    pub fn of_markdown(text: &str) -> Self {
        let (header, body) = split_front_matter(text);
        // A header that is not YAML is no reason to leave the document out.
        let stated: Self = header.and_then(|h| serde_saphyr::from_str(h).ok()).unwrap_or_default();
        stated.or(Self::of_prose(body))
    }

    /// Fills each empty field from `other`.
    pub fn or(self, other: Self) -> Self {
        let first = |a: String, b| if a.trim().is_empty() { b } else { a.trim().to_owned() };
        Self {
            title: first(self.title, other.title),
            description: first(self.description, other.description),
        }
    }

    fn of_prose(body: &str) -> Self {
        use pulldown_cmark::{Event, Parser, Tag, TagEnd};

        let mut summary = Self::default();
        let (mut words, mut in_image) = (String::new(), false);
        for event in Parser::new_ext(body, pulldown_cmark::Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { .. } | Tag::Paragraph) => words.clear(),
                // A row of badges is not a description.
                Event::Start(Tag::Image { .. }) => in_image = true,
                Event::End(TagEnd::Image) => in_image = false,
                Event::Text(text) | Event::Code(text) if !in_image => words += &text,
                Event::SoftBreak | Event::HardBreak => words.push(' '),
                Event::End(TagEnd::Heading(_)) if summary.title.is_empty() => {
                    summary.title = words.trim().to_owned();
                }
                // MDX has code where Markdown would have a paragraph.
                Event::End(TagEnd::Paragraph)
                    if words.starts_with("import ") || words.starts_with("export ") => {}
                Event::End(TagEnd::Paragraph) if summary.description.is_empty() => {
                    summary.description = shorten(words.trim(), DESCRIPTION_CHARS);
                }
                _ => {}
            }
        }
        summary
    }
}

pub fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(text: &str) -> [String; 2] {
        let Summary { title, description } = Summary::of_markdown(text);
        [title, description]
    }

    #[test]
    fn takes_the_first_heading_and_paragraph() {
        let text =
            "```\n# code\n```\n# 支付 `API`\r\n\r\n![ci](b.svg)\n\nPay and\n*refund*.\n\nMore.";
        assert_eq!(summary(text), ["支付 API", "Pay and refund."]);
        assert_eq!(summary("import X from 'x'\n\n# Intro\n\nHello"), ["Intro", "Hello"]);
    }

    #[test]
    fn front_matter_wins_field_by_field() {
        assert_eq!(summary("---\ntitle: A\ntags: [x]\n---\n# B\n\nC"), ["A", "C"]);
        assert_eq!(summary("---\ntitle: [\n---\n# B\n\nC"), ["B", "C"]);
    }
}
