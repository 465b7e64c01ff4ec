use std::collections::HashMap;

use jiff::Timestamp;

use super::{Contents, Data, Library, Options, Renderer};
use crate::{
    Context, Error, ErrorKind, Result, Values,
    address::Address,
    error,
    item::{Content, Field, Resource},
    listing::ListedResource,
    mime, phrase,
    template::{Scope, Value, from_json},
};

/// Leads from a URI to its values, and from those to a row.
pub struct Route {
    address: Address,
    rows: HashMap<Values, usize>,
}

impl Route {
    pub fn new(resource: &Resource) -> Result<Self> {
        let address = Address::parse(&resource.uri)?;
        let keys = resource.rows().iter().map(|row| resource.known.values_of(row, &address));
        Ok(Self { rows: keys.zip(0..).collect(), address })
    }

    /// Variables without a column play no part in choosing a row.
    fn row(&self, resource: &Resource, values: &Values) -> Option<usize> {
        let mut key = values.clone();
        key.retain(|name, _| resource.known.columns.contains(name));
        self.rows.get(&key).copied().or_else(|| {
            // A row that leaves its optional variables empty stands for any value of them.
            key.retain(|name, _| {
                self.address.required_variables().any(|required| required == name)
            });
            self.rows.get(&key).copied()
        })
    }
}

impl Renderer {
    pub fn address(&self) -> Option<&Address> {
        self.route.as_ref().map(|route| &route.address)
    }

    pub fn read(
        &self,
        uri: &str,
        library: &dyn Library,
        options: Options,
    ) -> Result<Vec<Contents>> {
        if self.item.skill().is_some() {
            return Ok(vec![self.read_skill(uri, library)?]);
        }
        let (resource, values, row) = self.locate(uri)?;
        let scope = self.scope(resource, &values, row, options.now);
        let file = |name: &str, bytes: Vec<u8>| {
            let mime_type =
                resource.known_mime_type().unwrap_or_else(|| mime::of_file(name, &bytes));
            (mime_type, Data::of_file(mime_type, &bytes))
        };
        let (mime_type, data) = match &resource.content {
            Content::Text { text, template } => {
                let (text, pieces) = if *template || resource.has_variables() {
                    self.text(Field::Content, &scope, options)?
                } else {
                    (text.clone(), Vec::new())
                };
                (resource.known_mime_type().unwrap_or_default(), Data::Text { text, pieces })
            }
            Content::File { file: None } => return Err(not_found(uri)),
            Content::File { file: Some(stored) } => {
                file(&stored.name, library.stored_file(stored)?)
            }
            Content::LinkedFile { path } => file(path, library.linked_file(path, None)?),
            Content::LinkedFolder { path, .. } => {
                let inside = values.get("path").ok_or_else(|| not_found(uri))?;
                file(inside, library.linked_file(path, Some(inside))?)
            }
        };

        let mut contents =
            vec![Contents { uri: uri.to_owned(), mime_type: mime_type.to_owned(), data }];
        for index in (0..resource.also.len()).filter(|_| options.with_also) {
            let other = self.templates().render(Field::Also { index }, &scope)?;
            if !other.is_empty() {
                let read = library.read(&other, Options { with_also: false, ..options });
                let read = read.context(|| phrase!("{uri} also returns another resource", uri));
                contents.extend(read.map_err(|error| error.with_kind(ErrorKind::Failed))?);
            }
        }
        Ok(contents)
    }

    /// How the resource at `uri` is listed, or would be if its values were in a row.
    pub fn describe(&self, uri: &str, saved_at: Timestamp) -> Result<ListedResource> {
        if self.item.skill().is_some() {
            return Ok(self.skill_file(uri)?.0);
        }
        let (resource, _, row) = self.locate(uri)?;
        let own = ListedResource::of(&self.item, resource, saved_at);
        let listed = row.map(|row| self.list_row(row, &own)).transpose()?.unwrap_or(own);
        Ok(ListedResource { uri: uri.to_owned(), ..listed })
    }

    pub(crate) fn list_row(&self, row: usize, own: &ListedResource) -> Result<ListedResource> {
        let (resource, route) = self.as_resource(&own.uri)?;
        let values = resource.known.values_of(&resource.rows()[row], &route.address);
        let key: Vec<&str> =
            route.address.variables().filter_map(|v| Some(&**values.get(v)?)).collect();
        // A list changes only with an edit, so its clock stands still.
        let scope = self.scope(resource, &values, Some(row), Timestamp::UNIX_EPOCH);
        let render = |field, fallback: String| -> Result<String> {
            let text = self.templates().render(field, &scope)?;
            Ok(if text.trim().is_empty() { fallback } else { text })
        };
        let label = own.label();
        Ok(ListedResource {
            uri: route.address.expand(&values),
            name: format!("{}/{}", own.name, key.join("/")),
            title: render(Field::RowTitle, format!("{label} {}", key.join(" ")))?,
            description: render(Field::RowDescription, own.description.clone())?,
            ..own.clone()
        })
    }

    fn as_resource(&self, uri: &str) -> Result<(&Resource, &Route)> {
        self.item.resource().zip(self.route.as_ref()).ok_or_else(|| not_found(uri))
    }

    fn locate(&self, uri: &str) -> Result<(&Resource, Values, Option<usize>)> {
        let (resource, route) = self.as_resource(uri)?;
        let values = route.address.matches(uri).ok_or_else(|| not_found(uri))?;
        let row = route.row(resource, &values);
        if row.is_none() && !resource.rows().is_empty() && !resource.known.render_others {
            return Err(not_found(uri));
        }
        Ok((resource, values, row))
    }

    fn scope(
        &self,
        resource: &Resource,
        values: &Values,
        row: Option<usize>,
        now: Timestamp,
    ) -> Scope {
        let row = row.map(|row| {
            let cells = resource.known.columns.iter().zip(&resource.rows()[row]);
            let cells = cells.filter(|(_, cell)| !cell.is_null());
            ("row", Value::from_pairs(cells.map(|(column, cell)| (&**column, from_json(cell)))))
        });
        let variables = self.address().into_iter().flat_map(Address::variables);
        let values =
            variables.map(|name| (name, values.get(name).map_or("", String::as_str).into()));
        Scope::new(row.into_iter().chain(values), now)
    }
}

pub fn not_found(uri: &str) -> Error {
    error!(NotFound, "There is no resource at {uri}", uri)
}
