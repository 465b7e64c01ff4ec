//! What the targets that read files share.

use std::{fs, sync::LazyLock};

use cuebook_exchange::{Import, Importer};
use cuebook_workspace::{Home, Workspace};
use tempfile::TempDir;

static EMPTY: LazyLock<(Workspace, TempDir)> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path().join("home"));
    (Workspace::open_or_create(&folder.path().join("w.cuebook"), &home).unwrap(), folder)
});

/// Plans the import of a folder with these files, or with a `format`, of the files themselves.
/// Any report or error will do; a panic or a hang is the finding.
pub fn plan_import(files: &[(&str, &[u8])], format: Option<&'static Importer>) {
    let folder = tempfile::Builder::new().prefix("source").tempdir().unwrap();
    let mut paths = Vec::new();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        paths.push(path);
    }
    let paths = if format.is_some() { paths } else { vec![folder.path().to_owned()] };
    Import { paths, format, capture: None }.plan(&EMPTY.0, &Default::default()).ok();
}
