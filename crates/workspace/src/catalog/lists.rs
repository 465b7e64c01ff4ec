//! The lists, in pages. A cursor names the last entry of its page rather than a position,
//! so it stays good while items come and go.

use std::ops::ControlFlow;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use cuebook_core::{
    Phrase, Result,
    address::canonical,
    error, limits,
    listing::{ListedPrompt, ListedResource},
    phrase,
    skill::{self, ListedSkill},
};
use serde::de::DeserializeOwned;

use super::Catalog;
use crate::{
    ItemId,
    database::{Json, Query},
};

#[derive(Debug)]
pub struct Page<T> {
    pub entries: Vec<T>,
    pub next: Option<String>,
}

/// The list, an item's name, and the URI of one of that item's entries.
type Position = (String, String, String);

struct Pager<T> {
    page: Page<T>,
    bytes: usize,
    /// Of the last entry added, or of the cursor.
    position: Position,
}

impl<T> Pager<T> {
    fn resume(list: &str, cursor: Option<&str>) -> Result<Self> {
        let decode =
            |cursor| serde_json::from_slice::<Position>(&URL_SAFE_NO_PAD.decode(cursor).ok()?).ok();
        let position = match cursor {
            None => (list.to_owned(), String::new(), String::new()),
            Some(cursor) => (decode(cursor).filter(|position| position.0 == list))
                .ok_or_else(|| error!(Invalid, "The cursor is not one that this list gave out"))?,
        };
        Ok(Self { page: Page { entries: Vec::new(), next: None }, bytes: 0, position })
    }

    fn add(&mut self, name: &str, uri: &str, bytes: usize, entry: T) -> ControlFlow<()> {
        if self.bytes + bytes > limits::PAGE_BYTES && !self.page.entries.is_empty() {
            self.page.next =
                Some(URL_SAFE_NO_PAD.encode(serde_json::json!(self.position).to_string()));
            return ControlFlow::Break(());
        }
        self.bytes += bytes;
        name.clone_into(&mut self.position.1);
        uri.clone_into(&mut self.position.2);
        self.page.entries.push(entry);
        ControlFlow::Continue(())
    }
}

impl<T> Page<T> {
    /// Every entry of a list, and the number of pages that they came in.
    pub fn all(list: impl Fn(Option<&str>) -> Result<Self>) -> Result<(Vec<T>, usize)> {
        let (Page { mut entries, mut next }, mut pages) = (list(None)?, 1);
        while let Some(cursor) = next {
            let page = list(Some(&cursor))?;
            entries.extend(page.entries);
            (next, pages) = (page.next, pages + 1);
        }
        Ok((entries, pages))
    }
}

impl Catalog {
    pub fn list_prompts(&self, cursor: Option<&str>) -> Result<Page<ListedPrompt>> {
        self.list_one_each(Pager::resume("prompts", cursor)?, "listing", "kind = 'prompt'")
    }

    pub fn list_skills(&self, cursor: Option<&str>) -> Result<Page<ListedSkill>> {
        self.list_one_each(Pager::resume("skills", cursor)?, "skill", "kind = 'skill'")
    }

    pub fn list_templates(&self, cursor: Option<&str>) -> Result<Page<ListedResource>> {
        self.list_one_each(
            Pager::resume("templates", cursor)?,
            "listing",
            "kind = 'resource' AND prefix IS NOT NULL",
        )
    }

    /// Fixed URIs, the rows behind templates, and the files of linked folders; then skills' files.
    pub fn list_resources(&self, cursor: Option<&str>) -> Result<Page<ListedResource>> {
        let mut pager = Pager::resume("resources", cursor)?;
        let (_, name, uri) = pager.position.clone();
        if skill::locate(&uri).is_some() {
            self.add_resources(&mut pager, "skill", &name, &uri)?;
        } else {
            self.add_resources(&mut pager, "resource", &name, &uri)?;
            if pager.page.next.is_none() {
                self.add_resources(&mut pager, "skill", "", "")?;
            }
        }
        Ok(pager.page)
    }

    fn add_resources(
        &self,
        pager: &mut Pager<ListedResource>,
        kind: &str,
        after_name: &str,
        after_uri: &str,
    ) -> Result<()> {
        let linked = self.linked_listings()?;
        let reader = self.reader()?;
        let mut statement = reader.db.prepare_cached(
            "SELECT name, item, uri IS NOT NULL, listing, rows FROM catalog
             WHERE kind = ? AND name >= ? ORDER BY name",
        )?;
        let mut rows = statement.query([kind, after_name])?;
        while let Some(row) = rows.next()? {
            let (name, id, is_fixed): (String, ItemId, bool) = row.try_into()?;
            let mut entries =
                match (row.get::<_, Option<Json<Vec<ListedResource>>>>(4)?, linked.get(&id)) {
                    (Some(Json(rows)), _) => rows,
                    (None, Some(files)) => files.to_vec(),
                    (None, None) if is_fixed => vec![row.get::<_, Json<ListedResource>>(3)?.0],
                    (None, None) => continue,
                };
            entries.retain(|entry| name != after_name || *entry.uri > *after_uri);
            entries.sort_by(|a, b| a.uri.cmp(&b.uri));
            for entry in entries {
                // A fixed URI answers before a template, so it alone is listed there.
                let sql = "SELECT 1 FROM catalog WHERE uri = ?";
                if !is_fixed && reader.db.value::<i64>(sql, [canonical(&entry.uri)])?.is_some() {
                    continue;
                }
                let bytes = serde_json::to_vec(&entry)?.len();
                if pager.add(&name, &entry.uri.clone(), bytes, entry).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Says which lists need more than one page, since several clients read only the first.
    pub fn paging_warnings(&self) -> Result<Vec<Phrase>> {
        fn warning<T>(method: &str, first: Page<T>) -> Option<Phrase> {
            first.next.map(|_| phrase!(
                "{method} needs more than one page, and some agents will see only its first {count} entries. Hide items or shorten descriptions",
                method,
                count = first.entries.len(),
            ))
        }
        let warnings = [
            warning("prompts/list", self.list_prompts(None)?),
            warning("resources/list", self.list_resources(None)?),
            warning("resources/templates/list", self.list_templates(None)?),
            warning("skills/list", self.list_skills(None)?),
        ];
        Ok(warnings.into_iter().flatten().collect())
    }

    fn list_one_each<T: DeserializeOwned>(
        &self,
        mut pager: Pager<T>,
        column: &str,
        condition: &str,
    ) -> Result<Page<T>> {
        let reader = self.reader()?;
        let sql = format!(
            "SELECT name, {column} FROM catalog WHERE {condition} AND name > ? ORDER BY name"
        );
        let mut statement = reader.db.prepare_cached(&sql)?;
        let mut rows = statement.query([pager.position.1.clone()])?;
        while let Some(row) = rows.next()? {
            let (name, listing) = (row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?);
            if pager.add(name, "", listing.len(), serde_json::from_str(listing)?).is_break() {
                break;
            }
        }
        Ok(pager.page)
    }
}
