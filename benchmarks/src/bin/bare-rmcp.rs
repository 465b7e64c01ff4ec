//! The content in memory on rmcp, with no store and no templates: the floor to measure against.

use std::{collections::BTreeMap, error::Error, sync::Arc};

use axum::serve::ListenerExt;
use rmcp::{
    RoleServer, ServerHandler, ServiceExt,
    model::*,
    service::RequestContext,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::local::LocalSessionManager,
    },
};
use serde::Deserialize;

#[derive(Deserialize)]
struct Content {
    arguments: Vec<PromptArgument>,
    conditional: String,
    prompts: Vec<StoredPrompt>,
    resources: Vec<StoredResource>,
}

#[derive(Deserialize)]
struct StoredPrompt {
    name: String,
    description: String,
    opening: String,
}

#[derive(Deserialize)]
struct StoredResource {
    uri: String,
    text: String,
}

struct Bare {
    arguments: Vec<PromptArgument>,
    conditional: String,
    prompts: BTreeMap<String, StoredPrompt>,
    resources: BTreeMap<String, String>,
}

type Context = RequestContext<RoleServer>;

impl ServerHandler for Bare {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().build())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListPromptsResult, ErrorData> {
        let listed = |p: &StoredPrompt| {
            Prompt::new(&p.name, Some(&p.description), Some(self.arguments.clone()))
        };
        Ok(ListPromptsResult {
            prompts: self.prompts.values().map(listed).collect(),
            ..Default::default()
        })
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: Context,
    ) -> Result<GetPromptResponse, ErrorData> {
        let StoredPrompt { description, opening, .. } = &self.prompts[&request.name];
        let values = request.arguments.unwrap_or_default();
        let [code, focus] = ["code", "focus"].map(|name| values[name].as_str().unwrap_or_default());
        let conditional = if focus == "security" { &*self.conditional } else { "" };
        let message =
            PromptMessage::new_text(Role::User, format!("{opening} {focus}.{conditional}\n{code}"));
        Ok(GetPromptResult::new(vec![message]).with_description(description).into())
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        Ok(ReadResourceResult::new(vec![ResourceContents::text(
            &self.resources[&request.uri],
            request.uri,
        )])
        .into())
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Content { arguments, conditional, prompts, resources } =
        serde_json::from_str(&std::fs::read_to_string(&args[0])?)?;
    let bare = Arc::new(Bare {
        arguments,
        conditional,
        prompts: prompts.into_iter().map(|prompt| (prompt.name.clone(), prompt)).collect(),
        resources: resources.into_iter().map(|resource| (resource.uri, resource.text)).collect(),
    });
    let Some(port) = args.get(1) else {
        bare.serve(rmcp::transport::io::stdio_pipes()).await?.waiting().await?;
        return Ok(());
    };
    let config = StreamableHttpServerConfig::default().with_json_response(true);
    let service = StreamableHttpService::new(
        move || Ok(bare.clone()),
        Arc::new(LocalSessionManager::default()),
        config,
    );
    let listener = tokio::net::TcpListener::bind(format!("127.0.0.1:{port}")).await?;
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    Ok(axum::serve(listener, axum::Router::new().route_service("/mcp", service)).await?)
}
