//! What agents get, read from the file on demand and kept current with it.

mod audit;
mod checks;
mod complete;
mod feed;
mod library;
mod links;
mod lists;
mod ranking;
mod reader;
mod search;
mod served;
mod skills;
mod subscriptions;
mod watcher;

use std::{path::Path, sync::Arc};

use cuebook_core::{
    Result, Values, error,
    item::{Item, Kind},
    limits,
    render::{Contents, Library, Options, RenderedPrompt, Renderer},
};
use parking_lot::{Mutex, MutexGuard};

use self::{
    audit::Audit, library::Shelf, links::Links, ranking::Ranking, reader::Reader, search::Index,
    subscriptions::Subscriptions,
};
pub use self::{
    audit::ItemProblems,
    checks::{CheckResults, ExampleResult, QuestionResult},
    feed::{Feed, Update},
    links::LinkStatus,
    lists::Page,
    ranking::{Candidate, ListCost},
    reader::ListVersions,
    search::Hit,
    served::Served,
    subscriptions::Subscription,
    watcher::Watcher,
};
use crate::{Home, Workspace, WorkspaceInfo, links::Access};

/// Locks are taken in the order of the fields.
pub struct Catalog {
    subscriptions: Mutex<Subscriptions>,
    audit: Mutex<Option<Audit>>,
    ranking: Mutex<Option<Ranking>>,
    index: Mutex<Option<Index>>,
    links: Mutex<Links>,
    reader: Mutex<Reader>,
    access: Access,
}

impl Catalog {
    pub fn open(path: &Path, home: &Home) -> Result<Arc<Self>> {
        let file = Workspace::open(path, home)?.into_file();
        let access = file.access.clone();
        Ok(Arc::new(Self {
            subscriptions: Mutex::default(),
            audit: Mutex::default(),
            ranking: Mutex::default(),
            index: Mutex::default(),
            links: Mutex::default(),
            reader: Mutex::new(Reader::new(file)?),
            access,
        }))
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    pub fn path(&self) -> &Path {
        &self.access.file
    }

    pub fn info(&self) -> Arc<WorkspaceInfo> {
        self.reader.lock().info.clone()
    }

    pub fn versions(&self) -> ListVersions {
        self.reader.lock().versions()
    }

    /// Takes in whatever has been committed, at once. Requests do this too, up to a millisecond late.
    pub fn refresh(&self) -> Result<()> {
        self.reader.lock().catch_up()
    }

    pub fn prompt(&self, name: &str) -> Result<Arc<Served>> {
        let served = self.reader()?.named(Kind::Prompt, name)?;
        served.ok_or_else(|| error!(NotFound, "There is no prompt named “{name}”", name))
    }

    pub fn render(&self, name: &str, values: &Values) -> Result<RenderedPrompt> {
        let served = self.prompt(name)?;
        served.renderer.prompt(
            values,
            &self.library_of(&served),
            Options::at(jiff::Timestamp::now()),
        )
    }

    pub fn read(&self, uri: &str) -> Result<Vec<Contents>> {
        Ok(self.read_from(uri, Options::at(jiff::Timestamp::now()))?.1)
    }

    /// The contents, with the item that answered.
    pub fn read_from(&self, uri: &str, options: Options) -> Result<(Arc<Served>, Vec<Contents>)> {
        limits::check_uri(uri)?;
        Shelf::new(self, None).read_from(uri, options)
    }

    /// The workspace as a served item sees it: through its pins, if it is held.
    pub fn library_of<'a>(&'a self, served: &Arc<Served>) -> impl Library + use<'a> {
        Shelf::new(self, served.is_holder.then(|| served.clone()))
    }

    pub fn library(&self) -> impl Library {
        Shelf::new(self, None)
    }

    /// Compiles a draft with the snippets that are served now.
    pub fn compile(&self, draft: Item) -> Result<Renderer> {
        Renderer::new(draft, |name| Ok(self.reader()?.snippet(name, None)?.1))
    }

    fn reader(&self) -> Result<MutexGuard<'_, Reader>> {
        let mut reader = self.reader.lock();
        reader.catch_up_if_due()?;
        Ok(reader)
    }
}
