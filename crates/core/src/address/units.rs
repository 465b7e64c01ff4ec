//! URIs compared by meaning: `%7e` is `~` and `%E5%BC%A0` is `张`, but `%2F` is not `/`.

/// A decoded byte. A delimiter that was percent-encoded has [`ESCAPED`] added.
pub type Unit = u16;

const ESCAPED: Unit = 0x100;
const DELIMITERS: &[u8] = b":/?#[]@!$&'()*+,;=";

pub fn of(text: &str) -> Vec<Unit> {
    let mut units = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let Some(&byte) = rest.first() {
        let (unit, length) = match triplet(rest) {
            Some(decoded) if DELIMITERS.contains(&decoded) => (Unit::from(decoded) | ESCAPED, 3),
            Some(decoded) => (decoded.into(), 3),
            None => (byte.into(), 1),
        };
        units.push(unit);
        rest = &rest[length..];
    }
    units
}

/// As [`of`], with the scheme in lower case.
pub fn of_uri(uri: &str) -> Vec<Unit> {
    let scheme = scheme(uri).unwrap_or_default();
    [of(&scheme.to_ascii_lowercase()), of(&uri[scheme.len()..])].concat()
}

pub fn decode(units: &[Unit]) -> Option<String> {
    String::from_utf8(units.iter().map(|unit| *unit as u8).collect()).ok()
}

pub fn spell(units: &[Unit]) -> String {
    let mut text = String::with_capacity(units.len());
    for &unit in units {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_graphic() && byte != b'%' => text.push(byte.into()),
            _ => text += percent_encoding::percent_encode_byte(unit as u8),
        }
    }
    text
}

/// One spelling for all the ways to write a URI.
pub fn canonical(uri: &str) -> String {
    spell(&of_uri(uri))
}

/// The same URI with the letters of other scripts written out, for people to read.
pub fn readable(uri: &str) -> String {
    let (mut text, mut rest) = (String::new(), uri);
    while let Some(first) = rest.chars().next() {
        let bytes = triplet(rest.as_bytes()).map_or(0, u8::leading_ones) as usize;
        let decoded = rest.get(..3 * bytes).and_then(|encoded| decode(&of(encoded)));
        let letter =
            decoded.and_then(|text| text.parse().ok()).filter(|c: &char| c.is_alphanumeric());
        text.push(letter.unwrap_or(first));
        rest = &rest[letter.map_or(first.len_utf8(), |_| 3 * bytes)..];
    }
    text
}

/// Letters of any script count, so that an author can name a scheme in their own language.
pub fn scheme(uri: &str) -> Option<&str> {
    let (scheme, _) = uri.split_once(':')?;
    let valid = scheme.starts_with(char::is_alphabetic)
        && scheme.chars().all(|c| c.is_alphanumeric() || "+-._".contains(c));
    valid.then_some(scheme)
}

pub fn triplet(bytes: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = *bytes else { return None };
    let digit = |byte: u8| char::from(byte).to_digit(16);
    u8::try_from(digit(high)? * 16 + digit(low)?).ok()
}
