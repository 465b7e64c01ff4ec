//! The one list of what the window can ask for. The dispatcher and the TypeScript types are both
//! made from it, so a handler that does not match is a compile error on either side.

mod activity;
mod files;
mod history;
mod items;
mod preview;
mod templates;
mod workspaces;

use std::{collections::HashMap, path::PathBuf};

use cuebook_core::{
    Error, Phrase, Result, Values, bail,
    item::{Argument, Content, Item, Kind, StoredFile},
    table::Table,
    template::{Tag, TagKind},
};
use cuebook_exchange::Report;
use cuebook_workspace::{
    Filing, ItemId, ItemSummary, LinkStatus, Mode, Revision, RevisionId, WorkspaceInfo,
};
use serde_json::Value;

use crate::{
    http::{HttpSettings, HttpStatus},
    studio::Studio,
};

macro_rules! commands {
    ($($module:ident::$name:ident($($arg:ident: $of_type:ty),*) -> $result:ty;)*) => {
        /// Runs a command and returns its result as JSON.
        pub fn dispatch(studio: &Studio, name: &str, mut args: Value) -> Result<String> {
            match name {
                $(stringify!($name) => {
                    $(let $arg: $of_type = serde_json::from_value(args[stringify!($arg)].take())?;)*
                    let result: $result = $module::$name(studio $(, $arg)*)?;
                    Ok(serde_json::to_string(&result)?)
                })*
                _ => bail!(Failed, "There is no command named “{name}”", name),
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

commands! {
    workspaces::current_workspace() -> workspaces::CurrentWorkspace;
    workspaces::set_workspace_info(info: WorkspaceInfo) -> ();
    workspaces::recent_workspaces() -> Vec<PathBuf>;
    workspaces::open_workspace(path: PathBuf) -> ();
    workspaces::new_workspace(path: PathBuf) -> ();
    workspaces::open_sample(name: String) -> ();
    workspaces::import_paths(paths: Vec<PathBuf>) -> Report;
    workspaces::export_to(folder: PathBuf) -> usize;
    workspaces::paging_warnings() -> Vec<Phrase>;
    workspaces::preferences() -> workspaces::Preferences;
    workspaces::set_preferences(preferences: workspaces::Preferences) -> ();

    items::list_items() -> Vec<ItemSummary>;
    items::find_items(ids: Vec<ItemId>) -> Vec<ItemSummary>;
    items::search_items(query: String) -> Vec<ItemId>;
    items::open_item(id: ItemId) -> items::ItemDetail;
    items::create_item(kind: Kind, folder: String) -> ItemId;
    items::create_snippet(name: String, text: String) -> String;
    items::save_item(id: ItemId, base: RevisionId, item: Item) -> RevisionId;
    items::suggest_name(kind: Kind, title: String) -> String;
    items::duplicate_items(ids: Vec<ItemId>) -> Vec<ItemId>;
    items::file_items(filings: Vec<(ItemId, Filing)>) -> ();
    items::set_mode(ids: Vec<ItemId>, mode: Mode) -> ();
    items::trash_items(ids: Vec<ItemId>) -> ();
    items::untrash_items(ids: Vec<ItemId>) -> ();
    items::purge_items(ids: Vec<ItemId>) -> ();

    history::history(id: ItemId) -> Vec<Revision>;
    history::compare(old: Option<RevisionId>, new: RevisionId) -> history::Comparison;
    history::unreleased_changes(id: ItemId) -> Vec<history::Comparison>;
    history::release(id: ItemId, note: String) -> ();
    history::label_revision(id: ItemId, revision: RevisionId, label: String) -> ();
    history::restore_revision(id: ItemId, revision: RevisionId) -> ();
    history::dismiss_clash(id: ItemId) -> ();

    preview::preview(id: ItemId, item: Item, values: Values, uri: String, json: bool) -> preview::Preview;
    preview::complete(argument: Argument, typed: String) -> Vec<String>;
    preview::resource_choices(typed: String) -> Vec<preview::ResourceChoice>;

    templates::template_tags(source: String) -> Vec<Tag>;
    templates::tag_sources(tags: Vec<TagKind>) -> Vec<String>;
    templates::keep_as_text(text: String) -> String;
    templates::rename_argument(item: Item, index: usize, name: String) -> Item;
    templates::count_tokens(text: String) -> usize;

    files::choose_path(purpose: files::Purpose) -> Option<PathBuf>;
    files::upload_file(path: PathBuf) -> StoredFile;
    files::icon_url(path: PathBuf) -> String;
    files::allow_path(path: PathBuf) -> PathBuf;
    files::link_status(id: ItemId, content: Content) -> Option<LinkStatus>;
    files::link_overview() -> HashMap<ItemId, std::result::Result<usize, Error>>;
    files::parse_table(text: String, uri: String) -> Table;
    files::read_table(path: PathBuf, uri: String) -> Table;

    activity::activity() -> activity::Activity;
    activity::last_fetch(id: ItemId) -> Option<cuebook_workspace::activity::Event>;
    activity::http_status() -> HttpStatus;
    activity::set_http(settings: HttpSettings) -> ();
    activity::token() -> String;
    activity::rotate_token() -> ();
}
