//! What the skills extension asks about one skill.

use cuebook_core::{
    Result, error,
    item::Kind,
    listing::ListedResource,
    skill::{Bundle, ListedSkill, MAIN_FILE, locate},
};

use super::Catalog;
use crate::database::{Json, Query};

impl Catalog {
    /// `uri` is that of its SKILL.md.
    pub fn skill(&self, uri: &str) -> Result<ListedSkill> {
        let name = locate(uri).filter(|(_, path)| path == MAIN_FILE).map(|(name, _)| name);
        let sql = "SELECT skill FROM catalog WHERE kind = 'skill' AND name = ?";
        let skill = self.reader()?.db.value(sql, [name])?.map(|Json(skill)| skill);
        skill.ok_or_else(|| error!(NotFound, "There is no skill at {uri}", uri))
    }

    /// The files and folders that lie directly in a folder of a skill.
    pub fn skill_folder(&self, uri: &str) -> Result<Vec<ListedResource>> {
        let missing = || error!(NotFound, "There is no folder at {uri}", uri);
        let (name, path) = locate(uri).ok_or_else(missing)?;
        let served = self.reader()?.named(Kind::Skill, name)?.ok_or_else(missing)?;
        let children = Bundle::of(served.renderer.item()).map(|skill| skill.children(&path));
        children.filter(|children| !children.is_empty()).ok_or_else(missing)
    }
}
