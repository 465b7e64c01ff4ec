//! Proof that a command starts an MCP server.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use cuebook_core::{Result, agent::CHECK_CLIENT, bail, limits, summary::shorten};
use serde_json::{Value, json};

use crate::{Environment, entry::Launch};

/// How long a server gets to exit by itself, and to say why it failed.
const GRACE: Duration = Duration::from_secs(1);
const QUOTED_CHARS: usize = 400;

/// Gives the name that the server calls itself.
pub fn run(launch: &Launch, environment: &Environment, timeout: Duration) -> Result<String> {
    let mut command = Command::new(&launch.command);
    command.args(&launch.args).env_clear().envs(&environment.variables).envs(&launch.env);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // CREATE_NO_WINDOW, or a console flashes up over the studio.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    let mut child = command.spawn()?;
    let input = child.stdin.take().expect("it is piped");
    let output = lines(child.stdout.take().expect("it is piped"));
    let errors = lines(child.stderr.take().expect("it is piped"));
    let handshake = converse(input, &output, &errors, timeout);
    stop(child);
    handshake
}

fn converse(
    mut input: ChildStdin,
    output: &Receiver<String>,
    errors: &Receiver<String>,
    timeout: Duration,
) -> Result<String> {
    let deadline = Instant::now() + timeout;
    // A failed write means that the server has stopped, which reading then explains.
    let mut send = |message: Value| input.write_all(format!("{message}\n").as_bytes()).ok();
    let client = json!({ "name": CHECK_CLIENT, "version": env!("CARGO_PKG_VERSION") });
    let params =
        json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client });
    send(json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params }));
    let (reply, line) = loop {
        let line = match output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => {
                bail!(Failed, "It gave no answer in {seconds} s", seconds = timeout.as_secs_f32());
            }
            Err(RecvTimeoutError::Disconnected) => {
                let said =
                    Vec::from_iter(std::iter::from_fn(|| errors.recv_timeout(GRACE).ok()).take(5));
                if said.is_empty() {
                    bail!(Failed, "It stopped without an answer");
                }
                bail!(
                    Failed,
                    "It stopped, saying “{said}”",
                    said = shorten(&said.join(" "), QUOTED_CHARS)
                );
            }
        };
        let message: Value = serde_json::from_str(&line).unwrap_or_default();
        if message.get("method").is_none() {
            break (message, line);
        }
    };
    let result = &reply["result"];
    let (Some(name), Some(_)) =
        (result["serverInfo"]["name"].as_str(), result["protocolVersion"].as_str())
    else {
        bail!(Failed, "It answered “{answer}”", answer = shorten(&line, QUOTED_CHARS));
    };
    send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
    Ok(name.to_owned())
}

/// Reads on a thread, since a pipe has no time-out.
fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    let lines = BufReader::new(pipe.take(limits::STDIO_REPLY_BYTES as u64)).lines();
    thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    receiver
}

/// Its input is closed by now, which is the protocol's way to ask.
fn stop(mut child: Child) {
    let deadline = Instant::now() + GRACE;
    while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().ok();
    child.wait().ok();
}
