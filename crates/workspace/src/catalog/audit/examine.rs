//! Gathering what the rules need to know about one draft, and running its examples.

use std::{cell::RefCell, collections::BTreeSet};

use cuebook_core::{
    Phrase, Result, Values,
    address::{Address, canonical},
    checks::text_of_messages,
    item::{Body, Field, Item, Kind, StoredFile},
    limits,
    lint::{Problem, Reading, Subject, lint},
    listing::ListedResource,
    render::{Contents, Data, Library, Options, Renderer},
    skill::{self, Bundle},
    template::with_stand_ins,
};
use jiff::Timestamp;

use super::users::snippet_key;
use crate::{Catalog, ItemId, Mode, catalog::checks, database::Query};

pub struct Examined {
    pub kind: Kind,
    pub name: String,
    pub title: String,
    /// If it is to be compared with others.
    pub description: Option<String>,
    pub allow: Vec<String>,
    pub problems: Vec<Problem>,
    pub failed_checks: Vec<(String, Vec<Phrase>)>,
    /// The keys of [`super::users::Users`] that it asked for, and the one that it is served under.
    pub uses: BTreeSet<String>,
    pub offers: Option<String>,
}

/// A library that notes what it is asked for.
struct Noting<L> {
    library: L,
    asked: RefCell<BTreeSet<String>>,
}

impl Catalog {
    /// `None` for an item that is in the trash or gone.
    pub(super) fn examine(&self, id: ItemId) -> Result<Option<Examined>> {
        let Some((summary, item, checks)) = self.draft_with_checks(id)? else { return Ok(None) };
        let mut uses: BTreeSet<_> =
            item.included_snippets().iter().map(|n| snippet_key(n)).collect();
        for address in item.used_addresses() {
            uses.insert(Address::parse(&address)?.prefix());
        }
        let library = Noting { library: self.library(), asked: RefCell::new(uses) };
        let renderer = self.compile(item.clone());
        let entries = self.entries_of(id)?.map(|listed| listed.entries).unwrap_or_default();
        let link = item.resource().map(|resource| self.link_status(id, &resource.content));
        let subject = Subject {
            item: &item,
            checks: &checks,
            is_hidden: summary.mode == Mode::Hidden,
            refusal: summary.refusal.as_ref(),
            variables: renderer.as_ref().ok().map(Renderer::variables),
            unserved: self.unserved(&item)?,
            link_fault: link.transpose()?.flatten().and_then(|link| Some(link.problem?.phrase)),
            entries: &entries,
        };
        let files = Bundle::of(&item).into_iter().flat_map(Bundle::paths);
        let files = Vec::from_iter(files.map(|path| skill::uri(&item.name, path)));
        let places = match item.resource() {
            Some(resource) if !resource.has_variables() => vec![&*resource.uri],
            Some(_) => entries.iter().take(limits::LINTED_ENTRIES).map(|e| &*e.uri).collect(),
            None if summary.kind == Kind::Skill => files.iter().map(String::as_str).collect(),
            None => vec![&*item.name],
        };
        let readings = places
            .into_iter()
            .filter_map(|place| reading(renderer.as_ref().ok()?, place, &library));
        let problems = lint(&subject, readings);
        let verdicts = checks::run(&checks.examples, &renderer, &library).into_iter();
        let failed = verdicts.filter(|verdict| !verdict.failures.is_empty());
        let is_compared = subject.is_in_use() && summary.kind != Kind::Snippet;
        Ok(Some(Examined {
            kind: summary.kind,
            description: is_compared.then(|| item.description.clone()),
            problems,
            failed_checks: failed.map(|verdict| (verdict.example.name, verdict.failures)).collect(),
            uses: library.asked.take(),
            offers: self.offered_key(id)?,
            allow: checks.allow,
            name: item.name,
            title: item.title,
        }))
    }

    fn offered_key(&self, id: ItemId) -> Result<Option<String>> {
        let sql = "SELECT name, iif(kind = 'skill', 'skill://' || name || '/', coalesce(uri, prefix)) FROM catalog WHERE item = ? AND kind != 'prompt'";
        let served = self.reader()?.db.first::<(String, Option<String>)>(sql, [id])?;
        Ok(served.map(|(name, address)| address.unwrap_or_else(|| snippet_key(&name))))
    }

    /// A URI with `{{ }}` tags counts as served if some value of them would be.
    fn unserved<'a>(&self, item: &'a Item) -> Result<Vec<(Field, &'a str)>> {
        let mut unserved = Vec::new();
        for (field, source) in item.templates().into_iter().filter(|(f, _)| item.is_uri(*f)) {
            let source = source.trim();
            let Some((text, tags)) = with_stand_ins(source, |n| format!("{{v{n}}}")) else {
                continue;
            };
            let is_served = match Address::parse(&text) {
                _ if source.is_empty() => true,
                _ if tags.is_empty() => !matches!(self.library().describe(source), Ok(None)),
                Ok(_) => self.reader()?.store().serves_some(&text)?,
                Err(_) => true,
            };
            unserved.extend((!is_served).then_some((field, source)));
        }
        Ok(unserved)
    }
}

/// What cannot be rendered gives no reading; other rules say why.
fn reading(renderer: &Renderer, place: &str, library: &dyn Library) -> Option<Reading> {
    let options = Options {
        stand_in_for_missing: true,
        with_also: false,
        ..Options::at(Timestamp::UNIX_EPOCH)
    };
    let (mime_type, is_text, bytes) = match renderer.item().body {
        Body::Snippet(_) => return None,
        Body::Prompt(_) => {
            let messages = renderer.prompt(&Values::new(), library, options).ok()?.messages;
            let text = text_of_messages(messages.into_iter().map(|message| message.content));
            (String::new(), true, text.into_bytes())
        }
        // A skill's files have no type that their author could correct.
        Body::Skill(_) => {
            let Contents { data, .. } = renderer.read(place, library, options).ok()?.pop()?;
            (String::new(), matches!(data, Data::Text { .. }), data.into_bytes())
        }
        Body::Resource(_) => {
            let Contents { mime_type, data, .. } =
                renderer.read(place, library, options).ok()?.pop()?;
            (mime_type, matches!(data, Data::Text { .. }), data.into_bytes())
        }
    };
    Some(Reading { place: place.to_owned(), mime_type, bytes, is_text })
}

impl<L: Library> Library for Noting<L> {
    fn read(&self, uri: &str, options: Options) -> Result<Vec<Contents>> {
        self.asked.borrow_mut().insert(canonical(uri));
        self.library.read(uri, options)
    }

    fn describe(&self, uri: &str) -> Result<Option<ListedResource>> {
        self.asked.borrow_mut().insert(canonical(uri));
        self.library.describe(uri)
    }

    fn stored_file(&self, file: &StoredFile) -> Result<Vec<u8>> {
        self.library.stored_file(file)
    }

    fn linked_file(&self, link: &str, inside: Option<&str>) -> Result<Vec<u8>> {
        self.library.linked_file(link, inside)
    }
}
