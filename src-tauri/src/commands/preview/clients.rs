//! Items as each agent gets them.

use std::path::PathBuf;

use cuebook_agents::views::{self, GridRow, TypedLine};
use cuebook_core::{
    Result, Values,
    agent::view::{ClientView, count_and_cut},
    item::Item,
};
use cuebook_workspace::ItemId;

use crate::studio::Studio;

/// Of each block. Every agent's view is sent on every keystroke.
const SHOWN_CHARS: usize = 20_000;

pub fn client_views(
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

pub fn client_grid(studio: &Studio, ids: Vec<ItemId>) -> Result<Vec<GridRow>> {
    let open = studio.open()?;
    views::grid(&open.workspace, &open.catalog, &ids)
}

pub fn share_page(studio: &Studio, path: PathBuf) -> Result<usize> {
    let open = studio.open()?;
    cuebook_agents::share(&open.workspace, &open.catalog, &path)
}
