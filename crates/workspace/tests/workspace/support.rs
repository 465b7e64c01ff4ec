use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    time::Duration,
};

use cuebook_core::{
    Result, Values,
    item::*,
    render::{Data, Rendered},
};
use cuebook_workspace::*;

pub struct Fixture {
    pub workspace: Workspace,
    pub catalog: Arc<Catalog>,
    pub home: Home,
    pub folder: tempfile::TempDir,
}

impl Fixture {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("cuebook").tempdir().unwrap();
        let home = Home::at(folder.path().join("home"));
        let workspace = Workspace::open_or_create(&folder.path().join("w.cuebook"), &home).unwrap();
        let catalog = Catalog::open(workspace.path(), &home).unwrap();
        Self { workspace, catalog, home, folder }
    }

    pub fn edit<T>(&self, edits: impl FnOnce(&mut Edit) -> Result<T>) -> T {
        let outcome = self.workspace.edit(edits).unwrap();
        self.catalog.refresh().unwrap();
        outcome
    }

    pub fn add(&self, item: Item) -> ItemId {
        self.edit(|edit| create(edit, &item))
    }

    pub fn save(&self, id: ItemId, item: Item) -> RevisionId {
        self.edit(|edit| edit.save(id, edit.summary(id)?.draft, &item, Author::Studio))
    }

    pub fn draft(&self, id: ItemId) -> Item {
        self.workspace.read(|store| store.draft(id)).unwrap()
    }

    pub fn history(&self, id: ItemId) -> Vec<Revision> {
        self.workspace.read(|store| store.history(id)).unwrap()
    }

    pub fn refusal(&self, id: ItemId) -> Option<String> {
        let summary = self.workspace.read(|store| store.summary(id)).unwrap();
        summary.refusal.map(|finding| finding.phrase.to_string())
    }

    /// The prompt's messages joined by `|`, or the error.
    pub fn render(&self, name: &str) -> String {
        let text = |message: cuebook_core::render::RenderedMessage| match message.content {
            Rendered::Text { text, .. } => text,
            Rendered::Resource { contents } => text_of(contents.data),
            other => panic!("{other:?}"),
        };
        match self.catalog.render(name, &Values::new()) {
            Ok(prompt) => prompt.messages.into_iter().map(text).collect::<Vec<_>>().join("|"),
            Err(error) => format!("{:?}: {error}", error.kind),
        }
    }

    /// The resource's text, or the error.
    pub fn read(&self, uri: &str) -> String {
        match self.catalog.read(uri) {
            Ok(mut contents) => text_of(contents.remove(0).data),
            Err(error) => format!("{:?}: {error}", error.kind),
        }
    }

    pub fn uris(&self) -> Vec<String> {
        let (resources, _) = Page::all(|cursor| self.catalog.list_resources(cursor)).unwrap();
        resources.into_iter().map(|resource| resource.uri).collect()
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn follow(&self) -> Following {
        let (sender, updates) = mpsc::channel();
        Following { _feed: self.catalog.follow(move |update| drop(sender.send(update))), updates }
    }
}

pub struct Following {
    _feed: Feed,
    updates: mpsc::Receiver<Update>,
}

impl Following {
    /// Takes updates until `done`. Fails if they stop coming first.
    #[track_caller]
    pub fn until(&self, done: impl Fn() -> bool) {
        while !done() {
            self.next();
        }
    }

    #[track_caller]
    pub fn next(&self) -> Update {
        self.updates.recv_timeout(Duration::from_secs(20)).expect("an update")
    }
}

fn text_of(data: Data) -> String {
    let (Data::Text { text, .. } | Data::Blob { base64: text }) = data;
    text
}

pub fn create(edit: &mut Edit, item: &Item) -> Result<ItemId> {
    let id = ItemId::new_v4();
    edit.create(id, item, &Filing::default(), Author::Import).map(|()| id)
}

pub fn prompt(name: &str, text: &str) -> Item {
    Item::new(
        name,
        Body::Prompt(Prompt { arguments: vec![], messages: vec![Message::text(Role::User, text)] }),
    )
}

pub fn embedding(name: &str, text: &str, uri: &str) -> Item {
    let embed = Message { role: Role::User, block: Block::Resource { uri: uri.into() } };
    Item::new(
        name,
        Body::Prompt(Prompt {
            arguments: vec![],
            messages: vec![Message::text(Role::User, text), embed],
        }),
    )
}

pub fn snippet(name: &str, text: &str) -> Item {
    Item::new(name, Body::Snippet(Snippet { text: text.into() }))
}

pub fn resource(name: &str, uri: &str, text: &str) -> Item {
    holding(name, uri, Content::Text { text: text.into(), template: true })
}

pub fn holding(name: &str, uri: &str, content: Content) -> Item {
    Item::new(name, Body::Resource(Resource { uri: uri.into(), content, ..Resource::default() }))
}

pub fn with_rows(mut item: Item, columns: &[&str], rows: serde_json::Value) -> Item {
    let Body::Resource(resource) = &mut item.body else { panic!() };
    resource.known.columns = columns.iter().map(|column| column.to_string()).collect();
    resource.known.rows = serde_json::from_value(rows).unwrap();
    item
}
