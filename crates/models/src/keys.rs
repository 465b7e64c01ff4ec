//! Where a key is kept. No error here repeats what the user typed, which may be a key.

use std::fmt;

use cuebook_core::{Error, Phrase, Result, bail, error};
use keyring::Entry;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const SERVICE: &str = "Cuebook";

/// A key. It cannot be serialised or printed.
#[derive(Clone, Deserialize, TS)]
pub struct Secret(String);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum KeyPlace {
    None,
    Keychain,
    Variable { name: String },
}

/// What saving a model does about its key.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum KeyChoice {
    /// Refused if there is a key and the address has changed.
    Unchanged,
    None,
    Keychain {
        key: Secret,
    },
    Variable {
        name: String,
    },
}

impl Secret {
    pub fn new(key: impl Into<String>) -> Self {
        Self(key.into())
    }

    pub(crate) fn expose(&self) -> &str {
        self.0.trim()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.expose().is_empty() {
            bail!(Invalid, "Enter the key");
        }
        if !self.expose().chars().all(|c| c.is_ascii_graphic()) {
            bail!(Invalid, "The key has a space or an unusual character in it. Copy it again");
        }
        Ok(())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}

/// Capitals only, because many keys would pass for a name in mixed case.
pub fn check_variable(name: &str) -> Result<()> {
    let fits = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    if name.is_empty() || !name.chars().all(fits) {
        bail!(Invalid, "Enter the variable's name in capitals, such as MODEL_KEY, and not the key");
    }
    Ok(())
}

pub fn from_variable(name: &str) -> Result<Secret> {
    let key = std::env::var(name).ok().filter(|key| !key.trim().is_empty());
    key.map(Secret).ok_or_else(|| {
        error!(NotFound, "The variable {name} is not set. Set it, then start Cuebook again", name)
    })
}

pub fn from_keychain(account: &str) -> Result<Secret> {
    entry(account)?.get_password().map(Secret).map_err(explain)
}

pub fn store(account: &str, key: &Secret) -> Result<()> {
    entry(account)?.set_password(key.expose()).map_err(explain)
}

pub fn forget(account: &str) -> Result<()> {
    match Entry::new(SERVICE, account).and_then(|entry| entry.delete_credential()) {
        Err(keyring::Error::NoEntry | keyring::Error::NoDefaultStore) => Ok(()),
        deleted => deleted.map_err(explain),
    }
}

fn entry(account: &str) -> Result<Entry> {
    Entry::new(SERVICE, account).map_err(explain)
}

fn explain(error: keyring::Error) -> Error {
    match error {
        keyring::Error::NoEntry => {
            error!(NotFound, "The keychain has no key for this model. Enter it again")
        }
        keyring::Error::NoDefaultStore => error!(
            Failed,
            "This computer has no keychain. Put the key in an environment variable and name that instead"
        ),
        cause => {
            let Error { kind, phrase } = error!(
                Failed,
                "Cannot use the keychain. Unlock it, or name an environment variable"
            );
            Error { kind, phrase: phrase.because(Phrase::verbatim(cause)) }
        }
    }
}
