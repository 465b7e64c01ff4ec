//! What the editor asks about template text. All knowledge of Jinja stays in Rust.

use cuebook_core::{
    Result,
    item::Item,
    template::{self, Tag, TagKind},
};

use crate::studio::Studio;

commands! {
    template_tags(source: String) -> Vec<Tag>;
    tag_sources(tags: Vec<TagKind>) -> Vec<String>;
    keep_as_text(text: String) -> String;
    rename_argument(item: Item, index: usize, name: String) -> Item;
    count_tokens(text: String) -> usize;
}

fn template_tags(_: &Studio, source: String) -> Result<Vec<Tag>> {
    Ok(template::tags(&source))
}

fn tag_sources(_: &Studio, tags: Vec<TagKind>) -> Result<Vec<String>> {
    Ok(tags.iter().map(TagKind::source).collect())
}

fn keep_as_text(_: &Studio, text: String) -> Result<String> {
    Ok(template::literal_braces(&text))
}

fn rename_argument(_: &Studio, mut item: Item, index: usize, name: String) -> Result<Item> {
    item.rename_argument(index, name.trim());
    Ok(item)
}

fn count_tokens(_: &Studio, text: String) -> Result<usize> {
    Ok(cuebook_core::tokens::estimate(&text))
}
