//! The strings that clients send, converted to the typed values that templates see.

use crate::{
    Context, Result, bail,
    item::{Argument, ValueType},
    limits, phrase,
    template::Value,
};

const YES: &[&str] = &["true", "yes", "y", "on", "1", "是"];
const NO: &[&str] = &["false", "no", "n", "off", "0", "否"];

impl Argument {
    /// What a preview shows in place of a required value.
    pub fn stand_in(&self) -> String {
        format!("‹{}›", self.name)
    }

    /// The text that stands for this argument: what was given, else the default, else nothing.
    pub fn text<'a>(&'a self, given: Option<&'a str>) -> Result<&'a str> {
        match given.filter(|text| !text.is_empty()) {
            Some(text) => Ok(text),
            None if self.required => {
                bail!(Invalid, "The argument “{name}” is required", name = self.name)
            }
            None => Ok(&self.default),
        }
    }

    pub fn convert(&self, text: &str) -> Result<Value> {
        self.typed(text).context(|| phrase!("The argument “{name}”", name = self.name))
    }

    fn typed(&self, text: &str) -> Result<Value> {
        limits::check_text(text.len())?;
        let word = text.trim();
        let value = || crate::summary::shorten(word, 60);
        let among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        Ok(match self.value_type {
            ValueType::Text | ValueType::LongText => text.into(),
            ValueType::List => list(word).into_iter().map(Value::from).collect(),
            ValueType::YesNo if word.is_empty() || among(NO) => false.into(),
            ValueType::YesNo if among(YES) => true.into(),
            ValueType::YesNo => bail!(Invalid, "“{value}” is not yes or no", value = value()),
            // Not "", which Jinja would rank above every number.
            ValueType::Number if word.is_empty() => Value::UNDEFINED,
            ValueType::Number => match (word.parse::<i128>(), word.parse::<f64>()) {
                (Ok(integer), _) => integer.into(),
                (_, Ok(float)) if float.is_finite() => float.into(),
                _ => bail!(Invalid, "“{value}” is not a number", value = value()),
            },
            ValueType::Resource => word.into(),
            ValueType::Choice if word.is_empty() => word.into(),
            ValueType::Choice => {
                let exact = self.choices.iter().find(|choice| *choice == word);
                let loose =
                    || self.choices.iter().find(|c| c.to_lowercase() == word.to_lowercase());
                let Some(choice) = exact.or_else(loose) else {
                    let choices = self.choices.join(", ");
                    bail!(Invalid, "“{value}” is not one of {choices}", value = value(), choices);
                };
                choice.as_str().into()
            }
        })
    }
}

/// A JSON array, else one entry to a line, else entries between commas.
fn list(text: &str) -> Vec<String> {
    if let Ok(entries) = serde_json::from_str::<Vec<serde_json::Value>>(text) {
        return entries.iter().map(crate::item::cell_text).collect();
    }
    let separators: &[char] = if text.contains('\n') { &['\n'] } else { &[',', '，', '、'] };
    text.split(separators)
        .map(str::trim)
        .filter(|entry| !entry.is_empty())
        .map(Into::into)
        .collect()
}
