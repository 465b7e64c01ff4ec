//! The one error type of every crate: a sentence for people and a kind for callers to branch on.

use std::fmt;

use serde::Serialize;
use ts_rs::TS;

use crate::Phrase;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "Failure")]
pub struct Error {
    pub kind: ErrorKind,
    pub phrase: Phrase,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ErrorKind {
    NotFound,
    /// The caller's input is at fault.
    Invalid,
    /// Another writer got there first.
    Conflict,
    /// A path that this user has not approved.
    NotAllowed,
    /// By the user, through a [`crate::Progress`].
    Cancelled,
    Failed,
}

/// Builds an [`Error`]: `error!(NotFound, "No prompt is named “{name}”", name)`.
#[macro_export]
macro_rules! error {
    ($kind:ident, $($phrase:tt)+) => {
        $crate::Error { kind: $crate::ErrorKind::$kind, phrase: $crate::phrase!($($phrase)+) }
    };
}

/// Returns early with an [`Error`].
#[macro_export]
macro_rules! bail {
    ($($error:tt)+) => {
        return Err($crate::error!($($error)+))
    };
}

impl Error {
    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase.fmt(f)
    }
}

// `Error` is not itself a `std::error::Error`, which is what leaves room for this conversion.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self { kind: ErrorKind::Failed, phrase: Phrase::verbatim(error) }
    }
}

pub trait Context<T> {
    /// Says what was being attempted. The error keeps its kind and becomes the cause.
    fn context(self, attempt: impl FnOnce() -> Phrase) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn context(self, attempt: impl FnOnce() -> Phrase) -> Result<T> {
        self.map_err(|error| {
            let Error { kind, phrase } = error.into();
            Error { kind, phrase: attempt().because(phrase) }
        })
    }
}
