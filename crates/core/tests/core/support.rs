use cuebook_core::{
    Result, Values, error,
    item::*,
    listing::ListedResource,
    render::{Contents, Data, Library, Options, Rendered, Renderer, not_found},
};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn values(pairs: &[(&str, &str)]) -> Values {
    pairs.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect()
}

pub fn options() -> Options {
    Options::at("2027-01-31T09:30:00Z".parse().unwrap())
}

pub fn argument(name: &str, value_type: ValueType) -> Argument {
    Argument { name: name.into(), value_type, ..Argument::default() }
}

pub fn prompt_of(arguments: Vec<Argument>, blocks: Vec<Block>) -> Item {
    let messages = blocks.into_iter().map(|block| Message { role: Role::User, block }).collect();
    Item::new("p", Body::Prompt(Prompt { arguments, messages }))
}

pub fn prompt(arguments: Vec<Argument>, text: &str) -> Item {
    prompt_of(arguments, vec![Block::Text { text: text.into() }])
}

pub fn resource(uri: &str, mime_type: &str, text: &str) -> Resource {
    let content = Content::Text { text: text.into(), template: false };
    Resource { uri: uri.into(), mime_type: mime_type.into(), content, ..Resource::default() }
}

pub fn item(resource: Resource) -> Item {
    Item::new("r", Body::Resource(resource))
}

pub fn compile(item: Item) -> Renderer {
    let snippet = |name: &str| match name {
        "greeting" => Ok("Hello {{ who }}".to_owned()),
        "broken" => Ok("\n{{ 1 + [] }}".to_owned()),
        "shout" => Ok("{{ x | upper }}".to_owned()),
        _ => Err(error!(Failed, "no snippet")),
    };
    Renderer::new(item, snippet).unwrap()
}

/// A library of text resources.
pub struct Shelf(pub Vec<Resource>);

impl Shelf {
    pub fn text(&self, uri: &str) -> Result<String> {
        match self.read(uri, options())?.remove(0).data {
            Data::Text { text, .. } => Ok(text),
            Data::Blob { .. } => panic!("not text"),
        }
    }
}

impl Library for Shelf {
    fn read(&self, uri: &str, options: Options) -> Result<Vec<Contents>> {
        let mut renderers = self.0.iter().cloned().map(item).map(compile);
        let found = renderers.find(|r| r.address().unwrap().matches(uri).is_some());
        found.ok_or_else(|| not_found(uri))?.read(uri, self, options)
    }

    fn describe(&self, uri: &str) -> Result<Option<ListedResource>> {
        let mut renderers = self.0.iter().cloned().map(item).map(compile);
        Ok(renderers.find_map(|renderer| renderer.describe(uri, options().now).ok()))
    }

    fn stored_file(&self, file: &StoredFile) -> Result<Vec<u8>> {
        Ok(file.hash.clone().into_bytes())
    }

    fn linked_file(&self, link: &str, _: Option<&str>) -> Result<Vec<u8>> {
        Err(not_found(link))
    }
}

/// The prompt's text messages, joined by `|`.
pub fn render(item: Item, given: &[(&str, &str)]) -> Result<String, String> {
    let rendered = compile(item).prompt(&values(given), &Shelf(vec![]), options());
    let texts =
        rendered.map_err(|e| e.to_string())?.messages.into_iter().map(|m| match m.content {
            Rendered::Text { text, .. } => text,
            other => panic!("{other:?}"),
        });
    Ok(texts.collect::<Vec<_>>().join("|"))
}
