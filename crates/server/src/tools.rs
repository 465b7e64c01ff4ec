//! Three read-only tools, for agents that offer neither prompts nor resources.

use cuebook_core::{
    Result,
    agent::tools::{GET_PROMPT, READ_RESOURCE, SEARCH, prompt_result, read_result},
    error,
    item::cell_text,
    render::Rendered,
};
use cuebook_workspace::Hit;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, Tool, ToolAnnotations, object};
use serde_json::{Value, json};

use crate::{
    session::{Context, Session},
    wire::Dialect,
};

const DEFAULT_HITS: u64 = 20;
const MOST_HITS: u64 = 100;

pub fn list() -> Vec<Tool> {
    let tool =
        |name: &'static str, description: &'static str, properties: Value, required: &[&str]| {
            let schema =
                json!({ "type": "object", "properties": properties, "required": required });
            Tool::new(name, description, object(schema))
                .annotate(ToolAnnotations::new().read_only(true).open_world(false))
        };
    vec![
        tool(
            SEARCH,
            "Find this server's prompts, resources and skills by keywords, best match first. \
             Without a query, lists what there is. Follow up with get_prompt or read_resource.",
            json!({
                "query": { "type": "string", "description": "Keywords or a question, in any language" },
                "limit": { "type": "integer", "minimum": 1, "maximum": MOST_HITS, "default": DEFAULT_HITS },
            }),
            &[],
        ),
        tool(
            GET_PROMPT,
            "Get one of this server's prompts, filled in with arguments, then do what it says. \
             Use it when the user names a prompt; search gives names and arguments.",
            json!({
                "name": { "type": "string", "description": "The prompt's name" },
                "arguments": {
                    "type": "object",
                    "description": "A value for each argument, by name",
                    "additionalProperties": { "type": "string" },
                },
            }),
            &["name"],
        ),
        tool(
            READ_RESOURCE,
            "Read one of this server's resources. For a URI template, fill in its variables first.",
            json!({ "uri": { "type": "string", "description": "The resource's URI" } }),
            &["uri"],
        ),
    ]
}

/// `None` if there is no such tool. Any other failure is a result, so that the model can read it.
pub fn call(
    session: &Session,
    context: &Context,
    name: &str,
    input: Option<JsonObject>,
) -> Option<CallToolResult> {
    let input = Value::Object(input.unwrap_or_default());
    let output = match name {
        SEARCH => search(session, context, &input),
        GET_PROMPT => get_prompt(session, context, &input),
        READ_RESOURCE => read_resource(session, context, &input),
        _ => return None,
    };
    let dialect = Dialect::from(context.protocol_version());
    Some(match output {
        Ok(output) => {
            CallToolResult::success(output.into_iter().map(|part| dialect.content(part)).collect())
        }
        Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
    })
}

fn search(session: &Session, context: &Context, input: &Value) -> Result<Vec<Rendered>> {
    let limit = input["limit"].as_u64().unwrap_or(DEFAULT_HITS).clamp(1, MOST_HITS);
    let hits = session.server.catalog.search(&cell_text(&input["query"]), limit as usize);
    session.record(context, "tools/call search", None, hits.as_ref().err());
    let results = hits?.into_iter().map(|hit| match hit {
        Hit::Prompt(prompt) => json!({ "prompt": prompt.name, "title": prompt.title, "description": prompt.description, "arguments": prompt.arguments }),
        Hit::Resource(resource) => json!({ "uri": resource.uri, "title": resource.title, "description": resource.description }),
        Hit::Template(template) => json!({ "uriTemplate": template.uri, "title": template.title, "description": template.description }),
    });
    Ok(vec![Rendered::text(json!({ "results": results.collect::<Vec<_>>() }).to_string())])
}

fn get_prompt(session: &Session, context: &Context, input: &Value) -> Result<Vec<Rendered>> {
    let given = match &input["arguments"] {
        Value::Null => None,
        Value::Object(given) => Some(given),
        _ => return Err(error!(Invalid, "“arguments” must be an object")),
    };
    // Models send numbers, booleans and lists as such, whatever the schema says.
    let arguments =
        given.into_iter().flatten().map(|(name, value)| (name.clone(), cell_text(value).into()));
    let prompt = session.render(
        context,
        "tools/call get_prompt",
        required(input, "name")?,
        Some(arguments.collect()),
        None,
    )?;

    Ok(prompt_result(prompt.messages))
}

fn read_resource(session: &Session, context: &Context, input: &Value) -> Result<Vec<Rendered>> {
    let read = session.read(context, "tools/call read_resource", required(input, "uri")?)?;
    Ok(read_result(read))
}

fn required<'a>(input: &'a Value, name: &str) -> Result<&'a str> {
    input[name].as_str().ok_or_else(|| error!(Invalid, "The tool needs “{name}”, a string", name))
}
