//! The one renderer, behind the preview, the CLI and the server alike.

mod output;
mod prompt;
mod resource;
mod skill;

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    sync::Arc,
};

use jiff::Timestamp;
use parking_lot::Mutex;

pub use self::output::{
    Contents, Data, Rendered, RenderedMessage, RenderedPrompt, data_url, inlined,
};
use self::resource::Route;
pub use self::resource::not_found;
use crate::{
    Result, Values,
    item::{Field, Item, StoredFile},
    listing::ListedResource,
    template::{Escape, Piece, Scope, Templates, snippets_in},
};

/// What rendering needs from the rest of the workspace.
pub trait Library {
    fn read(&self, uri: &str, options: Options) -> Result<Vec<Contents>>;
    /// How a served resource is listed; `None` if nothing answers at `uri`.
    fn describe(&self, uri: &str) -> Result<Option<ListedResource>>;
    fn stored_file(&self, file: &StoredFile) -> Result<Vec<u8>>;
    /// A linked file, or the file at `inside` in a linked folder.
    fn linked_file(&self, link: &str, inside: Option<&str>) -> Result<Vec<u8>>;
}

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub now: Timestamp,
    /// Record where each piece of text came from.
    pub trace: bool,
    /// What to do with a required argument that has no value.
    pub stand_in_for_missing: bool,
    /// Follow a resource's `also` list. Cleared on the way, so that no list can loop.
    pub with_also: bool,
}

impl Options {
    pub fn at(now: Timestamp) -> Self {
        Self { now, trace: false, stand_in_for_missing: false, with_also: true }
    }
}

/// An item, compiled.
pub struct Renderer {
    item: Item,
    /// By name: all that the item includes, directly or not.
    snippets: BTreeMap<String, String>,
    /// `None` after [`Renderer::shed`].
    templates: Mutex<Option<Arc<Templates>>>,
    route: Option<Route>,
}

impl Renderer {
    /// `snippet` gives the text of each snippet that the item includes.
    pub fn new(item: Item, mut snippet: impl FnMut(&str) -> Result<String>) -> Result<Self> {
        let sources = item.templates().into_iter();
        let mut pending: Vec<_> = sources.flat_map(|(_, source)| snippets_in(source)).collect();
        let mut snippets = BTreeMap::new();
        while let Some(name) = pending.pop() {
            if let Entry::Vacant(entry) = snippets.entry(name) {
                let text = snippet(entry.key())?;
                pending.extend(snippets_in(entry.insert(text)));
            }
        }
        let templates = Mutex::new(Some(compile(&item, &snippets)?));
        let route = item.resource().map(Route::new).transpose()?;
        Ok(Self { item, snippets, templates, route })
    }

    pub fn item(&self) -> &Item {
        &self.item
    }

    /// Frees the compiled templates, for each of which MiniJinja sets 12 KB aside. They are
    /// compiled again when next needed.
    pub fn shed(&self) {
        self.templates.lock().take();
    }

    pub fn is_shed(&self) -> bool {
        self.templates.lock().is_none()
    }

    /// The variables that the item and its snippets read.
    pub fn variables(&self) -> BTreeSet<String> {
        self.templates().free_variables().into_iter().collect()
    }

    /// Whether the item or its snippets may do more with one of `names` than write it out.
    pub fn has_logic(&self, names: &[&str]) -> bool {
        self.templates().have_logic(names)
    }

    /// A snippet by itself, as if its includer had these values.
    pub fn snippet(&self, values: &Values, now: Timestamp) -> Result<Vec<Piece>> {
        let values = values.iter().map(|(name, value)| (&**name, value.as_str().into()));
        Ok(self.templates().trace(Field::Content, &Scope::new(values, now))?.1)
    }

    fn text(&self, field: Field, scope: &Scope, options: Options) -> Result<(String, Vec<Piece>)> {
        if options.trace {
            self.templates().trace(field, scope)
        } else {
            Ok((self.templates().render(field, scope)?, Vec::new()))
        }
    }

    fn templates(&self) -> Arc<Templates> {
        let again = || compile(&self.item, &self.snippets).expect("it compiled before");
        self.templates.lock().get_or_insert_with(again).clone()
    }
}

fn compile(item: &Item, snippets: &BTreeMap<String, String>) -> Result<Arc<Templates>> {
    let mime_type = item.resource().and_then(|resource| resource.known_mime_type());
    let escape = mime_type.map_or(Escape::None, Escape::for_mime_type);
    let mut templates = Templates::new();
    for (field, source) in item.templates() {
        match field {
            _ if item.is_uri(field) => templates.add_uri(field, source)?,
            Field::Content => templates.add_text(field, source, escape)?,
            _ => templates.add_text(field, source, Escape::None)?,
        }
    }
    for (name, source) in snippets {
        templates.add_snippet(name, source, escape)?;
    }
    Ok(Arc::new(templates))
}
