use crate::{
    item::{Field, Item},
    limits::{MB, REPLY_TOKENS, STDIO_REPLY_BYTES},
    lint::{Reading, Rule, Spot},
    phrase, tokens,
};

pub const RULE: Rule = Rule {
    name: "oversized-content",
    finds: "A prompt or a read of more than 25,000 tokens, or a file whose reply would be over 10 MB.",
    why: || {
        phrase!(
            "Agents cut or refuse a reply this large, and it crowds out the conversation. Split it, so that a model reads only the part it needs"
        )
    },
    bad: "# resources/orders.yaml\ndescription: Every sale so far.\nuri: shop://orders\ntemplate: true\n\
        text: '{% for n in range(9000) %}Order {{ n }} is paid. {% endfor %}'",
    good: "# resources/order.yaml\ndescription: One sale, by its number.\nuri: shop://orders/{n}\n\
        text: Order {{ n }} is paid.",
    in_reading,
    ..Rule::WARNING
};

/// Enough to hold the limit in any real text, so the rest need not be counted.
const COUNTED_BYTES: usize = 16 * REPLY_TOKENS;

fn in_reading(_: &Item, Reading { place, bytes, is_text, .. }: &Reading) -> Option<Spot> {
    let phrase = if *is_text {
        let text = str::from_utf8(bytes).ok().filter(|text| text.len() > REPLY_TOKENS)?;
        let count = tokens::estimate(&text[..text.floor_char_boundary(COUNTED_BYTES)]);
        (count > REPLY_TOKENS)
            .then(|| phrase!("{place} is over {limit} tokens", place, limit = REPLY_TOKENS))
    } else {
        let is_over = bytes.len().div_ceil(3) * 4 > STDIO_REPLY_BYTES;
        is_over.then(|| {
            phrase!(
                "{place} is over {limit} MB once encoded",
                place,
                limit = STDIO_REPLY_BYTES / MB
            )
        })
    };
    Some(Spot::new(Field::Content, phrase?))
}
