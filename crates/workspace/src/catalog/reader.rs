//! The catalog's connection and its cache of compiled items. One lock covers both, so an item can
//! never be cached after the change that outdates it was taken in.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use cuebook_core::{
    Result,
    address::Address,
    error,
    item::{Body, Item, Kind},
    render::Renderer,
};
use jiff::Timestamp;
use quick_cache::unsync::Cache;

use super::served::{Key, Served, ServedCache};
use crate::{
    ItemId, RevisionId, Store, WorkspaceInfo,
    database::{Query, Word},
    file::WorkspaceFile,
    lineage::{self, CommitId},
    store::{Addressed, by_precedence},
};

const CACHED_ROUTES: usize = 4096;
/// Asking SQLite whether the file changed costs as much as rendering a prompt.
const CHECK_INTERVAL: Duration = Duration::from_millis(1);

/// Each differs from an earlier value exactly if that list has changed since.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ListVersions {
    pub prompts: u64,
    pub resources: u64,
}

/// Changed items, kept apart for each part of the catalog until it takes them.
#[derive(Default)]
pub struct Backlog {
    pub feed: Option<HashSet<ItemId>>,
    pub links: Option<HashSet<ItemId>>,
    pub index: Option<HashSet<ItemId>>,
    pub audit: Option<HashSet<ItemId>>,
    pub ranking: Option<HashSet<ItemId>>,
}

pub struct Reader {
    pub db: WorkspaceFile,
    pub info: Arc<WorkspaceInfo>,
    pub backlog: Backlog,
    /// Changes to the resource list that came from linked files, not from the workspace.
    pub link_version: u64,
    /// Another file has taken the workspace's place, and the feed has yet to say so.
    pub replaced: bool,
    stored_versions: ListVersions,
    served: ServedCache,
    routes: Cache<String, Arc<[String]>>,
    data_version: i64,
    last_change: i64,
    last_commit: CommitId,
    checked_at: Instant,
}

impl Reader {
    pub fn new(db: WorkspaceFile) -> Result<Self> {
        let mut reader = Self {
            last_change: db.one::<(i64,)>("SELECT coalesce(max(seq), 0) FROM changes", [])?.0,
            last_commit: lineage::latest(&db)?,
            replaced: false,
            db,
            info: Arc::default(),
            backlog: Backlog::default(),
            link_version: 0,
            stored_versions: ListVersions::default(),
            served: ServedCache::new(),
            routes: Cache::new(CACHED_ROUTES),
            data_version: -1,
            checked_at: Instant::now(),
        };
        reader.catch_up()?;
        Ok(reader)
    }

    pub fn store(&self) -> Store<'_> {
        Store::new(&self.db)
    }

    pub fn versions(&self) -> ListVersions {
        let resources = self.stored_versions.resources + self.link_version;
        ListVersions { resources, ..self.stored_versions }
    }

    pub fn catch_up_if_due(&mut self) -> Result<()> {
        if self.checked_at.elapsed() < CHECK_INTERVAL { Ok(()) } else { self.catch_up() }
    }

    pub fn catch_up(&mut self) -> Result<()> {
        let started = Instant::now();
        if self.db.follow()? {
            self.data_version = -1;
        }
        let (data_version,) = self.db.one("PRAGMA data_version", [])?;
        if data_version != self.data_version {
            self.take_in_changes()?;
        }
        (self.data_version, self.checked_at) = (data_version, started);
        Ok(())
    }

    fn take_in_changes(&mut self) -> Result<()> {
        let snapshot = self.db.unchecked_transaction()?;
        let replaced = !lineage::descends_from(&snapshot, self.last_commit)?;
        let since = if replaced { 0 } else { self.last_change };
        let changes: Vec<(i64, ItemId)> =
            snapshot.all("SELECT seq, item FROM changes WHERE seq > ? ORDER BY seq", [since])?;
        let (prompts, resources) =
            snapshot.one("SELECT prompts_version, resources_version FROM workspace", [])?;
        self.info = Arc::new(Store::new(&snapshot).info()?);
        self.last_commit = lineage::latest(&snapshot)?;
        drop(snapshot);

        if replaced {
            self.forget_all();
        }
        if resources != self.stored_versions.resources {
            self.routes.clear();
        }
        self.stored_versions = ListVersions { prompts, resources };
        self.last_change = changes.last().map_or(since, |(seq, _)| *seq);
        let changed: HashSet<ItemId> = changes.into_iter().map(|(_, item)| item).collect();
        self.served.forget_users_of(&changed);
        let Backlog { feed, links, index, audit, ranking } = &mut self.backlog;
        [feed, links, index, audit, ranking]
            .into_iter()
            .flatten()
            .for_each(|backlog| backlog.extend(&changed));
        Ok(())
    }

    fn forget_all(&mut self) {
        self.replaced = true;
        self.served = ServedCache::new();
        self.routes.clear();
        let Backlog { links, index, audit, ranking, .. } = &mut self.backlog;
        (*index, *audit, *ranking) = (None, None, None);
        // Any entry has the links that are gone dropped, even if the new file has no items.
        links.iter_mut().for_each(|links| links.extend([ItemId::nil()]));
    }

    pub fn named(&mut self, kind: Kind, name: &str) -> Result<Option<Arc<Served>>> {
        self.cached(Key::Named(kind, name.to_owned()), |reader| {
            let sql = "SELECT item, revision FROM catalog WHERE kind = ? AND name = ?";
            let found = reader.db.first(sql, (Word(kind), name))?;
            found.map(|(id, revision)| reader.compile(id, revision, id)).transpose()
        })
    }

    /// The resources that match `uri`, in the order in which they get to answer.
    pub fn route(&mut self, uri: &str) -> Result<Vec<Arc<Served>>> {
        if let Some((name, _)) = cuebook_core::skill::locate(uri) {
            return Ok(Vec::from_iter(self.named(Kind::Skill, name)?));
        }
        let names = match self.routes.get(uri) {
            Some(names) => names.clone(),
            None => {
                let names: Arc<[String]> =
                    self.store().routes(uri)?.into_iter().map(|r| r.name).collect();
                self.routes.insert(uri.to_owned(), names.clone());
                names
            }
        };
        names.iter().filter_map(|name| self.named(Kind::Resource, name).transpose()).collect()
    }

    /// As [`Reader::route`], among the revisions pinned by `holder` whose items are still served.
    pub fn route_pinned(&mut self, holder: ItemId, uri: &str) -> Result<Vec<Arc<Served>>> {
        let sql = "
            SELECT item, name, pins.revision,
                coalesce(body ->> '$.body.uri', 'skill://' || (body ->> '$.name') || '/{+path}') FROM pins
            JOIN revisions ON revisions.id = pins.revision JOIN catalog USING (item)
            WHERE holder = ? AND kind IN ('resource', 'skill')";
        let mut pinned = Vec::new();
        for (item, name, revision, address) in self.db.all::<(_, _, _, String)>(sql, [holder])? {
            pinned.push(Addressed { item, name, revision, address: Address::parse(&address)? });
        }
        let compile = |Addressed { item, revision, .. }| {
            let key = Key::Pinned { holder, revision };
            self.cached(key, |reader| reader.compile(item, revision, holder).map(Some)).transpose()
        };
        by_precedence(pinned, uri).into_iter().filter_map(compile).collect()
    }

    /// A served snippet's id and text: as `holder` pinned it, or else as it is now.
    pub fn snippet(&self, name: &str, holder: Option<ItemId>) -> Result<(ItemId, String)> {
        let pinned = "
            SELECT item, pins.revision FROM pins
            JOIN revisions ON revisions.id = pins.revision JOIN catalog USING (item)
            WHERE holder = ? AND kind = 'snippet' AND body ->> '$.name' = ?";
        let live = "SELECT item, revision FROM catalog WHERE kind = 'snippet' AND name = ?";
        let found = match self.db.first(pinned, (holder, name))? {
            None => self.db.first(live, [name])?,
            pinned => pinned,
        };
        if let Some((id, revision)) = found
            && let Item { body: Body::Snippet(snippet), .. } = self.store().content(revision)?
        {
            return Ok((id, snippet.text));
        }
        Err(error!(Failed, "It includes the snippet “{name}”, which is not served", name))
    }

    fn cached(
        &mut self,
        key: Key,
        load: impl FnOnce(&Self) -> Result<Option<Served>>,
    ) -> Result<Option<Arc<Served>>> {
        if let Some(served) = self.served.get(&key) {
            return Ok(Some(served));
        }
        // Without a snapshot, a save could fold the revision away between two of the queries.
        let snapshot = self.db.unchecked_transaction()?;
        let served = load(self)?.map(Arc::new);
        drop(snapshot);
        if let Some(served) = &served {
            self.served.insert(key, served);
        }
        Ok(served)
    }

    fn compile(&self, id: ItemId, revision: RevisionId, holder: ItemId) -> Result<Served> {
        let sql = "
            SELECT number, saved_at, octet_length(body), EXISTS (SELECT 1 FROM pins WHERE holder = ?)
            FROM revisions WHERE id = ?";
        let (number, saved_at, mut bytes, has_pins): (_, _, usize, bool) =
            self.db.one(sql, (holder, revision))?;
        let mut sources = vec![id, holder];
        let renderer = Renderer::new(self.store().content(revision)?, |name| {
            let (snippet, text) = self.snippet(name, has_pins.then_some(holder))?;
            sources.push(snippet);
            bytes += text.len();
            Ok(text)
        })?;
        let (saved_at, is_holder) = (Timestamp::from_second(saved_at)?, has_pins && holder == id);
        Ok(Served { id, number, renderer, saved_at, sources, is_holder, bytes })
    }
}
