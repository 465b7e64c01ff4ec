//! `link`, `unlink` and `allow`.

use std::path::Path;

use cuebook_core::{
    Context, Result,
    address::{Address, readable},
    phrase,
};
use cuebook_workspace::links::{resolve, symlinks_out_of};

use super::Target;
use crate::output;

pub fn link(target: &Target, path: &Path, uri: &str, description: Option<String>) -> Result<()> {
    // A slip in either is refused before a workspace is made for it.
    path.metadata().context(|| phrase!("Cannot read {path}", path = path.display()))?;
    Address::parse(uri)?;
    let is_new = !target.path.exists();
    let (workspace, path) = (target.open_or_create()?, resolve(path)?);
    let (id, before) = workspace.edit(|edit| edit.link(&path, uri, description))?;
    workspace.allow(&path)?;
    let catalog = target.catalog()?;
    catalog.link_overview()?.remove(&id).transpose()?;
    let listed = catalog.linked_listing(id)?;
    let served = match &listed[..] {
        [] => "nothing is served from it yet".to_owned(),
        [only] => format!("1 file is served, at {}", readable(&only.uri)),
        [first, ..] => {
            format!("{} files are served, such as {}", listed.len(), readable(&first.uri))
        }
    };
    let instead = before.filter(|before| Path::new(before) != path);
    let instead = instead.map(|before| format!(" in place of {before}")).unwrap_or_default();
    output::line(output::one_line(&format!("Linked {}{instead}: {served}", path.display())))?;
    for symlink in symlinks_out_of(&path) {
        let note = format!(
            "{} leads outside the folder, so it is served only if it has a link of its own",
            symlink.display()
        );
        eprintln!("warning: {}", output::one_line(&note));
    }
    let which = if is_new { "New workspace" } else { "Workspace" };
    output::line(format!("{which}: {}", workspace.path().display()))
}

pub fn unlink(target: &Target, uri: &str) -> Result<()> {
    let workspace = target.open()?;
    let failed = || phrase!("{path}", path = workspace.path().display());
    let path = workspace.edit(|edit| edit.unlink(uri)).context(failed)?;
    output::line(output::one_line(&format!("{path} is no longer served at {uri}")))
}

pub fn allow(target: &Target, path: &Path) -> Result<()> {
    let approved = target.open_or_create()?.allow(path)?;
    output::line(format!("This workspace may now read {}", approved.display()))
}
