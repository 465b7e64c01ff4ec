//! Setting up models. No result here holds a key.

use cuebook_core::Result;
use cuebook_models::{KeyChoice, Model, Models, Provider, Settings};
use uuid::Uuid;

use crate::studio::Studio;

commands! {
    list_models() -> Vec<Model>;
    usual_address(provider: Provider) -> String;
    save_model(id: Option<Uuid>, settings: Settings, key: KeyChoice) -> Model;
    remove_model(id: Uuid) -> ();
}

fn list_models(studio: &Studio) -> Result<Vec<Model>> {
    Models(&studio.home).list()
}

fn usual_address(_: &Studio, provider: Provider) -> Result<String> {
    Ok(provider.usual_address().into())
}

fn save_model(
    studio: &Studio,
    id: Option<Uuid>,
    settings: Settings,
    key: KeyChoice,
) -> Result<Model> {
    Models(&studio.home).save(id, &settings, key)
}

fn remove_model(studio: &Studio, id: Uuid) -> Result<()> {
    Models(&studio.home).remove(id)
}
