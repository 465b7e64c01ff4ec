//! Cuebook's values as protocol messages, with only what the client's revision knows.

use cuebook_core::{
    Error, ErrorKind, address,
    item::{self, Role},
    listing::{ListedPrompt, ListedResource},
    render::{Contents, Data, Rendered, RenderedPrompt},
    skill::ListedSkill,
};
use rmcp::model::*;
use serde_json::{Value, json};

/// The protocol revisions that added something Cuebook sends.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Dialect {
    Original,
    /// 2025-03-26.
    Audio,
    /// 2025-06-18, which brought links and `lastModified` too.
    Titles,
    /// 2025-11-25.
    Icons,
}

impl From<Option<ProtocolVersion>> for Dialect {
    fn from(version: Option<ProtocolVersion>) -> Self {
        match version.as_ref().map_or("2025-03-26", ProtocolVersion::as_str) {
            "2024-11-05" => Dialect::Original,
            "2025-03-26" => Dialect::Audio,
            "2025-06-18" => Dialect::Titles,
            _ => Dialect::Icons,
        }
    }
}

/// The result of `prompts/get`, as a 2025-11-25 client gets it.
pub fn prompt_json(prompt: RenderedPrompt) -> Value {
    let mut result = Dialect::Icons.prompt(prompt);
    result.result_type = None;
    as_sent(&result)
}

/// The result of `skills/get`, as a 2025-11-25 client gets it.
pub fn skill_json(listed: ListedSkill) -> Value {
    json!({ "skill": skill(listed) })
}

/// The result of `resources/read`, as a 2025-11-25 client gets it.
pub fn read_json(read: Vec<Contents>) -> Value {
    json!({ "contents": read.into_iter().map(contents).collect::<Vec<_>>() })
}

/// The lists, each under the key that its own result has.
pub fn lists_json(
    prompts: Vec<ListedPrompt>,
    resources: Vec<ListedResource>,
    templates: Vec<ListedResource>,
    skills: Vec<ListedSkill>,
) -> Value {
    let latest = Dialect::Icons;
    let prompts = Vec::from_iter(prompts.into_iter().map(|each| latest.listed_prompt(each)));
    let resources = Vec::from_iter(resources.into_iter().map(|each| latest.resource(each)));
    let templates = Vec::from_iter(templates.into_iter().map(|each| latest.template(each)));
    json!({
        "prompts": as_sent(&prompts),
        "resources": as_sent(&resources),
        "resourceTemplates": as_sent(&templates),
        "skills": Vec::from_iter(skills.into_iter().map(skill)),
    })
}

/// By way of text, since `json!` would widen a priority of 0.8 to 0.800000011920929.
fn as_sent(value: &impl serde::Serialize) -> Value {
    let text = serde_json::to_string(value);
    text.and_then(|text| serde_json::from_str(&text)).expect("protocol messages are plain JSON")
}

/// The error that a failed `prompts/get`, or a failed read of `uri`, is answered with.
pub fn error_json(failure: &Error, uri: Option<&str>) -> Value {
    json!({ "error": error(failure, uri) })
}

/// rmcp turns "resource not found" into "invalid params" for the era that wants that.
pub(crate) fn error(error: &Error, uri: Option<&str>) -> ErrorData {
    let (message, data) = (error.to_string(), uri.map(|uri| json!({ "uri": uri })));
    match error.kind {
        ErrorKind::NotFound | ErrorKind::NotAllowed if uri.is_some() => {
            ErrorData::resource_not_found(message, data)
        }
        ErrorKind::NotFound | ErrorKind::Invalid => ErrorData::invalid_params(message, None),
        _ => ErrorData::internal_error(message, None),
    }
}

pub(crate) fn contents(Contents { uri, mime_type, data }: Contents) -> ResourceContents {
    match data {
        Data::Text { text, .. } => ResourceContents::text(text, uri),
        Data::Blob { base64 } => ResourceContents::blob(base64, uri),
    }
    .with_mime_type(mime_type)
}

pub(crate) fn skill(ListedSkill { uri, mut frontmatter, resources }: ListedSkill) -> Skill {
    let mut take = |key| item::cell_text(&frontmatter.shift_remove(key).unwrap_or_default());
    let mut header = SkillFrontmatter::new(take("name"), take("description"));
    header.extra = frontmatter;
    let files =
        resources.into_iter().map(|file| SkillResource::new(file.uri, file.digest, file.size));
    Skill::new(uri, header, SkillResources::Files(files.collect()))
}

impl Dialect {
    pub fn prompt(self, prompt: RenderedPrompt) -> GetPromptResult {
        let messages = prompt
            .messages
            .into_iter()
            .map(|m| PromptMessage::new(role(m.role), self.content(m.content)));
        let mut result = GetPromptResult::new(messages.collect());
        result.description = filled(prompt.description);
        result
    }

    /// A content type that the client does not know would fail its parse of the whole reply.
    pub fn content(self, content: Rendered) -> ContentBlock {
        match content {
            Rendered::Text { text, .. } => ContentBlock::text(text),
            Rendered::Image { mime_type, base64 } => ContentBlock::image(base64, mime_type),
            Rendered::Audio { mime_type, base64, .. } if self >= Dialect::Audio => {
                ContentBlock::audio(base64, mime_type)
            }
            Rendered::Audio { name, mime_type, base64 } => {
                let uri = format!("audio:{}", address::encode(&name));
                ContentBlock::resource(contents(Contents {
                    uri,
                    mime_type,
                    data: Data::Blob { base64 },
                }))
            }
            Rendered::Resource { contents: embedded } => ContentBlock::resource(contents(embedded)),
            Rendered::Link { resource } if self >= Dialect::Titles => {
                ContentBlock::resource_link(self.resource(*resource))
            }
            Rendered::Link { resource } => ContentBlock::text(resource.as_text()),
        }
    }

    pub fn listed_prompt(self, listed: ListedPrompt) -> Prompt {
        let arguments = listed.arguments.into_iter().map(|listed| {
            let mut argument = PromptArgument::new(listed.name).with_required(listed.required);
            argument.description = filled(listed.description);
            argument
        });
        let mut prompt =
            Prompt::new(listed.name, filled(listed.description), some(arguments.collect()));
        (prompt.title, prompt.icons) = (self.title(listed.title), self.icons(listed.icons));
        prompt
    }

    pub fn resource(self, listed: ListedResource) -> Resource {
        let mut resource = Resource::new(listed.uri, listed.name);
        resource.title = self.title(listed.title);
        resource.description = filled(listed.description);
        resource.mime_type = filled(listed.mime_type);
        resource.size = listed.size;
        resource.icons = self.icons(listed.icons);
        resource.annotations = self.annotations(listed.annotations);
        resource
    }

    pub fn template(self, listed: ListedResource) -> ResourceTemplate {
        let Resource { uri, name, title, description, mime_type, icons, annotations, .. } =
            self.resource(listed);
        let mut template = ResourceTemplate::new(uri, name);
        (template.title, template.description, template.mime_type) =
            (title, description, mime_type);
        (template.icons, template.annotations) = (icons, annotations);
        template
    }

    pub fn title(self, title: String) -> Option<String> {
        filled(title).filter(|_| self >= Dialect::Titles)
    }

    fn icons(self, icons: Vec<item::Icon>) -> Option<Vec<Icon>> {
        let icons = icons.into_iter().map(|authored| {
            let mut icon = Icon::new(authored.src);
            (icon.mime_type, icon.sizes) = (filled(authored.mime_type), some(authored.sizes));
            icon
        });
        some(icons.collect()).filter(|_| self >= Dialect::Icons)
    }

    fn annotations(self, authored: item::Annotations) -> Option<Annotations> {
        let mut annotations = Annotations::default();
        annotations.audience = some(authored.audience.into_iter().map(role).collect());
        annotations.priority = authored.priority;
        annotations.last_modified =
            filled(authored.last_modified).filter(|_| self >= Dialect::Titles);
        (annotations != Annotations::default()).then_some(annotations)
    }
}

fn role(role: Role) -> rmcp::model::Role {
    match role {
        Role::User => rmcp::model::Role::User,
        Role::Assistant => rmcp::model::Role::Assistant,
    }
}

pub(crate) fn filled(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

fn some<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}
