mod entries;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod handshake;
mod layouts;
mod paths;
mod profiles;
mod recordings;
mod support;
mod views;
