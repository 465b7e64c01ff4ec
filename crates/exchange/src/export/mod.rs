//! Exporting a workspace: plan every file, check that nothing would be lost, then write.

mod destination;
mod native;
mod plan;

use std::path::Path;

use cuebook_core::{Context, Progress, Result, phrase};
use cuebook_workspace::{Workspace, links::resolve};

pub use self::native::{NATIVE_FORMATS, NativeFormat};
use self::{destination::Destination, plan::Plan};
use crate::ledger::Ledger;

/// Brings the folder up to date with the items outside the trash, and returns their number.
pub fn export(workspace: &Workspace, folder: &Path, progress: &Progress) -> Result<usize> {
    let export = || {
        let (root, access) = (resolve(folder)?, workspace.access());
        let ledger = Ledger::load(access, &root)?;
        let destination = Destination::new(&root, &ledger);
        let (origins, ledger) = workspace.read(|store| {
            let plan = Plan::of(store, &destination, progress)?;
            let files = destination.carry_out(store, &plan, progress)?;
            Ok((plan.origins, Ledger { files, info: Some(plan.info) }))
        })?;
        ledger.save(access, &root)?;
        workspace.edit(|edit| {
            for (id, fingerprint) in &origins {
                if edit.find(*id)?.is_some() {
                    edit.set_origin(*id, &root.to_string_lossy(), &fingerprint.to_string())?;
                }
            }
            Ok(origins.len())
        })
    };
    export().context(|| phrase!("Cannot export to {path}", path = folder.display()))
}
