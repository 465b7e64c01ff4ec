//! The one renderer, behind the preview, the CLI and the server alike.

mod output;
mod prompt;
mod resource;
mod skill;

use std::collections::BTreeSet;

use jiff::Timestamp;

pub use self::output::{Contents, Data, Rendered, RenderedMessage, RenderedPrompt, data_url};
use self::resource::Route;
pub use self::resource::not_found;
use crate::{
    Result, Values,
    item::{Field, Item, StoredFile},
    listing::ListedResource,
    template::{Escape, Piece, Scope, Templates},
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
    templates: Templates,
    route: Option<Route>,
}

impl Renderer {
    /// `snippet` gives the text of each snippet that the item includes, directly or not.
    pub fn new(item: Item, mut snippet: impl FnMut(&str) -> Result<String>) -> Result<Self> {
        let mime_type = item.resource().and_then(|resource| resource.known_mime_type());
        let escape = mime_type.map_or(Escape::None, Escape::for_mime_type);
        let mut templates = Templates::new(escape);
        for (field, source) in item.templates() {
            match field {
                _ if item.is_uri(field) => templates.add_uri(field, source)?,
                Field::Content => templates.add_text(field, source, escape)?,
                _ => templates.add_text(field, source, Escape::None)?,
            }
            templates.add_snippets_of(source, &mut snippet)?;
        }
        let route = item.resource().map(Route::new).transpose()?;
        Ok(Self { item, templates, route })
    }

    pub fn item(&self) -> &Item {
        &self.item
    }

    /// The variables that the item and its snippets read.
    pub fn variables(&self) -> BTreeSet<String> {
        self.templates.free_variables().into_iter().collect()
    }

    /// Whether the item or its snippets may do more with one of `names` than write it out.
    pub fn has_logic(&self, names: &[&str]) -> bool {
        self.templates.have_logic(names)
    }

    /// A snippet by itself, as if its includer had these values.
    pub fn snippet(&self, values: &Values, now: Timestamp) -> Result<Vec<Piece>> {
        let values = values.iter().map(|(name, value)| (&**name, value.as_str().into()));
        self.templates.trace(Field::Content, &Scope::new(values, now))
    }

    fn text(&self, field: Field, scope: &Scope, options: Options) -> Result<(String, Vec<Piece>)> {
        let text = self.templates.render(field, scope)?;
        Ok((text, if options.trace { self.templates.trace(field, scope)? } else { Vec::new() }))
    }
}
