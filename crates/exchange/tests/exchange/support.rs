use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use cuebook_core::{Result, Values, item::*, render::Rendered};
use cuebook_exchange::*;
use cuebook_workspace::*;

pub struct Fixture {
    pub workspace: Workspace,
    pub folder: PathBuf,
    pub home: Home,
    _scratch: tempfile::TempDir,
}

impl Fixture {
    pub fn new() -> Self {
        let scratch = tempfile::Builder::new().prefix("cuebook").tempdir().unwrap();
        let home = Home::at(scratch.path().join("home"));
        let workspace =
            Workspace::open_or_create(&scratch.path().join("w.cuebook"), &home).unwrap();
        Self { workspace, folder: scratch.path().join("folder"), home, _scratch: scratch }
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn import_from(&self, folder: &Path) -> Vec<ReportEntry> {
        import(&self.workspace, &[folder.to_owned()]).unwrap().entries
    }

    pub fn import(&self) -> Vec<ReportEntry> {
        self.import_from(&self.folder)
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.import().iter().map(|entry| entry.outcome).collect()
    }

    pub fn export(&self) -> Result<usize> {
        export(&self.workspace, &self.folder, &Default::default())
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        Catalog::open(self.workspace.path(), &self.home).unwrap()
    }

    pub fn id(&self, name: &str) -> ItemId {
        let items = self.workspace.read(|store| store.items()).unwrap();
        items.iter().find(|item| item.name == name).unwrap().id
    }

    pub fn draft(&self, name: &str) -> Item {
        let id = self.id(name);
        self.workspace.read(|store| store.draft(id)).unwrap()
    }

    pub fn edit_in_studio(&self, name: &str, change: impl FnOnce(&mut Item)) {
        let (id, mut item) = (self.id(name), self.draft(name));
        change(&mut item);
        self.workspace.edit(|e| e.save(id, e.summary(id)?.draft, &item, Author::Studio)).unwrap();
    }

    pub fn retype(&self, name: &str, text: &str) {
        self.edit_in_studio(name, |item| item.edit_templates(|_, _| Some(text.into())));
    }

    /// The prompt's messages joined by `|`.
    pub fn render(&self, name: &str) -> String {
        let messages = self.catalog().render(name, &Values::new()).unwrap().messages;
        let texts = messages.into_iter().map(|message| match message.content {
            Rendered::Text { text, .. } => text,
            other => panic!("{other:?}"),
        });
        texts.collect::<Vec<_>>().join("|")
    }

    pub fn files(&self) -> BTreeMap<String, String> {
        let (mut files, mut pending) = (BTreeMap::new(), vec![self.folder.clone()]);
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else {
                let name = path.strip_prefix(&self.folder).unwrap().to_str().unwrap();
                let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
                files.insert(name.replace('\\', "/"), text);
            }
        }
        files
    }
}

#[track_caller]
pub fn assert_noted(report: &[ReportEntry], name: &str, outcome: Outcome, words: &str) {
    let entry = report.iter().find(|entry| entry.name == name).unwrap();
    assert_eq!(entry.outcome, outcome, "{entry:?}");
    assert!(entry.notes.iter().any(|note| note.to_string().contains(words)), "{entry:?}");
}
