//! A 2025-11-25 client on stdio.

use std::{
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    os::{fd::OwnedFd, unix::net::UnixStream},
    process::Command,
    time::Instant,
};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;

use crate::{Meter, Plan, Result, Server};

struct Client {
    input: BufWriter<Box<dyn Write>>,
    output: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    sent: usize,
}

#[derive(Deserialize)]
struct ListReply {
    result: List,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct List {
    prompts: Vec<IgnoredAny>,
    next_cursor: Option<String>,
}

pub fn start_milliseconds(command: Command, plan: &Plan) -> Result<(f64, f64)> {
    let started = Instant::now();
    let (mut client, server) = Client::connect(command, false)?;
    client.list_prompts(plan)?;
    Ok((started.elapsed().as_secs_f64() * 1000.0, server.peak_megabytes()?))
}

pub fn rate(command: Command, plan: &Plan, sockets: bool) -> Result<(f64, f64)> {
    let (mut client, server) = Client::connect(command, sockets)?;
    client.list_prompts(plan)?;
    let params: Vec<String> = plan.params.iter().map(ToString::to_string).collect();
    let mut params = params.iter().cycle();
    for params in params.by_ref().take(plan.in_flight) {
        client.send(&plan.method, params)?;
    }
    let mut meter = Meter::start();
    for params in params {
        plan.check(client.receive()?)?;
        if !meter.count() {
            break;
        }
        client.send(&plan.method, params)?;
    }
    Ok((meter.rate(), server.peak_megabytes()?))
}

impl Client {
    /// Node gives its children `sockets`; most other clients give them pipes.
    fn connect(mut command: Command, sockets: bool) -> Result<(Self, Server)> {
        let (input, output): (Box<dyn Write>, Box<dyn Read>) = if sockets {
            let ((input, stdin), (output, stdout)) = (UnixStream::pair()?, UnixStream::pair()?);
            command.stdin(OwnedFd::from(stdin)).stdout(OwnedFd::from(stdout));
            (Box::new(input), Box::new(output))
        } else {
            let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
            command.stdin(stdin).stdout(stdout);
            (Box::new(input), Box::new(output))
        };
        let server = Server(command.spawn()?);
        drop(command);
        let (input, output) = (BufWriter::new(input), BufReader::with_capacity(1 << 16, output));
        let mut client = Self { input, output, line: Vec::new(), sent: 0 };
        let hello = json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": { "name": "load", "version": "1" } });
        client.send("initialize", &hello.to_string())?;
        client.receive()?;
        writeln!(client.input, r#"{{"jsonrpc":"2.0","method":"notifications/initialized"}}"#)?;
        Ok((client, server))
    }

    fn list_prompts(&mut self, plan: &Plan) -> Result<()> {
        let (mut listed, mut params) = (0, Some(json!({})));
        while let Some(asked) = params {
            self.send("prompts/list", &asked.to_string())?;
            let ListReply { result } = serde_json::from_slice(self.receive()?)?;
            listed += result.prompts.len();
            params = result.next_cursor.map(|cursor| json!({ "cursor": cursor }));
        }
        if listed == plan.prompts {
            Ok(())
        } else {
            Err(format!("{listed} prompts were listed").into())
        }
    }

    fn send(&mut self, method: &str, params: &str) -> io::Result<()> {
        self.sent += 1;
        writeln!(
            self.input,
            r#"{{"jsonrpc":"2.0","id":{},"method":"{method}","params":{params}}}"#,
            self.sent
        )
    }

    /// Sends what is waiting before it would block.
    fn receive(&mut self) -> io::Result<&[u8]> {
        if !self.output.buffer().contains(&b'\n') {
            self.input.flush()?;
        }
        self.line.clear();
        self.output.read_until(b'\n', &mut self.line)?;
        Ok(&self.line)
    }
}
