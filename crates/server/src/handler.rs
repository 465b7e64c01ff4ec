//! The protocol's requests, each mapped to the catalog.

use std::sync::Arc;

use cuebook_core::{Values, agent::CHECK_CLIENT, completion::Completions};
use cuebook_workspace::Page;
use parking_lot::Mutex;
use rmcp::{ServerHandler, model::*, service::SubscriptionContext};

use crate::{
    notices::Interest,
    session::{Context, Session},
    tools, unparsed,
    wire::{self, Dialect},
};

type Reply<T> = Result<T, ErrorData>;

impl ServerHandler for Session {
    fn get_info(&self) -> ServerConfig {
        // Tools are always declared: some clients drop a server whose `tools/list` fails.
        let capabilities = ServerCapabilities::builder()
            .enable_completions()
            .enable_prompts()
            .enable_prompts_list_changed()
            .enable_resources()
            .enable_resources_list_changed()
            .enable_resources_subscribe()
            .enable_skills_with_directory_read()
            .enable_tools();
        let workspace = self.server.catalog.info();
        let mut info = ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new(&workspace.name, env!("CARGO_PKG_VERSION")));
        info.server_info.title = wire::filled(workspace.title.clone());
        info.instructions = wire::filled(workspace.instructions.clone());
        info
    }

    async fn initialize(
        &self,
        request: InitializeRequestParams,
        context: Context,
    ) -> Reply<InitializeResult> {
        context.peer.set_peer_info(request.clone());
        let interest = self.interest().clone();
        let mut info = self.negotiate_initialize(&request)?;
        let dialect = Dialect::from(Some(info.protocol_version.clone()));
        info.server_info.title = info.server_info.title.and_then(|title| dialect.title(title));

        if request.client_info.name != CHECK_CLIENT {
            self.presence(&context);
        }
        let (server, agent, peer) =
            (self.server.clone(), self.peer(&context).label.clone(), context.peer);
        tokio::spawn(self.ended.clone().run_until_cancelled_owned(async move {
            let send = async |notification| peer.send_notification(notification).await.is_ok();
            server.keep_informed(agent, &interest, send).await;
        }));
        Ok(info)
    }

    async fn list_prompts(
        &self,
        request: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Reply<ListPromptsResult> {
        let page = self.server.catalog.list_prompts(cursor(&request));
        let (prompts, next_cursor) =
            self.page(&context, "prompts/list", page, Dialect::listed_prompt)?;
        Ok(ListPromptsResult { prompts, next_cursor, ..Default::default() })
    }

    async fn list_resources(
        &self,
        request: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Reply<ListResourcesResult> {
        let page = self.server.catalog.list_resources(cursor(&request));
        let (resources, next_cursor) =
            self.page(&context, "resources/list", page, Dialect::resource)?;
        Ok(ListResourcesResult { resources, next_cursor, ..Default::default() })
    }

    async fn list_resource_templates(
        &self,
        request: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Reply<ListResourceTemplatesResult> {
        let page = self.server.catalog.list_templates(cursor(&request));
        let (resource_templates, next_cursor) =
            self.page(&context, "resources/templates/list", page, Dialect::template)?;
        Ok(ListResourceTemplatesResult { resource_templates, next_cursor, ..Default::default() })
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: Context,
    ) -> Reply<GetPromptResponse> {
        let prompt = self.render(
            &context,
            "prompts/get",
            &request.name,
            request.arguments,
            self.peer(&context).profile,
        );
        let prompt = prompt.map_err(|error| wire::error(&error, None))?;
        Ok(Dialect::from(context.protocol_version()).prompt(prompt).into())
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Reply<ReadResourceResponse> {
        let read = self.read(&context, "resources/read", &request.uri);
        let read = read.map_err(|error| wire::error(&error, Some(&request.uri)))?;
        Ok(ReadResourceResult::new(read.into_iter().map(wire::contents).collect()).into())
    }

    async fn list_skills(
        &self,
        request: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Reply<ListSkillsResult> {
        let page = self.server.catalog.list_skills(cursor(&request));
        let (skills, next_cursor) =
            self.page(&context, "skills/list", page, |_, skill| wire::skill(skill))?;
        Ok(ListSkillsResult { skills, next_cursor, ..Default::default() })
    }

    async fn get_skill(
        &self,
        request: GetSkillRequestParams,
        context: Context,
    ) -> Reply<GetSkillResult> {
        let skill = self.server.catalog.skill(&request.uri);
        self.record(&context, "skills/get", None, skill.as_ref().err());
        Ok(GetSkillResult::new(wire::skill(skill.map_err(|error| wire::error(&error, None))?)))
    }

    async fn read_resource_directory(
        &self,
        request: ReadResourceDirectoryRequestParams,
        context: Context,
    ) -> Reply<ReadResourceDirectoryResult> {
        if request.cursor.is_some() {
            return Err(ErrorData::invalid_params("A folder has no further pages", None));
        }
        let page = self
            .server
            .catalog
            .skill_folder(&request.uri)
            .map(|entries| Page { entries, next: None });
        let (resources, _) =
            self.page(&context, "resources/directory/read", page, Dialect::resource)?;
        Ok(ReadResourceDirectoryResult { resources, ..Default::default() })
    }

    async fn complete(&self, request: CompleteRequestParams, _: Context) -> Reply<CompleteResult> {
        let (catalog, ArgumentInfo { name, value, .. }) = (&self.server.catalog, &request.argument);
        let chosen: Values =
            request.context.and_then(|context| context.arguments).into_iter().flatten().collect();
        let found = match request.r#ref.as_prompt_name() {
            Some(prompt) => catalog.complete_argument(prompt, name, value),
            None => catalog.complete_variable(
                request.r#ref.as_resource_uri().unwrap_or_default(),
                name,
                value,
                &chosen,
            ),
        };
        let Completions { values, total } = found.map_err(|error| wire::error(&error, None))?;
        let has_more = total > values.len();
        let completion = CompletionInfo::with_pagination(values, total.try_into().ok(), has_more);
        Ok(CompleteResult::new(
            completion.map_err(|message| ErrorData::internal_error(message, None))?,
        ))
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Reply<ListToolsResult> {
        if cursor(&request).is_some() {
            return Err(ErrorData::invalid_params("The list of tools has no further pages", None));
        }
        let tools = if self.peer(&context).gets_tools { tools::list() } else { Vec::new() };
        Ok(ListToolsResult { tools, ..Default::default() })
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Reply<CallToolResponse> {
        let result = self
            .peer(&context)
            .gets_tools
            .then(|| tools::call(self, &context, &request.name, request.arguments));
        let unknown = || {
            ErrorData::invalid_params(format!("There is no tool named “{}”", request.name), None)
        };
        Ok(result.flatten().ok_or_else(unknown)?.into())
    }

    async fn subscribe(&self, request: SubscribeRequestParams, context: Context) -> Reply<()> {
        let mut interest = self.interest().lock();
        interest
            .subscribe(&self.server.catalog, &request.uri)
            .map_err(|error| wire::error(&error, None))?;
        self.presence(&context).set_watching(interest.items());
        Ok(())
    }

    async fn unsubscribe(&self, request: UnsubscribeRequestParams, context: Context) -> Reply<()> {
        let mut interest = self.interest().lock();
        interest.unsubscribe(&request.uri);
        self.presence(&context).set_watching(interest.items());
        Ok(())
    }

    /// rmcp acknowledges before it calls `listen`. Starting here leaves no gap for an edit.
    fn accepted_subscription_filter(
        &self,
        requested: &SubscriptionFilter,
    ) -> Option<SubscriptionFilter> {
        let catalog = &self.server.catalog;
        let (mut interest, mut accepted) = (Interest::new(catalog), requested.clone());
        interest.prompt_list = requested.prompts_list_changed == Some(true);
        interest.resource_list = requested.resources_list_changed == Some(true);
        if let Some(uris) = &mut accepted.resource_subscriptions {
            uris.retain(|uri| interest.subscribe(catalog, uri).is_ok());
        }
        self.awaiting_listen.lock().push((requested.clone(), interest));
        Some(accepted)
    }

    async fn listen(&self, context: SubscriptionContext) -> Reply<()> {
        let taken = self
            .awaiting_listen
            .lock()
            .extract_if(.., |(filter, _)| filter == context.requested())
            .next();
        let (_, interest) =
            taken.ok_or_else(|| ErrorData::internal_error("The subscription was lost", None))?;
        let request = context.request_context();
        self.presence(request).set_watching(interest.items());
        let interest = Mutex::new(interest);
        let send = async |notification| context.sink().send(notification).await.is_ok();
        // Boxed, since rmcp makes every request's future as large as the largest handler's.
        let agent = self.peer(request).label.clone();
        let informing = Box::pin(self.server.keep_informed(agent, &interest, send));
        tokio::select! {
            () = informing => {}
            () = context.cancelled() => {}
            () = self.ended.cancelled() => {}
        }
        Ok(())
    }

    async fn on_custom_request(
        &self,
        request: CustomRequest,
        context: Context,
    ) -> Reply<CustomResult> {
        Err(unparsed::refusal(&request, context.protocol_version()))
    }
}

impl Session {
    fn interest(&self) -> &Arc<Mutex<Interest>> {
        self.interest.get_or_init(|| Arc::new(Mutex::new(Interest::new(&self.server.catalog))))
    }

    fn page<T, U>(
        &self,
        context: &Context,
        method: &'static str,
        page: cuebook_core::Result<Page<T>>,
        convert: impl Fn(Dialect, T) -> U,
    ) -> Reply<(Vec<U>, Option<String>)> {
        self.record(context, method, None, page.as_ref().err());
        let Page { entries, next } = page.map_err(|error| wire::error(&error, None))?;
        let dialect = Dialect::from(context.protocol_version());
        Ok((entries.into_iter().map(|entry| convert(dialect, entry)).collect(), next))
    }
}

fn cursor(request: &Option<PaginatedRequestParams>) -> Option<&str> {
    request.as_ref()?.cursor.as_deref()
}
