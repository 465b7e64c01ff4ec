//! A workspace's items as each agent gets them. Views come in the order of [`PROFILES`].

use cuebook_core::{
    Error, Phrase, Result, Values,
    address::Address,
    agent::{
        Menu, PROFILES, Profile,
        view::{Block, ClientView, Mark, PromptTrial, ResourceTrial, Speaker},
    },
    item::{Content, Item, Kind, Resource},
    listing::{ListedResource, Listing},
    phrase,
    render::{Contents, Library, Options, Renderer},
};
use cuebook_workspace::{Catalog, ItemId, ItemSummary, Mode, Page, Store, Workspace};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::server_name;

type Agents = &'static [Profile];

/// What a person typed after the command, in one agent.
#[derive(Debug, Deserialize, TS)]
pub struct TypedLine {
    pub agent: String,
    pub text: String,
}

#[derive(Debug, Serialize, TS)]
pub struct GridRow {
    pub id: ItemId,
    pub cells: Vec<GridCell>,
}

#[derive(Debug, Serialize, TS)]
pub struct GridCell {
    pub agent: &'static str,
    pub name: &'static str,
    pub verdict: Mark,
    pub reasons: Vec<Phrase>,
}

/// A resource's entries in a client's list, and the address to try it at.
pub struct Addresses {
    pub listed: Vec<ListedResource>,
    pub uri: String,
}

pub(crate) struct Views {
    /// The content before any agent has had a say.
    pub written: Result<Vec<Block>>,
    pub clients: Vec<ClientView>,
}

impl Addresses {
    /// If `uri` is empty, an example is tried.
    pub fn of(
        catalog: &Catalog,
        id: ItemId,
        item: &Item,
        resource: &Resource,
        uri: String,
        now: Timestamp,
    ) -> Result<Self> {
        let address = Address::parse(&resource.uri)?;
        let listed = match Listing::of(item, now)? {
            _ if matches!(resource.content, Content::LinkedFolder { .. }) => {
                catalog.linked_listing(id)?.to_vec()
            }
            Listing::Resource { rows, .. } if !rows.is_empty() => rows,
            Listing::Resource { own, .. } => vec![*own],
            _ => Vec::new(),
        };
        let uri = match listed.first().filter(|first| first.uri != resource.uri) {
            _ if !uri.is_empty() && resource.has_variables() => uri,
            Some(first) => first.uri.clone(),
            None => address.expand(
                &address.required_variables().map(|name| (name.into(), "example".into())).collect(),
            ),
        };
        Ok(Self { listed, uri })
    }
}

/// A prompt with these `values`, or a resource at `uri`, whether it is saved or not.
pub fn of_draft(
    catalog: &Catalog,
    id: ItemId,
    item: Item,
    values: &Values,
    uri: String,
    typed: Option<&TypedLine>,
) -> Result<Vec<ClientView>> {
    let (renderer, library) = (catalog.compile(item)?, catalog.library());
    let item = renderer.item();
    let views = match item.resource() {
        Some(resource) => {
            let read = |uri: &str| renderer.read(uri, &library, options());
            of_resource(catalog, id, item, resource, uri, read, PROFILES)?
        }
        None => of_prompt(catalog, &renderer, &library, values, typed, PROFILES),
    };
    Ok(views.clients)
}

/// A row for each of `ids` that agents get, with a cell for each of `agents`.
pub fn grid(
    workspace: &Workspace,
    catalog: &Catalog,
    ids: &[ItemId],
    agents: Agents,
) -> Result<Vec<GridRow>> {
    let items = workspace.read(|store| {
        let found = ids.iter().filter_map(|id| store.find(*id).transpose());
        served(store, found.collect::<Result<_>>()?)
    })?;
    catalog.refresh()?;
    let cell = |view: ClientView| GridCell {
        agent: view.agent,
        name: view.name,
        verdict: view.verdict,
        reasons: view
            .failure
            .into_iter()
            .chain(view.notes.into_iter().map(|note| note.text))
            .collect(),
    };
    let row = |(id, item): &(ItemId, Item)| GridRow {
        id: *id,
        cells: of_served(catalog, *id, item, agents).clients.into_iter().map(cell).collect(),
    };
    Ok(items.iter().map(row).collect())
}

/// How many of the served prompts the agent's menu leaves out, if any.
pub fn menu_warning(catalog: &Catalog, profile: &Profile) -> Result<Option<Phrase>> {
    let hides = |menu: &&Menu| !menu.lists_prompt(usize::MAX);
    let Some(menu) = profile.interface.menu.as_ref().filter(hides) else { return Ok(None) };
    let (prompts, _) = Page::all(|cursor| catalog.list_prompts(cursor))?;
    let count = prompts.iter().filter(|prompt| !menu.lists_prompt(prompt.arguments.len())).count();
    let (agent, total) = (profile.name, prompts.len());
    Ok((count > 0).then(|| {
        phrase!(
            "Prompts that {agent} leaves out of its menu: {count} of {total}",
            agent,
            count,
            total
        )
    }))
}

/// The revisions that agents get of these prompts and resources.
pub(crate) fn served(store: &Store, items: Vec<ItemSummary>) -> Result<Vec<(ItemId, Item)>> {
    let is_offered = |item: &ItemSummary| {
        matches!(item.kind, Kind::Prompt | Kind::Resource)
            && item.mode != Mode::Hidden
            && item.trashed_at.is_none()
    };
    let revisions =
        items.into_iter().filter(is_offered).filter_map(|item| Some((item.id, item.served?)));
    revisions.map(|(id, revision)| Ok((id, store.content(revision)?))).collect()
}

/// All content comes through the catalog, so it is what a held item pinned, and nothing hidden.
pub(crate) fn of_served(catalog: &Catalog, id: ItemId, item: &Item, agents: Agents) -> Views {
    let views = match item.resource() {
        Some(resource) => {
            of_resource(catalog, id, item, resource, String::new(), |uri| catalog.read(uri), agents)
        }
        None => catalog.prompt(&item.name).map(|served| {
            of_prompt(
                catalog,
                &served.renderer,
                &catalog.library_of(&served),
                &Values::new(),
                None,
                agents,
            )
        }),
    };
    views.unwrap_or_else(|error: Error| Views {
        clients: each(agents, |profile| ClientView::of_failure(profile, error.phrase.clone())),
        written: Err(error),
    })
}

fn of_prompt(
    catalog: &Catalog,
    renderer: &Renderer,
    library: &dyn Library,
    values: &Values,
    typed: Option<&TypedLine>,
    agents: Agents,
) -> Views {
    let server = &server_name(&catalog.info().name);
    let trial = PromptTrial { server, renderer, library, values, options: options() };
    let typed_in = |id: &str| typed.filter(|line| line.agent == id).map(|line| &*line.text);
    Views {
        written: trial.as_written(),
        clients: each(agents, |profile| trial.view(profile, typed_in(profile.id))),
    }
}

fn of_resource(
    catalog: &Catalog,
    id: ItemId,
    item: &Item,
    resource: &Resource,
    uri: String,
    read: impl FnOnce(&str) -> Result<Vec<Contents>>,
    agents: Agents,
) -> Result<Views> {
    let now = Timestamp::now();
    let Addresses { listed, uri } = Addresses::of(catalog, id, item, resource, uri, now)?;
    let entry = listed.into_iter().find(|entry| entry.uri == uri || !resource.has_variables());
    let trial =
        ResourceTrial { server: &server_name(&catalog.info().name), entry, contents: read(&uri)? };
    Ok(Views {
        written: Ok(trial.as_read(Speaker::User)),
        clients: each(agents, |profile| trial.view(profile)),
    })
}

fn each(agents: Agents, view: impl Fn(&'static Profile) -> ClientView) -> Vec<ClientView> {
    agents.iter().map(view).collect()
}

fn options() -> Options {
    Options { trace: true, ..Options::at(Timestamp::now()) }
}
