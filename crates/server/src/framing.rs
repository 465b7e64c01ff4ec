//! Reading JSON-RPC text. rmcp ignores what it cannot parse and knows no batches; a client should
//! be told what was wrong, and revision 2025-03-26 requires batches.

use rmcp::model::{
    ClientJsonRpcMessage, ClientRequest, ErrorData, GetMeta, GetPromptRequest,
    GetPromptRequestMethod, GetPromptRequestParams, JsonRpcVersion2_0, RequestId,
    ServerJsonRpcMessage,
};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

/// Room for the longest argument that the limits allow, escaped.
pub const REQUEST_BYTES: usize = 2 * cuebook_core::limits::TEXT_BYTES;
const BATCH_MESSAGES: usize = 100;

/// A message, or the reply that says why it is not one.
pub type Parsed = Result<ClientJsonRpcMessage, Box<ServerJsonRpcMessage>>;

/// The commonest request. rmcp finds a message's type by buffering it and trying each in turn,
/// which takes longer than rendering the prompt.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "the constant fields are checked by being parsed")]
struct GetPrompt {
    jsonrpc: JsonRpcVersion2_0,
    id: RequestId,
    method: GetPromptRequestMethod,
    params: GetPromptRequestParams,
}

pub fn parse(bytes: &[u8]) -> Parsed {
    if let Ok(GetPrompt { id, mut params, .. }) = serde_json::from_slice(bytes) {
        let meta = params.meta.take().unwrap_or_default();
        let mut request = ClientRequest::from(GetPromptRequest::new(params));
        *request.get_meta_mut() = meta;
        return Ok(ClientJsonRpcMessage::request(request, id));
    }
    serde_json::from_slice(bytes).map_err(|_| match serde_json::from_slice::<Value>(bytes) {
        Err(error) => {
            refusal(ErrorData::parse_error(format!("The message is not JSON: {error}"), None), None)
        }
        Ok(value) => {
            let fault = match () {
                _ if value.is_array() => format!("A batch holds 1 to {BATCH_MESSAGES} messages"),
                _ if value["jsonrpc"] != "2.0" => {
                    "The message needs \"jsonrpc\": \"2.0\"".to_owned()
                }
                _ if !value["method"].is_string() => {
                    "The message needs a \"method\", as a string".to_owned()
                }
                _ => "The message's \"id\" or \"params\" has the wrong type".to_owned(),
            };
            refusal(
                ErrorData::invalid_request(fault, None),
                serde_json::from_value(value["id"].clone()).ok(),
            )
        }
    })
}

/// The messages of a batch, if `bytes` is one.
pub fn batch(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    bytes.trim_ascii_start().strip_prefix(b"[")?;
    let messages: Vec<&RawValue> = serde_json::from_slice(bytes).ok()?;
    (1..=BATCH_MESSAGES)
        .contains(&messages.len())
        .then(|| messages.iter().map(|m| m.get().as_bytes()).collect())
}

pub fn too_long() -> Box<ServerJsonRpcMessage> {
    let limit = REQUEST_BYTES / cuebook_core::limits::MB;
    refusal(
        ErrorData::invalid_request(format!("The message is over the limit of {limit} MB"), None),
        None,
    )
}

fn refusal(error: ErrorData, id: Option<RequestId>) -> Box<ServerJsonRpcMessage> {
    Box::new(ServerJsonRpcMessage::error(error, id))
}
