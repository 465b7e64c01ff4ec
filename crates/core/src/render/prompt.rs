use super::{Library, Options, Rendered, RenderedMessage, RenderedPrompt, Renderer, output};
use crate::{
    Context, ErrorKind, Result, Values,
    address::Address,
    bail,
    item::{Argument, Block, Field, ValueType},
    listing::ListedResource,
    phrase,
    template::{Scope, Value},
};

impl Renderer {
    /// Values for names that are not arguments are ignored: a client's list may be out of date.
    pub fn prompt(
        &self,
        values: &Values,
        library: &dyn Library,
        options: Options,
    ) -> Result<RenderedPrompt> {
        self.prompt_with_placeholders(values, &Values::new(), library, options)
    }

    /// An argument in `placeholders` is that text, whatever its type.
    pub fn prompt_with_placeholders(
        &self,
        values: &Values,
        placeholders: &Values,
        library: &dyn Library,
        options: Options,
    ) -> Result<RenderedPrompt> {
        let Some(prompt) = self.item.prompt() else {
            bail!(Invalid, "“{name}” is not a prompt", name = self.item.name);
        };
        let mut typed = Vec::with_capacity(prompt.arguments.len());
        let mut missing = false;
        for argument in &prompt.arguments {
            if let Some(placeholder) = placeholders.get(&argument.name) {
                typed.push((&*argument.name, Value::from_safe_string(placeholder.clone())));
                continue;
            }
            let value = match argument.text(values.get(&argument.name).map(String::as_str)) {
                Err(_) if options.stand_in_for_missing => {
                    missing = true;
                    stand_in(argument)
                }
                text => convert(argument, text?, library)?,
            };
            typed.push((&*argument.name, value));
        }
        let scope = Scope::new(typed, options.now);

        let mut messages = Vec::with_capacity(prompt.messages.len());
        for (source, message) in prompt.messages.iter().enumerate() {
            let field = Field::Message { index: source };
            let contents = match self.block(&message.block, field, &scope, library, options) {
                // An address with a stand-in in it leads nowhere yet.
                Err(error) if missing && error.kind == ErrorKind::NotFound => {
                    Ok(vec![link(self.templates().render(field, &scope)?)])
                }
                contents => contents,
            };
            let contents = contents.context(|| phrase!("Message {number}", number = source + 1))?;
            let role = message.role;
            messages.extend(contents.into_iter().map(|content| RenderedMessage {
                role,
                content,
                source,
            }));
        }
        Ok(RenderedPrompt { description: self.item.description.clone(), messages })
    }

    /// Nothing for a block that renders empty; one entry for each of an embedded read's contents.
    fn block(
        &self,
        block: &Block,
        field: Field,
        scope: &Scope,
        library: &dyn Library,
        options: Options,
    ) -> Result<Vec<Rendered>> {
        if let Some(file) = block.file() {
            let base64 = output::encode(&library.stored_file(file)?);
            let (name, mime_type) = (file.name.clone(), file.mime_type.clone());
            return Ok(vec![match block {
                Block::Audio { .. } => Rendered::Audio { name, mime_type, base64 },
                _ => Rendered::Image { mime_type, base64 },
            }]);
        }
        if block.is_empty() {
            return Ok(Vec::new());
        }
        let (text, pieces) = self.text(field, scope, options)?;
        let uri = text.trim();
        Ok(match block {
            _ if uri.is_empty() => Vec::new(),
            Block::Resource { .. } => {
                let contents = library.read(uri, options)?.into_iter();
                contents.map(|contents| Rendered::Resource { contents }).collect()
            }
            Block::Link { .. } => match library.describe(uri)? {
                Some(resource) => vec![Rendered::Link { resource: Box::new(resource) }],
                // A link may lead outside the workspace, but it has to be a URI.
                None => Address::parse(uri).map(|_| vec![link(uri.to_owned())])?,
            },
            _ => vec![Rendered::Text { text, pieces }],
        })
    }
}

fn convert(argument: &Argument, text: &str, library: &dyn Library) -> Result<Value> {
    let uri = text.trim();
    if argument.value_type == ValueType::Resource
        && !uri.is_empty()
        && library.describe(uri)?.is_none()
    {
        let name = &argument.name;
        bail!(
            Invalid,
            "The argument “{name}” names {uri}, which is not in the workspace",
            name,
            uri
        );
    }
    argument.convert(text)
}

fn stand_in(argument: &Argument) -> Value {
    let text = Value::from_safe_string(argument.stand_in());
    if argument.value_type == ValueType::List { vec![text].into() } else { text }
}

fn link(uri: String) -> Rendered {
    Rendered::Link {
        resource: Box::new(ListedResource { name: uri.clone(), uri, ..Default::default() }),
    }
}
