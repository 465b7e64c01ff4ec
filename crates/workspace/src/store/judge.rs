//! Whether a draft can be served beside everything else that is.

use std::collections::HashMap;

use cuebook_core::{
    Phrase, Result,
    address::{Address, canonical},
    item::{Field, Item, Kind},
    phrase,
    validate::{Finding, validate},
};

use super::Store;
use crate::{
    ItemId,
    database::{Query, Word},
};

/// Another item is served under the name or address that this one wants.
pub(crate) struct Clash {
    pub with: ItemId,
    pub finding: Finding,
}

impl Store<'_> {
    /// Everything that is wrong with `item` as the draft of `id`, saved or not.
    pub fn findings(&self, id: ItemId, item: &Item) -> Result<Vec<Finding>> {
        let mut findings = self.findings_alone(id, item)?;
        findings.extend(self.clash(id, item)?.map(|clash| clash.finding));
        Ok(findings)
    }

    pub(crate) fn findings_alone(&self, id: ItemId, item: &Item) -> Result<Vec<Finding>> {
        let mut faults = HashMap::new();
        for name in item.included_snippets() {
            faults.insert(name.clone(), self.snippet_fault(id, item, &name)?);
        }
        Ok(validate(item, |name| faults.get(name).cloned().flatten()))
    }

    pub(crate) fn clash(&self, id: ItemId, item: &Item) -> Result<Option<Clash>> {
        let clash =
            |with, field, phrase| Ok(Some(Clash { with, finding: Finding::error(field, phrase) }));
        let sql = "SELECT item FROM catalog WHERE kind = ? AND name = ? AND item != ?";
        if let Some(with) = self.db.value(sql, (Word(item.kind()), &item.name, id))? {
            return clash(
                with,
                Field::Name,
                phrase!("The name “{name}” is already taken", name = item.name),
            );
        }
        let Some(resource) = item.resource() else { return Ok(None) };
        if !resource.has_variables() {
            let sql = "SELECT item, name FROM catalog WHERE uri = ? AND item != ?";
            let Some((with, name)) =
                self.db.first::<(_, String)>(sql, (canonical(&resource.uri), id))?
            else {
                return Ok(None);
            };
            return clash(
                with,
                Field::Uri,
                phrase!("“{name}” is already served at {uri}", name, uri = resource.uri),
            );
        }
        let Ok(address) = Address::parse(&resource.uri) else { return Ok(None) };
        for other in self.templates_near(&address.prefix())? {
            if other.item != id && address.is_ambiguous_with(&other.address) {
                let phrase = phrase!(
                    "Some addresses would match this and “{name}” equally well. Add fixed text to one of them",
                    name = other.name,
                );
                return clash(other.item, Field::Uri, phrase);
            }
        }
        Ok(None)
    }

    fn snippet_fault(&self, id: ItemId, includer: &Item, name: &str) -> Result<Option<Phrase>> {
        if includer.kind() == Kind::Snippet && self.leads_back(name, id, &includer.name)? {
            return Ok(Some(phrase!("Including “{name}” makes this snippet include itself", name)));
        }
        let sql = "SELECT 1 FROM catalog WHERE kind = 'snippet' AND name = ?";
        Ok(if self.db.value::<i64>(sql, [name])?.is_some() {
            None
        } else if self.named(Kind::Snippet, name)?.is_some() {
            Some(phrase!("The snippet “{name}” is hidden, or has no valid revision yet", name))
        } else {
            Some(phrase!("There is no snippet named “{name}”", name))
        })
    }

    /// Follows includes from `start`, through served revisions or else drafts, looking for the
    /// snippet `id` under its served name or its new one.
    fn leads_back(&self, start: &str, id: ItemId, new_name: &str) -> Result<bool> {
        let sql = "
            WITH RECURSIVE reached (name) AS (
                VALUES (?1)
                UNION
                SELECT target FROM reached JOIN dependencies ON kind = 'snippet' AND revision = coalesce(
                    (SELECT revision FROM catalog WHERE kind = 'snippet' AND name = reached.name),
                    (SELECT draft FROM items WHERE kind = 'snippet' AND name = reached.name AND trashed_at IS NULL))
            )
            SELECT 1 FROM reached WHERE name = ?3 OR name = (SELECT name FROM catalog WHERE item = ?2)";
        Ok(self.db.value::<i64>(sql, (start, id, new_name))?.is_some())
    }
}
