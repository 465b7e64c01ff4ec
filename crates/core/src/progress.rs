//! How far long work has come, and the way to cancel it.

use std::cell::RefCell;

use serde::Serialize;
use ts_rs::TS;

use crate::{Phrase, Result, bail};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Headway {
    pub stage: Phrase,
    pub done: usize,
    pub total: Option<usize>,
}

type Listener = Box<dyn FnMut(&Headway) -> bool>;

/// Work calls this wherever it can safely stop, and passes on the error. The default tells nobody.
#[derive(Default)]
pub struct Progress {
    listener: Option<RefCell<Listener>>,
    headway: RefCell<Option<Headway>>,
}

impl Progress {
    /// `go_on` hears of every step. To cancel, it answers `false` from then on.
    pub fn new(go_on: impl FnMut(&Headway) -> bool + 'static) -> Self {
        Self { listener: Some(RefCell::new(Box::new(go_on))), headway: RefCell::default() }
    }

    pub fn begin(&self, stage: Phrase, total: Option<usize>) -> Result<()> {
        self.headway.replace(Some(Headway { stage, done: 0, total }));
        self.check()
    }

    pub fn advance(&self) -> Result<()> {
        self.headway.borrow_mut().iter_mut().for_each(|headway| headway.done += 1);
        self.check()
    }

    /// For work that is waiting, or has nothing to count.
    pub fn check(&self) -> Result<()> {
        if let (Some(go_on), Some(headway)) = (&self.listener, &*self.headway.borrow())
            && !go_on.borrow_mut()(headway)
        {
            bail!(Cancelled, "Cancelled");
        }
        Ok(())
    }
}
