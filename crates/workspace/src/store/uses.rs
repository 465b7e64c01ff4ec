//! Which items use which.

use std::collections::{BTreeMap, BTreeSet};

use cuebook_core::{
    Result,
    address::{Address, canonical},
    item::{Body, Item},
    skill,
};

use super::Store;
use crate::{
    ItemId, RevisionId,
    database::{Json, Query},
};

/// A served resource.
pub(crate) struct Addressed {
    pub item: ItemId,
    pub name: String,
    pub revision: RevisionId,
    pub address: Address,
}

impl Store<'_> {
    /// The items outside the trash whose draft or served revision includes, embeds or links to
    /// `item`.
    pub fn users_of(&self, item: &Item) -> Result<BTreeSet<ItemId>> {
        let (kind, targets) = match &item.body {
            Body::Prompt(_) => return Ok(BTreeSet::new()),
            Body::Snippet(_) => ("snippet", vec![item.name.clone()]),
            Body::Skill(_) => {
                let sql = "SELECT DISTINCT target FROM dependencies WHERE kind = 'resource' AND instr(target, ?) = 1";
                ("resource", self.db.column(sql, [skill::uri(&item.name, "")])?)
            }
            Body::Resource(resource) => {
                let Ok(address) = Address::parse(&resource.uri) else { return Ok(BTreeSet::new()) };
                let sql = "SELECT DISTINCT target FROM dependencies WHERE kind = 'resource'";
                let mut targets: Vec<String> = self.db.column(sql, [])?;
                let prefix = address.prefix();
                targets.retain(|target| {
                    // Comparing how they start rules out nearly all, without parsing any.
                    let start = canonical(target.split('{').next().unwrap_or_default());
                    let is_near = start.starts_with(&prefix) || prefix.starts_with(&start);
                    is_near && reaches(target, &address)
                });
                ("resource", targets)
            }
        };
        let sql = "
            SELECT items.id FROM dependencies
            JOIN revisions ON revisions.id = revision JOIN items ON items.id = revisions.item
            WHERE dependencies.kind = ? AND target IN (SELECT value FROM json_each(?))
              AND revision IN (draft, served) AND trashed_at IS NULL";
        Ok(self.db.column(sql, (kind, Json(targets)))?.into_iter().collect())
    }

    /// Whether releasing a held item would change what agents get.
    pub fn has_unreleased_changes(&self, id: ItemId) -> Result<bool> {
        let summary = self.summary(id)?;
        Ok(summary.served != Some(summary.draft) || !self.outdated_pins(id)?.is_empty())
    }

    /// For each item pinned by `holder` that has moved on: the pinned and the served revision.
    pub fn outdated_pins(&self, holder: ItemId) -> Result<Vec<(RevisionId, RevisionId)>> {
        let sql = "
            SELECT pins.revision, catalog.revision FROM pins
            JOIN revisions ON revisions.id = pins.revision JOIN catalog USING (item)
            WHERE holder = ? AND pins.revision != catalog.revision";
        self.db.all(sql, [holder])
    }

    /// The served revisions of all that `revision` uses, directly or not.
    pub(crate) fn served_dependencies(
        &self,
        revision: RevisionId,
    ) -> Result<BTreeMap<ItemId, RevisionId>> {
        let mut found = BTreeMap::new();
        let mut pending = vec![revision];
        while let Some(revision) = pending.pop() {
            let sql = "
                SELECT item, catalog.revision FROM dependencies JOIN catalog ON catalog.kind = 'snippet' AND name = target
                WHERE dependencies.revision = ? AND dependencies.kind = 'snippet'";
            let mut used: Vec<(ItemId, RevisionId)> = self.db.all(sql, [revision])?;
            let sql = "SELECT target FROM dependencies WHERE revision = ? AND kind = 'resource'";
            for target in self.db.column::<String>(sql, [revision])? {
                if let Some((name, _)) = skill::locate(&target) {
                    let sql =
                        "SELECT item, revision FROM catalog WHERE kind = 'skill' AND name = ?";
                    used.extend(self.db.first::<(ItemId, RevisionId)>(sql, [name])?);
                    continue;
                }
                let prefix = Address::parse(&target)?.prefix();
                let fixed = self.addressed("uri >= ?1 AND uri < ?1 || char(127)", &prefix)?;
                let near = fixed.into_iter().chain(self.templates_near(&prefix)?);
                used.extend(
                    near.filter(|r| reaches(&target, &r.address)).map(|r| (r.item, r.revision)),
                );
            }
            pending.extend(
                used.into_iter().filter(|(id, r)| found.insert(*id, *r).is_none()).map(|(_, r)| r),
            );
        }
        Ok(found)
    }

    /// The served resources that match `uri`, in the order in which they get to answer.
    pub(crate) fn routes(&self, uri: &str) -> Result<Vec<Addressed>> {
        let key = canonical(uri);
        let fixed = self.addressed("uri = ?1", &key)?;
        if !fixed.is_empty() {
            return Ok(fixed);
        }
        Ok(by_precedence(self.templates_before(&key)?, uri))
    }

    /// Whether some value of the address `target` leads to a served resource.
    pub(crate) fn serves_some(&self, target: &str) -> Result<bool> {
        if let Some((name, _)) = skill::locate(target) {
            let sql =
                "SELECT 1 FROM catalog WHERE kind = 'skill' AND (name = ?1 OR instr(?1, '{'))";
            return Ok(self.db.value::<i64>(sql, [name])?.is_some());
        }
        let prefix = Address::parse(target)?.prefix();
        // Row by row, since the first is nearly always a match.
        let sql = "SELECT address FROM catalog WHERE uri >= ?1 AND uri < ?1 || char(127)";
        for fixed in
            self.db.prepare_cached(sql)?.query_map([&prefix], |row| row.get::<_, String>(0))?
        {
            if reaches(target, &Address::parse(&fixed?)?) {
                return Ok(true);
            }
        }
        Ok(self.templates_near(&prefix)?.iter().any(|other| reaches(target, &other.address)))
    }

    /// Served templates whose prefix starts with this one, or the other way round.
    pub(crate) fn templates_near(&self, prefix: &str) -> Result<Vec<Addressed>> {
        let mut near = self.templates_before(prefix)?;
        near.extend(self.addressed("prefix > ?1 AND prefix < ?1 || char(127)", prefix)?);
        Ok(near)
    }

    /// Served templates whose prefix starts this canonical text, which is ASCII.
    fn templates_before(&self, mut text: &str) -> Result<Vec<Addressed>> {
        let mut found = Vec::new();
        // Any such prefix also starts the greatest prefix that sorts before the text.
        let sql = "SELECT prefix FROM catalog WHERE prefix <= ? ORDER BY prefix DESC LIMIT 1";
        while let Some(prefix) = self.db.value::<String>(sql, [text])?.filter(|p| !p.is_empty()) {
            let mut shared = prefix.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
            if shared == prefix.len() {
                found.extend(self.addressed("prefix = ?1", &prefix)?);
                shared -= 1;
            }
            text = &text[..shared];
        }
        Ok(found)
    }

    fn addressed(&self, condition: &str, text: &str) -> Result<Vec<Addressed>> {
        let sql = format!("SELECT item, name, revision, address FROM catalog WHERE {condition}");
        let rows = self.db.all::<(_, _, _, String)>(&sql, [text])?.into_iter();
        rows.map(|(item, name, revision, address)| {
            Ok(Addressed { item, name, revision, address: Address::parse(&address)? })
        })
        .collect()
    }
}

pub(crate) fn by_precedence(mut resources: Vec<Addressed>, uri: &str) -> Vec<Addressed> {
    resources.retain(|resource| resource.address.matches(uri).is_some());
    resources.sort_by_key(|resource| {
        let is_template = resource.address.variables().next().is_some();
        (is_template, std::cmp::Reverse(resource.address.precedence()))
    });
    resources
}

/// Whether some value of the address `target` leads to `address`.
fn reaches(target: &str, address: &Address) -> bool {
    address.matches(target).is_some() || Address::parse(target).is_ok_and(|t| t.overlaps(address))
}
