//! Items as each agent gets them.

use std::slice;

use cuebook_agents::views::{self, GridRow, TypedLine};
use cuebook_core::{
    Phrase, Result, Values,
    agent::{
        PROFILES, Profile,
        view::{ClientView, count_and_cut},
    },
    item::Item,
};
use cuebook_workspace::ItemId;

use crate::studio::Studio;

commands! {
    client_views(id: ItemId, item: Item, values: Values, uri: String, typed: Option<TypedLine>) -> Vec<ClientView>;
    client_grid(ids: Vec<ItemId>, agent: Option<String>) -> Vec<GridRow>;
    menu_warning(agent: String) -> Option<Phrase>;
}

/// Of each block. Every agent's view is sent on every keystroke.
const SHOWN_CHARS: usize = 20_000;

fn client_views(
    studio: &Studio,
    id: ItemId,
    item: Item,
    values: Values,
    uri: String,
    typed: Option<TypedLine>,
) -> Result<Vec<ClientView>> {
    let mut views =
        views::of_draft(&studio.open()?.catalog, id, item, &values, uri, typed.as_ref())?;
    count_and_cut(&mut views, SHOWN_CHARS);
    Ok(views)
}

fn client_grid(studio: &Studio, ids: Vec<ItemId>, agent: Option<String>) -> Result<Vec<GridRow>> {
    let (open, only) = (studio.open()?, agent.as_deref().map(Profile::with_id).transpose()?);
    views::grid(&open.workspace, &open.catalog, &ids, only.map_or(PROFILES, slice::from_ref))
}

fn menu_warning(studio: &Studio, agent: String) -> Result<Option<Phrase>> {
    views::menu_warning(&studio.open()?.catalog, Profile::with_id(&agent)?)
}
