//! A skill as a folder that agents can use as it is.

use cuebook_core::{item::*, skill::document, validate::paths_fault};

use super::{
    body::opens_conflict,
    file_name,
    skill_document::{OWN_KEY, SkillDocument},
    write::Writer,
};
use crate::yaml::Map;

impl Writer<'_> {
    /// The files that go beside the item's own, by their path from the root.
    pub fn files_beside<'i>(&self, item: &'i Item) -> Vec<(String, &'i SkillFile)> {
        let directory = self.path.rsplit_once('/').unwrap_or_default().0;
        let skill = item.skill().filter(|skill| has_plain_files(skill));
        let files = skill.into_iter().flat_map(|skill| &skill.files);
        files.map(|(path, file)| (format!("{directory}/{path}"), file)).collect()
    }

    /// Spells a skill out in keys.
    pub(super) fn skill(&mut self, map: &mut Map, skill: &Skill) {
        let mut files = Map::default();
        for (path, file) in &skill.files {
            let mut keys = Map::default();
            match file {
                SkillFile::Text { text } => keys.put_always("text", text),
                SkillFile::Stored { file } => keys.put("file", self.stored_file(Some(file))),
            };
            files.put_always(path, keys);
        }
        map.put("header", &skill.header).put("text", &skill.text).put("files", files);
    }

    /// The SKILL.md, with `own` in its header. Whatever would not be read back from its usual
    /// place, such as a header that is half typed, joins those keys.
    pub(super) fn skill_document(&mut self, mut own: Map, item: &Item, skill: &Skill) -> String {
        let (mut usual, mut stated) = (skill.clone(), Skill::default());
        let read = SkillDocument::of(&document(item, &skill.header, ""));
        if is_altered(&skill.header)
            || read.header != skill.header
            || read.description != item.description
        {
            stated.header = std::mem::take(&mut usual.header);
        }
        if is_altered(&skill.text) {
            stated.text = std::mem::take(&mut usual.text);
        }
        if !has_plain_files(skill) {
            stated.files = usual.files;
        }
        self.skill(&mut own, &stated);
        let own = Map::default().put(OWN_KEY, own).to_yaml();
        let parts = [&*usual.header, own.strip_suffix('\n').unwrap_or(&own)];
        let header = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        document(item, &header.join("\n"), &usual.text)
    }
}

/// Whether reading it as a text file would change or refuse it.
fn is_altered(text: &str) -> bool {
    text.contains(['\r', '\0']) || looks_conflicted(text)
}

fn looks_conflicted(text: &str) -> bool {
    text.lines().any(opens_conflict)
}

fn has_plain_files(skill: &Skill) -> bool {
    paths_fault(skill).is_none()
        && !skill.files.values().filter_map(SkillFile::text).any(looks_conflicted)
        && skill.files.iter().all(|(path, file)| file.reads_back_as(file_name(path)))
}
