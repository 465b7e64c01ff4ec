//! rmcp takes a request for an unknown one if its parameters do not parse. This tells the two apart.

use rmcp::model::*;

pub fn refusal(request: &CustomRequest, version: Option<ProtocolVersion>) -> ErrorData {
    let is_modern = version.is_some_and(|version| version >= ProtocolVersion::V_2026_07_28);
    let fault = match &*request.method {
        "initialize" if !is_modern => params_fault::<InitializeRequestParams>(request),
        "prompts/get" => params_fault::<GetPromptRequestParams>(request),
        "resources/read" => params_fault::<ReadResourceRequestParams>(request),
        "resources/subscribe" | "resources/unsubscribe" if !is_modern => {
            params_fault::<SubscribeRequestParams>(request)
        }
        "tools/call" => params_fault::<CallToolRequestParams>(request),
        "skills/get" => params_fault::<GetSkillRequestParams>(request),
        "resources/directory/read" => params_fault::<ReadResourceDirectoryRequestParams>(request),
        "completion/complete" => params_fault::<CompleteRequestParams>(request),
        "subscriptions/listen" if is_modern => {
            params_fault::<SubscriptionsListenRequestParams>(request)
        }
        "prompts/list"
        | "resources/list"
        | "resources/templates/list"
        | "skills/list"
        | "tools/list" => params_fault::<PaginatedRequestParams>(request),
        method => {
            return ErrorData::new(
                ErrorCode::METHOD_NOT_FOUND,
                format!("There is no method {method}"),
                None,
            );
        }
    };
    let message = format!("The parameters of {} are not valid: {fault}", request.method);
    ErrorData::invalid_params(message, None)
}

fn params_fault<T: serde::de::DeserializeOwned>(request: &CustomRequest) -> String {
    let params = request.params.clone().unwrap_or_else(|| JsonObject::new().into());
    serde_json::from_value::<T>(params)
        .err()
        .map_or_else(|| "they are missing".to_owned(), |error| error.to_string())
}
