//! Stateless 2026-07-28 requests on kept-alive connections, one in flight on each.

use std::{process::Command, sync::Arc, time::Duration};

use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    task::JoinSet,
};

use crate::{Meter, Plan, Result, Server};

const VERSION: &str = "2026-07-28";

pub fn rate(mut command: Command, plan: Plan) -> Result<(f64, f64)> {
    let token = std::env::var("CUEBOOK_TOKEN")?;
    let server = Server(command.arg(plan.port.to_string()).spawn()?);
    let requests: Arc<[String]> =
        plan.params.iter().map(|params| request(&plan, params, &token)).collect();
    let plan = Arc::new(plan);
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        connect(plan.port).await?;
        let mut connections = JoinSet::new();
        for index in 0..plan.in_flight {
            let first = index * requests.len() / plan.in_flight;
            connections.spawn(drive(plan.clone(), requests.clone(), first));
        }
        Ok((
            connections.join_all().await.into_iter().sum::<Result<f64>>()?,
            server.peak_megabytes()?,
        ))
    })
}

fn request(plan: &Plan, params: &Value, token: &str) -> String {
    let (Plan { method, port, .. }, mut params) = (plan, params.clone());
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": VERSION,
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let body = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string();
    let name = params["name"].as_str().unwrap_or_default();
    format!(
        "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}\r\n\
         Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n\
         MCP-Protocol-Version: {VERSION}\r\nMcp-Method: {method}\r\nMcp-Name: {name}\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// Waits up to two minutes for the server to listen.
async fn connect(port: u16) -> Result<BufReader<TcpStream>> {
    for _ in 0..2400 {
        if let Ok(stream) = TcpStream::connect(("127.0.0.1", port)).await {
            stream.set_nodelay(true)?;
            return Ok(BufReader::new(stream));
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    Err("the server never listened".into())
}

async fn drive(plan: Arc<Plan>, requests: Arc<[String]>, first: usize) -> Result<f64> {
    let (mut stream, mut meter) = (connect(plan.port).await?, Meter::start());
    for request in requests.iter().cycle().skip(first) {
        stream.write_all(request.as_bytes()).await?;
        plan.check(&read_body(&mut stream).await?)?;
        if !meter.count() {
            break;
        }
    }
    Ok(meter.rate())
}

async fn read_body(stream: &mut BufReader<TcpStream>) -> Result<Vec<u8>> {
    let (mut line, mut length) = (String::new(), None);
    while stream.read_line(&mut line).await? > 2 {
        line.make_ascii_lowercase();
        length =
            length.or(line.strip_prefix("content-length:").and_then(|n| n.trim().parse().ok()));
        line.clear();
    }
    let mut body = vec![0; length.unwrap_or(0)];
    stream.read_exact(&mut body).await?;
    // Without a length it is chunked, and ends with an empty chunk.
    while length.is_none() && !body.ends_with(b"\r\n0\r\n\r\n") {
        if stream.read_until(b'\n', &mut body).await? == 0 {
            return Err("the connection closed".into());
        }
    }
    Ok(body)
}
