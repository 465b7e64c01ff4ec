//! The models that this user has set up.

use cuebook_core::{Result, bail, error};
use cuebook_workspace::Home;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use uuid::Uuid;

use crate::{Client, Destination, KeyChoice, KeyPlace, Settings, keys};

const SETTING: &str = "models";

/// The list is one setting, so two changes at once would lose one.
static CHANGING: Mutex<()> = Mutex::new(());

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Model {
    pub id: Uuid,
    pub settings: Settings,
    pub key: KeyPlace,
    pub destination: Destination,
}

/// All but [`Models::list`] may block while the keychain asks to be unlocked.
pub struct Models<'a>(pub &'a Home);

impl Model {
    /// With the address in it, so that no other address can find the key.
    fn account(&self) -> String {
        format!("{} {}", self.settings.address, self.id)
    }

    fn keychain_account(&self) -> Option<String> {
        (self.key == KeyPlace::Keychain).then(|| self.account())
    }
}

impl Models<'_> {
    pub fn list(&self) -> Result<Vec<Model>> {
        Ok(self.0.setting(SETTING)?.unwrap_or_default())
    }

    /// Adds a model, or changes the one with this `id`.
    pub fn save(&self, id: Option<Uuid>, settings: &Settings, key: KeyChoice) -> Result<Model> {
        let _changing = CHANGING.lock();
        let mut models = self.list()?;
        let at = id.map(|id| position(&models, id)).transpose()?;
        let old = at.map(|at| &models[at]);
        let settings = settings.tidy()?;
        let model = Model {
            id: id.unwrap_or_else(Uuid::new_v4),
            key: place(&key, &settings, old)?,
            destination: settings.destination()?,
            settings,
        };
        if let KeyChoice::Keychain { key } = &key {
            keys::store(&model.account(), key)?;
        }
        if let Some(account) = old.and_then(Model::keychain_account)
            && Some(&account) != model.keychain_account().as_ref()
        {
            keys::forget(&account)?;
        }
        match at {
            Some(at) => models[at] = model.clone(),
            None => models.push(model.clone()),
        }
        self.0.set_setting(SETTING, &models)?;
        Ok(model)
    }

    /// Removes its key from the keychain too.
    pub fn remove(&self, id: Uuid) -> Result<()> {
        let _changing = CHANGING.lock();
        let mut models = self.list()?;
        if let Some(account) = models.remove(position(&models, id)?).keychain_account() {
            keys::forget(&account)?;
        }
        self.0.set_setting(SETTING, &models)
    }

    /// Fetches the key, and sends nothing.
    pub fn client(&self, id: Uuid) -> Result<Client> {
        let models = self.list()?;
        let model = &models[position(&models, id)?];
        let key = match &model.key {
            KeyPlace::None => None,
            KeyPlace::Keychain => Some(keys::from_keychain(&model.account())?),
            KeyPlace::Variable { name } => Some(keys::from_variable(name)?),
        };
        Client::new(&model.settings, key, Default::default())
    }
}

fn position(models: &[Model], id: Uuid) -> Result<usize> {
    let at = models.iter().position(|model| model.id == id);
    at.ok_or_else(|| error!(NotFound, "This model has been removed"))
}

fn place(choice: &KeyChoice, settings: &Settings, old: Option<&Model>) -> Result<KeyPlace> {
    let place = match choice {
        KeyChoice::None => KeyPlace::None,
        KeyChoice::Unchanged => match old.filter(|old| old.key != KeyPlace::None) {
            None => KeyPlace::None,
            Some(old) if old.settings.address == settings.address => old.key.clone(),
            Some(_) => bail!(Invalid, "The key was set up for another address. Choose it again"),
        },
        KeyChoice::Keychain { key } => {
            key.check()?;
            KeyPlace::Keychain
        }
        KeyChoice::Variable { name } => {
            keys::check_variable(name.trim())?;
            KeyPlace::Variable { name: name.trim().into() }
        }
    };
    if place != KeyPlace::None {
        settings.check_safe_for_key()?;
    }
    Ok(place)
}
