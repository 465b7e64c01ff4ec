//! A line on standard error that follows long work, if a person is watching.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use cuebook_core::{Headway, Progress};

const FIRST_SHOWN: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);
/// Each line is padded to cover the one before it.
const WIDTH: usize = 48;

pub fn shown<T>(work: impl FnOnce(&Progress) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&Progress::default());
    }
    let first = Instant::now() + FIRST_SHOWN;
    let mut due = first;
    let outcome = work(&Progress::new(move |headway| {
        if Instant::now() > due {
            eprint!("{:WIDTH$}\r", line(headway));
            due = Instant::now() + INTERVAL;
        }
        true
    }));
    if Instant::now() > first {
        eprint!("{:WIDTH$}\r", "");
    }
    outcome
}

fn line(Headway { stage, done, total }: &Headway) -> String {
    match total {
        Some(total) => format!("{stage}: {} of {total}", done.min(total)),
        None if *done > 0 => format!("{stage}: {done}"),
        None => stage.to_string(),
    }
}
