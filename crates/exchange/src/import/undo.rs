//! Taking an import back, without touching what has been edited since.

use std::{collections::HashMap, path::PathBuf};

use cuebook_core::Result;
use cuebook_workspace::{
    Author, Edit, ItemId, ItemSummary, Mode, Store, Workspace, WorkspaceInfo, links::Access,
};
use serde::Serialize;
use ts_rs::TS;

use super::{Batch, IMPORTED_INFO, foreign::SOURCE};
use crate::{Outcome, Report, ledger::Ledger};

pub(super) struct Before {
    info: WorkspaceInfo,
    imported_info: Option<WorkspaceInfo>,
    /// With what each had agreed on, by source.
    items: HashMap<ItemId, (ItemSummary, Vec<(String, String)>)>,
    /// An export removes the files of items that the ledger knows and the workspace has lost.
    ledgers: Vec<(PathBuf, Ledger)>,
}

pub struct Undo {
    before: Before,
    /// As the import left them.
    info: WorkspaceInfo,
    items: Vec<ItemSummary>,
}

#[derive(Debug, Default, PartialEq, Serialize, TS)]
pub struct Undone {
    pub reverted: usize,
    /// Edited since the import, and so left alone.
    pub kept: usize,
}

impl Before {
    pub fn take(store: &Store, access: &Access, batch: &Batch) -> Result<Self> {
        let sources = batch.folders.iter().map(|folder| folder.source());
        let sources: Vec<_> = sources.chain([SOURCE.to_owned()]).collect();
        let mut items = HashMap::new();
        for item in store.items()? {
            let mut origins = Vec::new();
            for source in &sources {
                origins.extend(store.origin(item.id, source)?.map(|at| (source.clone(), at)));
            }
            items.insert(item.id, (item, origins));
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
        let items = ids.into_iter().map(|id| store.summary(id)).collect::<Result<_>>()?;
        Ok(Self { before, info: store.info()?, items })
    }

    /// New items are deleted rather than trashed, so that they can be imported again.
    pub fn apply(&self, workspace: &Workspace) -> Result<Undone> {
        let undone = workspace.edit(|edit| {
            let mut untouched = Vec::new();
            for item in &self.items {
                untouched.extend(edit.find(item.id)?.filter(|now| now.draft == item.draft));
            }
            let mut created = Vec::new();
            for now in &untouched {
                match self.before.items.get(&now.id) {
                    Some((was, origins)) => revert(edit, was, origins)?,
                    None => created.push(now.id),
                }
            }
            created.iter().try_for_each(|id| edit.trash(*id))?;
            created.iter().try_for_each(|id| edit.purge(*id))?;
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

fn revert(edit: &mut Edit, was: &ItemSummary, origins: &[(String, String)]) -> Result<()> {
    let now = edit.summary(was.id)?;
    edit.save(was.id, now.draft, &edit.content(was.draft)?, Author::Import)?;
    edit.set_filing(was.id, &was.filing)?;
    if was.mode != Mode::Held {
        edit.set_mode(was.id, was.mode)?;
    } else if (now.mode, now.served) != (was.mode, was.served) {
        let served = was.served.map(|served| edit.content(served)).transpose()?;
        edit.adopt_release(was.id, was.mode, served.as_ref())?;
    }
    origins.iter().try_for_each(|(source, agreed)| edit.set_origin(was.id, source, agreed))
}
