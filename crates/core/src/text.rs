//! Bytes to text, and Rust's offsets to the editor's.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes a file in whatever encoding it was saved, without its byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    decode_start(bytes, false)
}

/// As [`decode`], for bytes that may be `cut` off in the middle of a character.
pub fn decode_start(bytes: &[u8], cut: bool) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, !cut);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// Splits a YAML header between `---` lines from the text below it.
pub fn split_front_matter(text: &str) -> (Option<&str>, &str) {
    let mut lines = text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.trim_end() == "---") else {
        return (None, text);
    };
    let mut end = opening.len();
    for line in lines {
        if line.trim_end() == "---" {
            return (Some(&text[opening.len()..end]), &text[end + line.len()..]);
        }
        end += line.len();
    }
    (None, text)
}

/// A string in double quotes that is both JSON and YAML.
pub fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for c in serde_json::json!(text).to_string().chars() {
        if is_unprintable(c) {
            quoted += &format!("\\u{:04x}", c as u32);
        } else {
            quoted.push(c);
        }
    }
    quoted
}

/// As it stands between the quotes of a JSON string.
pub fn json_escaped(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

/// Whether an editor or a parser might drop the character, or take it for the end of a line.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() && c != '\t'
        || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Converts UTF-8 offsets to the UTF-16 offsets that JavaScript counts in.
pub struct Utf16Offsets<'a> {
    text: &'a str,
    byte: usize,
    unit: usize,
}

impl<'a> Utf16Offsets<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, byte: 0, unit: 0 }
    }

    /// Costs the distance from the previous offset, so a pass over a text is linear.
    pub fn at(&mut self, byte: usize) -> usize {
        let byte = self.text.floor_char_boundary(byte);
        if byte >= self.byte {
            self.unit += self.text[self.byte..byte].encode_utf16().count();
        } else {
            self.unit -= self.text[byte..self.byte].encode_utf16().count();
        }
        self.byte = byte;
        self.unit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_files_as_people_save_them() {
        let text = "支付接口：创建订单，查询支付状态，申请退款。";
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let gbk = encoding_rs::GBK.encode(text).0.into_owned();
        for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16, gbk] {
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn offsets_count_utf16_units_in_both_directions() {
        let mut offsets = Utf16Offsets::new("张😀\r\nx");
        assert_eq!([9, 3, 7, 99].map(|byte| offsets.at(byte)), [5, 1, 3, 6]);
    }
}
