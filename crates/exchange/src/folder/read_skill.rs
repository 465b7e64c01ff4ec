//! A skill's folder to an entry.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use cuebook_core::{Context, Phrase, Result, bail, item::*, limits, phrase, skill::MAIN_FILE};
use cuebook_workspace::links::read_file;

use super::{
    Bounds, file_name,
    files::{names_in, read_text},
    read::{Found, Reader},
    scan::Seen,
    skill_document::{OWN_KEY, SkillDocument},
};
use crate::{
    entry::Incoming,
    yaml::{self, Fields, Node, Shape},
};

/// What a folder calls its SKILL.md, if it is a skill.
pub fn main_file(names: &[String]) -> Option<&String> {
    names.iter().find(|name| name.eq_ignore_ascii_case(MAIN_FILE))
}

/// Reads the skill whose SKILL.md is `file`, filing it in `folder` unless it says otherwise.
/// Also returns what was seen of each file, by its path in the skill.
pub fn read_skill(
    bounds: Bounds,
    file: &Path,
    folder: &str,
) -> Result<(Incoming, BTreeMap<String, Seen>)> {
    let directory = file.parent().unwrap_or(bounds.root);
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (hash, text) =
        read_text(&if file.is_symlink() { bounds.admit(file)? } else { file.into() })?;
    let SkillDocument { name, description, own, header, text } = SkillDocument::of(&text);
    let own = yaml::parse(&own.0, own.1)?;
    let keys = Fields::of(own.root)?.take(OWN_KEY);
    let fields = Fields::of(keys.unwrap_or(Node { line: 1, shape: Shape::Map(Vec::new()) }))?;

    let mut reader = Reader { bounds, directory, found: Found::default() };
    let name = name.unwrap_or_else(|| name_of(directory));
    let mut entry = reader.keys(Kind::Skill, fields, (&name, folder), ("", 1))?;
    let Found { files, notes, has_extras, .. } = reader.found;
    let has_extras = has_extras || own.has_comments;
    let mut beside = Beside { bounds, main: file, files: BTreeMap::new(), sources: files, notes };
    beside.gather(directory, "")?;

    let seen = beside.files.iter().map(|(path, file)| (path.clone(), file.hash(), false));
    let seen = seen.chain([(name_of(file), hash, has_extras)]);
    let seen = seen.map(|(path, hash, has_extras)| (path, Seen { hash, has_extras })).collect();
    entry.item.description = description;
    if let Body::Skill(skill) = &mut entry.item.body {
        // What Cuebook's own keys state is what could not be written in its usual place.
        for (stated, written) in [(&mut skill.header, header), (&mut skill.text, text)] {
            if stated.is_empty() {
                *stated = written;
            }
        }
        skill.files.append(&mut beside.files);
    }
    let Beside { sources: files, notes, .. } = beside;
    Ok((Incoming { path: String::new(), entry, files, links: Vec::new(), notes }, seen))
}

/// The files beside a SKILL.md.
struct Beside<'a> {
    bounds: Bounds<'a>,
    main: &'a Path,
    files: BTreeMap<String, SkillFile>,
    sources: Vec<PathBuf>,
    notes: Vec<Phrase>,
}

impl Beside<'_> {
    fn gather(&mut self, directory: &Path, prefix: &str) -> Result<()> {
        for name in names_in(directory)? {
            let (at, path) = (directory.join(&name), format!("{prefix}{name}"));
            if at == self.main {
                continue;
            }
            let admitted = self.bounds.admit(&at).and_then(|real| {
                if at.is_symlink() && real.is_dir() {
                    bail!(Invalid, "It is a symlink to a folder");
                }
                Ok(real)
            });
            match admitted {
                Err(error) => {
                    self.notes.push(phrase!("{path} is left out", path).because(error.phrase))
                }
                Ok(real) if real.is_dir() => self.gather(&real, &format!("{path}/"))?,
                Ok(real) => {
                    let bytes = read_file(&real).context(|| phrase!("{path}", path))?;
                    let file = SkillFile::of(file_name(&path), &bytes);
                    self.files.insert(path, file);
                    self.sources.push(real);
                    limits::check_skill(
                        self.files.len() + 1,
                        self.files.values().map(SkillFile::size).sum(),
                    )?;
                }
            }
        }
        Ok(())
    }
}

impl Reader<'_> {
    /// A skill that is spelled out in keys, as a released one is.
    pub fn skill(&mut self, fields: &mut Fields) -> Result<Skill> {
        let mut files = BTreeMap::new();
        for pair in fields.get("files", Node::pairs)?.unwrap_or_default() {
            let file = self.map(pair.value, |this, fields| {
                Ok(match fields.get("file", |node| this.stored_file(node))?.flatten() {
                    Some(file) => SkillFile::Stored { file },
                    None => SkillFile::Text { text: fields.text("text")? },
                })
            })?;
            files.insert(pair.key, file);
        }
        Ok(Skill { header: fields.text("header")?, text: fields.text("text")?, files })
    }
}
