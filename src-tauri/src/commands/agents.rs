//! Publishing to the agents on this computer. `project` is a folder, or `None` for the user's own
//! settings.

use std::path::PathBuf;

use cuebook_agents::{Action, Plan, Publisher, Status, http_snippet};
use cuebook_core::{Context, Result, agent::Profile, phrase};
use serde::Serialize;
use ts_rs::TS;

use crate::studio::Studio;

commands! {
    agent_statuses(project: Option<PathBuf>) -> Vec<Status>;
    plan_agent(id: String, action: Action, project: Option<PathBuf>) -> Plan;
    change_agent(id: String, action: Action, project: Option<PathBuf>) -> ();
    open_agent_config(id: String, project: Option<PathBuf>) -> ();
    client_configs() -> ClientConfigs;
}

#[derive(Serialize, TS)]
struct ClientConfigs {
    stdio: String,
    http: Option<String>,
}

fn agent_statuses(studio: &Studio, project: Option<PathBuf>) -> Result<Vec<Status>> {
    publisher(studio, project)?.statuses()
}

fn plan_agent(
    studio: &Studio,
    id: String,
    action: Action,
    project: Option<PathBuf>,
) -> Result<Plan> {
    publisher(studio, project)?.plan(Profile::with_id(&id)?, action)
}

fn change_agent(
    studio: &Studio,
    id: String,
    action: Action,
    project: Option<PathBuf>,
) -> Result<()> {
    let (publisher, profile) = (publisher(studio, project)?, Profile::with_id(&id)?);
    match action {
        Action::Publish => publisher.publish_and_check(profile).map(drop),
        Action::Unpublish => publisher.unpublish(profile).map(drop),
    }
}

fn open_agent_config(studio: &Studio, id: String, project: Option<PathBuf>) -> Result<()> {
    let path = publisher(studio, project)?.status(Profile::with_id(&id)?)?.path.unwrap_or_default();
    open::that_detached(&path).context(|| phrase!("Cannot open {path}", path = path.display()))
}

fn client_configs(studio: &Studio) -> Result<ClientConfigs> {
    let (server, token) = (publisher(studio, None)?.server, studio.home.token()?);
    let http =
        studio.http.status(&studio.home).url.map(|url| http_snippet(&server.name, &url, &token));
    Ok(ClientConfigs { stdio: server.stdio_snippet()?, http })
}

fn publisher(studio: &Studio, project: Option<PathBuf>) -> Result<Publisher> {
    Publisher::of(&studio.open()?.workspace, &studio.home, project.as_deref())
}
