//! What the window can ask for. Each module opens with the list of its commands, from which both
//! the dispatcher and the TypeScript types are made, so a mismatch is a compile error on either side.

use cuebook_core::{Result, bail};
use serde_json::Value;

pub use self::runs::OpenConversation;
use crate::studio::Studio;

macro_rules! commands {
    ($($name:ident($($arg:ident: $of_type:ty),*) -> $result:ty;)*) => {
        pub fn dispatch(studio: &Studio, name: &str, args: &mut serde_json::Value) -> Result<Option<String>> {
            match name {
                $(stringify!($name) => {
                    $(let $arg: $of_type = serde_json::from_value(args[stringify!($arg)].take())?;)*
                    let result: $result = $name(studio $(, $arg)*)?;
                    Ok(Some(serde_json::to_string(&result)?))
                })*
                _ => Ok(None),
            }
        }

        #[cfg(test)]
        pub fn describe(bindings: &mut crate::bindings::Bindings) {
            $(
                let args = [$((stringify!($arg), bindings.name::<$of_type>())),*];
                let result = bindings.name::<$result>();
                bindings.command(stringify!($name), &args, &result);
            )*
        }
    };
}

mod activity;
mod agents;
mod asking;
mod backups;
mod checks;
mod clients;
mod exporting;
mod files;
mod history;
mod importing;
mod items;
mod jobs;
mod models;
mod preview;
mod problems;
mod runs;
mod sync;
mod templates;
mod workspaces;

macro_rules! modules {
    ($($module:ident),*) => {
        /// Runs a command and returns its result as JSON.
        pub fn dispatch(studio: &Studio, name: &str, mut args: Value) -> Result<String> {
            $(if let Some(result) = $module::dispatch(studio, name, &mut args)? {
                return Ok(result);
            })*
            bail!(Failed, "There is no command named “{name}”", name)
        }

        #[cfg(test)]
        pub fn describe(bindings: &mut crate::bindings::Bindings) {
            $($module::describe(bindings);)*
        }
    };
}

modules!(
    activity, agents, asking, backups, checks, clients, exporting, files, history, importing,
    items, jobs, models, preview, problems, runs, sync, templates, workspaces
);
