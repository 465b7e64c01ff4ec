//! Who is connected, and the HTTP endpoint.

use cuebook_core::Result;
use cuebook_workspace::{
    ItemId,
    activity::{Client, Event},
};
use serde::Serialize;
use ts_rs::TS;

use crate::{
    http::{HttpSettings, HttpStatus},
    studio::Studio,
};

commands! {
    activity() -> Activity;
    last_fetch(id: ItemId) -> Option<Event>;
    http_status() -> HttpStatus;
    set_http(settings: HttpSettings) -> ();
    token() -> String;
    rotate_token() -> ();
}

const SHOWN_EVENTS: usize = 200;

#[derive(Serialize, TS)]
struct Activity {
    clients: Vec<Client>,
    events: Vec<Event>,
}

fn activity(studio: &Studio) -> Result<Activity> {
    let open = studio.open()?;
    let log = open.activity.lock();
    Ok(Activity { clients: log.clients()?, events: log.events(SHOWN_EVENTS)? })
}

fn last_fetch(studio: &Studio, id: ItemId) -> Result<Option<Event>> {
    studio.open()?.activity.lock().last_fetch(id)
}

fn http_status(studio: &Studio) -> Result<HttpStatus> {
    Ok(studio.http.status(&studio.home))
}

fn set_http(studio: &Studio, settings: HttpSettings) -> Result<()> {
    settings.save(&studio.home)?;
    studio.http.restart(&studio.home, &studio.open()?.server);
    Ok(())
}

fn token(studio: &Studio) -> Result<String> {
    studio.home.token()
}

/// Restarting also ends the streams that were opened with the old token.
fn rotate_token(studio: &Studio) -> Result<()> {
    studio.home.rotate_token()?;
    studio.http.restart(&studio.home, &studio.open()?.server);
    Ok(())
}
