//! Taking an import back, without touching what has been edited since.

use std::{collections::HashMap, path::PathBuf};

use cuebook_core::{Progress, Result, checks::Checks, phrase};
use cuebook_workspace::{
    Author, Edit, ItemId, ItemSummary, Mode, Store, Workspace, WorkspaceInfo, links::Access,
};
use serde::Serialize;
use ts_rs::TS;

use super::{
    Batch, IMPORTED_INFO,
    foreign::SOURCE,
    identity::{FILE, PLACE},
};
use crate::{Outcome, Report, imported, ledger::Ledger};

pub(super) struct Before {
    info: WorkspaceInfo,
    imported_info: Option<WorkspaceInfo>,
    /// With what each had agreed on, by source.
    items: HashMap<ItemId, (Snapshot, Vec<(String, String)>)>,
    /// An export removes the files of items that the ledger knows and the workspace has lost.
    ledgers: Vec<(PathBuf, Ledger)>,
}

pub struct Undo {
    before: Before,
    /// As the import left them.
    info: WorkspaceInfo,
    items: Vec<Snapshot>,
}

/// All of an item that an import can change.
struct Snapshot {
    summary: ItemSummary,
    checks: Checks,
}

#[derive(Debug, Default, PartialEq, Serialize, TS)]
pub struct Undone {
    pub reverted: usize,
    /// Edited since the import, and so left alone.
    pub kept: usize,
}

impl Before {
    pub fn take(
        store: &Store,
        access: &Access,
        batch: &Batch,
        progress: &Progress,
    ) -> Result<Self> {
        let sources = batch.folders.iter().map(|folder| folder.source());
        let sources: Vec<_> = sources
            .chain([SOURCE, PLACE, FILE, imported::ORIGIN, imported::ORIGINAL].map(String::from))
            .collect();
        let mut items = HashMap::new();
        for item in store.items()? {
            let mut origins = Vec::new();
            for source in &sources {
                origins.push((source.clone(), store.origin(item.id, source)?.unwrap_or_default()));
            }
            items.insert(item.id, (Snapshot::of(store, item)?, origins));
            progress.check()?;
        }
        let roots = batch.folders.iter().map(|folder| &folder.scan.root);
        let ledgers = roots.map(|root| Ok((root.clone(), Ledger::load(access, root)?)));
        let (info, imported_info) = (store.info()?, batch.imported_info.clone());
        Ok(Self { info, imported_info, items, ledgers: ledgers.collect::<Result<_>>()? })
    }
}

impl Undo {
    pub(super) fn new(store: &Store, before: Before, report: &Report) -> Result<Self> {
        let changed = (report.entries.iter())
            .filter(|entry| matches!(entry.outcome, Outcome::Created | Outcome::Updated));
        let mut ids: Vec<_> = changed.filter_map(|entry| entry.item).collect();
        ids.sort();
        ids.dedup();
        let items = ids
            .into_iter()
            .map(|id| Snapshot::of(store, store.summary(id)?))
            .collect::<Result<_>>()?;
        Ok(Self { before, info: store.info()?, items })
    }

    /// New items are deleted rather than trashed, so that they can be imported again.
    pub fn apply(&self, workspace: &Workspace, progress: &Progress) -> Result<Undone> {
        let undone = workspace.edit(|edit| {
            let mut untouched = Vec::new();
            progress.begin(phrase!("Comparing"), Some(self.items.len()))?;
            for item in &self.items {
                progress.advance()?;
                untouched.extend(item.is_current(edit)?.then_some(item.summary.id));
            }
            let mut created = Vec::new();
            progress.begin(phrase!("Putting items back"), Some(untouched.len()))?;
            for id in &untouched {
                progress.advance()?;
                match self.before.items.get(id) {
                    Some((was, origins)) => revert(edit, was, origins)?,
                    None => created.push(*id),
                }
            }
            created.iter().try_for_each(|id| edit.trash(*id))?;
            edit.settle_with(progress)?;
            progress.begin(phrase!("Deleting items"), Some(created.len()))?;
            created.iter().try_for_each(|id| edit.purge(*id).and_then(|()| progress.advance()))?;
            if edit.info()? == self.info {
                edit.set_info(&self.before.info)?;
            }
            Ok(Undone { reverted: untouched.len(), kept: self.items.len() - untouched.len() })
        })?;
        workspace.access().remember(IMPORTED_INFO, &self.before.imported_info)?;
        for (root, ledger) in &self.before.ledgers {
            ledger.save(workspace.access(), root)?;
        }
        Ok(undone)
    }
}

impl Snapshot {
    fn of(store: &Store, summary: ItemSummary) -> Result<Self> {
        Ok(Self { checks: store.checks(summary.id)?, summary })
    }

    fn is_current(&self, store: &Store) -> Result<bool> {
        let Self { summary: was, checks } = self;
        let Some(now) = store.find(was.id)? else { return Ok(false) };
        Ok((now.draft, &now.filing, now.mode) == (was.draft, &was.filing, was.mode)
            && store.checks(was.id)? == *checks)
    }
}

fn revert(edit: &mut Edit, snapshot: &Snapshot, origins: &[(String, String)]) -> Result<()> {
    let Snapshot { summary: was, checks } = snapshot;
    let now = edit.summary(was.id)?;
    // An edit that the file replaced must count as one again.
    let author = match edit.revision(was.draft)?.author {
        Author::Import | Author::Script => Author::Import,
        _ => Author::Restore,
    };
    edit.save(was.id, now.draft, &edit.content(was.draft)?, author)?;
    edit.set_filing(was.id, &was.filing)?;
    edit.set_checks(was.id, checks)?;
    if was.mode != Mode::Held {
        edit.set_mode(was.id, was.mode)?;
    } else if (now.mode, now.served) != (was.mode, was.served) {
        let served = was.served.map(|served| edit.content(served)).transpose()?;
        edit.adopt_release(was.id, was.mode, served.as_ref())?;
    }
    origins.iter().try_for_each(|(source, agreed)| edit.set_origin(was.id, source, agreed))
}
