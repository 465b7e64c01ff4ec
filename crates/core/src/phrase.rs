//! Sentences for people, kept apart from their values so that the window can translate them.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Phrase {
    /// English text with `{name}` placeholders; also the key of its translations.
    pub pattern: Cow<'static, str>,
    pub values: Vec<(Cow<'static, str>, String)>,
    /// What led to this, shown after a colon.
    pub cause: Option<Box<Phrase>>,
}

/// Builds a [`Phrase`]: `phrase!("No prompt is named “{name}”", name)` or `name = expression`.
#[macro_export]
macro_rules! phrase {
    ($pattern:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // Lets the compiler check that placeholders and values pair up.
        let _ = || format!(concat!($pattern) $(, $name = "")*);
        $crate::Phrase {
            pattern: $pattern.into(),
            values: vec![$((stringify!($name).into(), $crate::phrase!(@value $name $($value)?))),*],
            cause: None,
        }
    }};
    (@value $name:ident) => { $name.to_string() };
    (@value $name:ident $value:expr) => { $value.to_string() };
}

impl Phrase {
    /// Words from a library or the operating system, which are passed on untranslated.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        phrase!("{text}", text)
    }

    /// For a log: keeps names and numbers from the workspace, and blanks what a client sent.
    pub fn without_client_values(&self) -> Self {
        let values = self.values.iter().map(|(key, value)| match &**key {
            "name" | "number" | "line" | "limit" | "choices" => {
                (key.clone(), crate::summary::shorten(value, 200))
            }
            _ => (key.clone(), "…".to_owned()),
        });
        let cause = self.cause.as_ref().map(|cause| Box::new(cause.without_client_values()));
        Self { pattern: self.pattern.clone(), values: values.collect(), cause }
    }

    pub fn because(self, cause: Phrase) -> Self {
        Self { cause: Some(Box::new(cause)), ..self }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = &*self.pattern;
        while let Some((before, opened)) = rest.split_once('{')
            && let Some((name, after)) = opened.split_once('}')
        {
            let value = self.values.iter().find(|(key, _)| key == name);
            write!(f, "{before}{}", value.map_or(name, |(_, value)| value))?;
            rest = after;
        }
        f.write_str(rest)?;
        self.cause.as_ref().map_or(Ok(()), |cause| write!(f, ": {cause}"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn values_are_not_read_as_placeholders() {
        let name = "{size}";
        let phrase = phrase!("{name} is {size}", name, size = 1 + 1).because(phrase!("why"));
        assert_eq!(phrase.to_string(), "{size} is 2: why");
    }
}
