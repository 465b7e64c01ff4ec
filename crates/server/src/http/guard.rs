//! The bearer token check.

use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header::AUTHORIZATION};
use cuebook_core::Result;
use cuebook_workspace::Home;
use parking_lot::Mutex;
use subtle::ConstantTimeEq;

/// A token that another process has rotated stops working within this time.
const REREAD: Duration = Duration::from_secs(1);

pub struct Guard {
    home: Home,
    token: Mutex<(String, Instant)>,
}

impl Guard {
    pub fn new(home: Home) -> Result<Self> {
        Ok(Self { token: Mutex::new((home.token()?, Instant::now())), home })
    }

    pub fn admits(&self, headers: &HeaderMap) -> bool {
        let credentials =
            headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let Some((_, given)) =
            credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        else {
            return false;
        };
        let (token, read_at) = &mut *self.token.lock();
        let matches = |token: &str| bool::from(given.trim().as_bytes().ct_eq(token.as_bytes()));
        // One that does not match may be newer than ours.
        if read_at.elapsed() > REREAD || !matches(token) {
            let Ok(current) = self.home.token() else { return false };
            (*token, *read_at) = (current, Instant::now());
        }
        matches(token)
    }
}
