//! Takes one measure of one server and prints it as JSON. A client in a scripting language would
//! itself be the limit at these rates.
//!
//! `load start|pipes|sockets|http PLAN COMMAND...`, where PLAN is a JSON [`Plan`].

mod http;
mod stdio;

use std::{
    process::{Child, Command},
    time::{Duration, Instant},
};

use serde::Deserialize;
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const WARM_UP: Duration = Duration::from_millis(500);
const MEASURED: Duration = Duration::from_secs(2);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plan {
    method: String,
    /// Requests go round these.
    params: Vec<Value>,
    in_flight: usize,
    /// Every reply must have this text in its last kilobyte.
    expected: String,
    /// How many entries a complete `prompts/list` has.
    prompts: usize,
    port: u16,
}

impl Plan {
    fn check(&self, reply: &[u8]) -> Result<()> {
        let tail = String::from_utf8_lossy(&reply[reply.len().saturating_sub(1024)..]);
        if tail.contains(&self.expected) {
            Ok(())
        } else {
            Err(format!("wrong reply: {tail}").into())
        }
    }
}

/// Counts the replies that arrive between the warm-up and the end.
struct Meter {
    started: Instant,
    counted: u64,
}

impl Meter {
    fn start() -> Self {
        Self { started: Instant::now(), counted: 0 }
    }

    /// Returns whether to go on.
    fn count(&mut self) -> bool {
        let elapsed = self.started.elapsed();
        self.counted += u64::from(elapsed > WARM_UP && elapsed < WARM_UP + MEASURED);
        elapsed < WARM_UP + MEASURED
    }

    fn rate(&self) -> f64 {
        self.counted as f64 / MEASURED.as_secs_f64()
    }
}

/// Killed when dropped.
struct Server(Child);

impl Server {
    fn peak_megabytes(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        Ok(peak.ok_or("no VmHWM")?.trim().parse::<f64>()? / 1024.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [measure, plan, program, rest @ ..] = &args[..] else {
        return Err("too few arguments".into());
    };
    let plan: Plan = serde_json::from_str(&std::fs::read_to_string(plan)?)?;
    let mut command = Command::new(program);
    command.args(rest);
    let (value, megabytes) = match &**measure {
        "start" => stdio::start_milliseconds(command, &plan)?,
        "http" => http::rate(command, plan)?,
        kind => stdio::rate(command, &plan, kind == "sockets")?,
    };
    println!("{}", json!({ "value": value, "megabytes": megabytes }));
    Ok(())
}
