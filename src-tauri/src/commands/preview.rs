//! The preview of a draft, saved or not, made by the renderer and mapping that the server uses.

use cuebook_agents::views::Addresses;
use cuebook_core::{
    Error, Result, Values,
    address::Address,
    item::{Argument, Body, Field, Item, Resource},
    listing::ListedResource,
    mime,
    render::{Contents, Data, Options, RenderedMessage, Renderer},
    skill::Bundle,
    summary::shorten,
    template::Piece,
    validate::{Finding, Severity, check_json},
};
use cuebook_server::wire;
use cuebook_workspace::{Catalog, ItemId};
use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    preview(id: ItemId, item: Item, values: Values, uri: String, json: bool) -> Preview;
    complete(argument: Argument, typed: String) -> Vec<String>;
    resource_choices(typed: String) -> Vec<ResourceChoice>;
}

const PICKER_ROWS: usize = 5;
const RESOURCE_CHOICES: usize = 50;
/// More than this cannot be read on screen, and would make each keystroke slow.
const JSON_CHARS: usize = 100_000;

#[derive(Default, Serialize, TS)]
struct Preview {
    findings: Vec<Finding>,
    /// Of a snippet or an address.
    variables: Vec<String>,
    output: Option<Output>,
    failure: Option<Error>,
    /// The reply as it goes on the wire, if asked for.
    json: String,
    address: Option<AddressTest>,
    skill: Option<SkillPreview>,
}

#[derive(Serialize, TS)]
struct SkillPreview {
    document: String,
    files: Vec<ServedFile>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct ServedFile {
    path: String,
    uri: String,
    mime_type: String,
    size: u64,
}

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Output {
    Prompt { messages: Vec<RenderedMessage> },
    Resource { contents: Vec<Contents> },
    Snippet { pieces: Vec<Piece> },
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct AddressTest {
    uri: String,
    values: Option<Values>,
    /// The name of another resource that gets to answer at this URI first.
    answered_by: Option<String>,
    /// The first of its entries in a client's list.
    listed: Vec<ListedResource>,
}

#[derive(Serialize, TS)]
struct ResourceChoice {
    resource: ListedResource,
    /// What to write in a message to embed it: a template's variables become `{{ }}` tags.
    source: String,
    variables: Vec<String>,
}

/// `uri` is the address to try; if it is empty, an example is.
fn preview(
    studio: &Studio,
    id: ItemId,
    item: Item,
    values: Values,
    uri: String,
    json: bool,
) -> Result<Preview> {
    let catalog = &studio.open()?.catalog;
    let mut preview =
        Preview { findings: studio.read(|store| store.findings(id, &item))?, ..Preview::default() };
    let options = Options { trace: !json, ..Options::at(Timestamp::now()) };
    let outcome = catalog.compile(item).and_then(|renderer| match &renderer.item().body {
        Body::Prompt(_) => {
            // The messages stay on show while a required value is still to be typed.
            let options = Options { stand_in_for_missing: !json, ..options };
            let prompt = renderer.prompt(&values, &catalog.library(), options)?;
            Ok((
                json.then(|| wire::prompt_json(prompt.clone())),
                Some(Output::Prompt { messages: prompt.messages }),
            ))
        }
        Body::Resource(resource) => {
            let contents = preview.read(catalog, id, &renderer, resource, uri, options)?;
            Ok((
                json.then(|| wire::read_json(contents.clone())),
                Some(Output::Resource { contents }),
            ))
        }
        Body::Snippet(_) => {
            preview.variables = renderer.variables().into_iter().collect();
            Ok((None, Some(Output::Snippet { pieces: renderer.snippet(&values, options.now)? })))
        }
        Body::Skill(skill) => {
            let bundle = Bundle::new(renderer.item(), skill);
            let listed = bundle.listed()?;
            let document = shorten(&bundle.document(), JSON_CHARS);
            let files = bundle.files().map(|(path, file)| {
                let ListedResource { uri, mime_type, .. } = bundle.resource(path);
                ServedFile { path: path.to_owned(), uri, mime_type, size: file.size() }
            });
            preview.skill = Some(SkillPreview { document, files: files.collect() });
            Ok((json.then(|| wire::skill_json(listed)), None))
        }
    });
    let reply = match outcome {
        Ok((reply, output)) => {
            preview.output = output;
            reply
        }
        Err(failure) => {
            let reply =
                wire::error_json(&failure, preview.address.as_ref().map(|tried| &*tried.uri));
            preview.failure = Some(failure);
            Some(reply)
        }
    };
    preview.json =
        reply.map(|reply| shorten(&format!("{reply:#}"), JSON_CHARS)).unwrap_or_default();
    Ok(preview)
}

fn complete(studio: &Studio, argument: Argument, typed: String) -> Result<Vec<String>> {
    Ok(studio.open()?.catalog.complete(&argument, &typed)?.values)
}

fn resource_choices(studio: &Studio, typed: String) -> Result<Vec<ResourceChoice>> {
    let found = studio.open()?.catalog.find_resources(&typed, RESOURCE_CHOICES)?;
    let choice = |resource: ListedResource| {
        let address = Address::parse(&resource.uri)?;
        let variables = address.required_variables().map(str::to_owned).collect();
        Ok(ResourceChoice { source: address.as_jinja(), variables, resource })
    };
    found.into_iter().map(choice).collect()
}

impl Preview {
    fn read(
        &mut self,
        catalog: &Catalog,
        id: ItemId,
        renderer: &Renderer,
        resource: &Resource,
        uri: String,
        options: Options,
    ) -> Result<Vec<Contents>> {
        let address = Address::parse(&resource.uri)?;
        self.variables = address.variables().map(str::to_owned).collect();
        let Addresses { mut listed, uri } =
            Addresses::of(catalog, id, renderer.item(), resource, uri, options.now)?;
        listed.truncate(PICKER_ROWS);
        let answered_by = catalog.read_from(&uri, options).ok().map(|(served, _)| served);
        let answered_by = answered_by
            .filter(|served| served.id != id)
            .map(|served| served.renderer.item().name.clone());
        self.address = Some(AddressTest {
            values: address.matches(&uri),
            uri: uri.clone(),
            answered_by,
            listed,
        });

        let contents = renderer.read(&uri, &catalog.library(), options)?;
        // Whether a template makes valid JSON shows only once it is rendered.
        if let Some(Contents { mime_type, data: Data::Text { text, .. }, .. }) = contents.first()
            && mime::is_json(mime_type)
            && !self
                .findings
                .iter()
                .any(|finding| finding.field == Field::Content && finding.refuses())
        {
            self.findings.extend(check_json(text).map(|f| Finding {
                range: None,
                severity: Severity::Warning,
                ..f
            }));
        }
        Ok(contents)
    }
}
