//! Going through a path that the user chose, and handing each file to its importer.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use cuebook_core::{
    Context, Phrase, Progress, Result, bail, item::Kind, limits, phrase, skill::MAIN_FILE,
};
use cuebook_workspace::{
    Filing,
    links::{Access, resolve},
};

use super::foreign::Found;
use crate::{
    NATIVE_FORMATS, Outcome, ReportEntry,
    entry::Incoming,
    folder::{
        Bounds, has_own_keys, is_info_file, kind_in, main_file, names_where, read_skill,
        workspace_around, workspace_inside,
    },
    importers::{File, IMPORTERS, Importer, MARKDOWN, is_pattern_part},
};

/// The only dot folders that are looked into.
const AGENT_FOLDERS: [&str; 4] = [".claude", ".cursor", ".gemini", ".github"];
const ABOUT_THE_FOLDER: [&str; 5] = ["readme", "license", "licence", "changelog", "contributing"];

#[derive(Default)]
pub struct Walk {
    pub workspace_folders: Vec<PathBuf>,
    pub found: Vec<Found>,
    /// Files that gave no item.
    pub others: Vec<ReportEntry>,
    has_other_tools: bool,
    visited: HashSet<PathBuf>,
}

#[derive(Clone, Copy)]
struct Way<'a> {
    bounds: Bounds<'a>,
    format: Option<&'static Importer>,
    progress: &'a Progress,
    is_in_project: bool,
}

impl Walk {
    pub fn of(
        path: &Path,
        format: Option<&'static Importer>,
        access: &Access,
        progress: &Progress,
    ) -> Result<Self> {
        let unreadable = || phrase!("Cannot read {path}", path = path.display());
        let (is_folder, real) = (path.metadata().context(unreadable)?.is_dir(), resolve(path)?);
        let root = if is_folder { &real } else { real.parent().unwrap_or(&real) };
        let (mut walk, way) = (
            Self::default(),
            Way { bounds: Bounds { root, access }, format, progress, is_in_project: false },
        );
        if !is_folder {
            if let Some(folder) = workspace_around(&real).filter(|_| format.is_none()) {
                bail!(
                    Invalid,
                    "{path} is part of a workspace folder. Import {folder}",
                    path = path.display(),
                    folder = folder.display()
                );
            }
            let read = walk.file(way, path, &real, "", true);
            read.unwrap_or_else(|error| walk.leave(path, Outcome::Failed, error.phrase));
            return Ok(walk);
        }
        // workspace.yaml may be left out, but other tools have a prompts/ folder too.
        let as_workspace = || Self { workspace_folders: vec![path.to_owned()], ..Self::default() };
        let names = names_in(&real).context(unreadable)?;
        let may_be_ours =
            format.is_none() && main_file(&names).is_none() && workspace_inside(&real).is_none();
        if may_be_ours && has_own_keys(&real) {
            return Ok(as_workspace());
        }
        // Each teammate's checkout may have another name.
        let name =
            real.file_name().filter(|_| !is_project(&real)).unwrap_or_default().to_string_lossy();
        walk.folder(way, path, &real, &name).context(unreadable)?;
        let is_laid_out =
            names.iter().filter_map(|name| kind_in(name)).any(|kind| kind != Kind::Skill);
        Ok(if is_laid_out && may_be_ours && !walk.has_other_tools { as_workspace() } else { walk })
    }

    /// `path` is as the user would write it, and `filed` is where its items go in the workspace.
    fn folder(&mut self, way: Way, path: &Path, real: &Path, filed: &str) -> Result<()> {
        // A symlink may lead back to a folder that has been read.
        if !self.visited.insert(real.to_owned()) {
            return Ok(());
        }
        let names = names_in(real)?;
        let is_in_project = way.is_in_project || way.format.is_none() && is_project(real);
        let way = Way { is_in_project, ..way };
        if way.format.is_none() && names.iter().any(|name| is_info_file(name)) {
            self.workspace_folders.push(path.to_owned());
        } else if let Some(main) = main_file(&names) {
            let above = filed.rsplit_once('/').unwrap_or_default().0;
            let read = self.skill(way, &path.join(main), &real.join(main), above);
            read.unwrap_or_else(|error| self.leave(path, Outcome::Failed, error.phrase));
        } else {
            for name in names {
                let path = path.join(&name);
                let read = self.child(way, &path, &real.join(&name), filed, &name);
                read.unwrap_or_else(|error| self.leave(&path, Outcome::Failed, error.phrase));
                way.progress.advance()?;
                if self.found.len() + self.others.len() > limits::ITEMS {
                    bail!(
                        Invalid,
                        "It holds over {limit} files and prompts",
                        limit = limits::ITEMS
                    );
                }
            }
        }
        Ok(())
    }

    fn child(&mut self, way: Way, path: &Path, at: &Path, filed: &str, name: &str) -> Result<()> {
        let real = if at.is_symlink() { way.bounds.admit(at)? } else { at.to_owned() };
        if real.is_dir() {
            let filed = if is_agents_own(at) { filed.into() } else { format!("{filed}/{name}") };
            return self.folder(way, path, &real, &filed);
        }
        let stem = name.split('.').next().unwrap_or(name).to_lowercase();
        // In a folder of commands, changelog.md is a command; CHANGELOG.md never is.
        let is_about = stem == "readme" || name.starts_with(&stem.to_uppercase());
        if is_about && ABOUT_THE_FOLDER.contains(&&*stem) {
            self.leave(
                path,
                Outcome::Skipped,
                phrase!("It describes the folder, and is no prompt"),
            );
        } else if !is_pattern_part(at, way.format) {
            self.file(way, path, at, filed, false)?;
        }
        Ok(())
    }

    fn file(&mut self, way: Way, path: &Path, at: &Path, filed: &str, chosen: bool) -> Result<()> {
        if at.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE)) {
            return self.skill(way, path, at, filed);
        }
        let candidates: Vec<_> = match way.format {
            Some(format) => Vec::from_iter((chosen || format.fits(at)).then_some(format)),
            None => IMPORTERS.iter().copied().filter(|importer| importer.fits(at)).collect(),
        };
        let file = (!candidates.is_empty()).then(|| File::read(at, way.bounds)).transpose()?;
        // Of a file that was chosen by name, the user wants to know what is wrong.
        let is_sure = way.format.is_some() || chosen && candidates.len() == 1;
        let recognised = file.and_then(|file| {
            let importer = candidates.iter().find(|i| is_sure || (i.recognises)(&file))?;
            Some((*importer, file))
        });
        let Some((importer, file)) = recognised else {
            let outcome = if chosen { Outcome::Failed } else { Outcome::Skipped };
            self.leave(path, outcome, phrase!("It is not a prompt file of a known format"));
            return Ok(());
        };
        let is_in_prompts = at
            .strip_prefix(way.bounds.root)
            .is_ok_and(|at| at.iter().any(|part| part == "prompts"));
        if way.is_in_project && importer.id == MARKDOWN.id && !is_in_prompts {
            let why = phrase!("It is a document of the project. To import it, choose it by itself");
            self.leave(path, Outcome::Skipped, why);
            return Ok(());
        }
        self.has_other_tools |= importer.id != MARKDOWN.id;
        let mut repeats = HashMap::<_, usize>::new();
        for draft in (importer.read)(&file)? {
            let mut draft = match draft {
                Ok(draft) => draft,
                Err(error) => {
                    self.leave(path, Outcome::Failed, error.phrase);
                    continue;
                }
            };
            let repeat = repeats.entry(draft.key.clone()).and_modify(|n| *n += 1).or_default();
            let place = format!("{}\n{}\n{repeat}", at.display(), draft.key);
            let is_alone = draft.key.is_empty();
            let filing = Filing {
                folder: draft.folder(filed, &file),
                tags: std::mem::take(&mut draft.tags),
            };
            match draft.finish() {
                Ok((item, notes)) => {
                    let path = path.display().to_string();
                    let found = Found::new(&place, path, importer.title, item, filing, notes);
                    let exported_from = file.exported_from;
                    self.found.push(Found { exported_from, ..found.in_file(at, is_alone) });
                }
                Err(error) => self.leave(path, Outcome::Failed, error.phrase),
            }
        }
        Ok(())
    }

    /// `at` is its SKILL.md, to which everything else in that folder belongs.
    fn skill(&mut self, way: Way, path: &Path, at: &Path, filed: &str) -> Result<()> {
        self.has_other_tools |= !at.starts_with(way.bounds.root.join("skills"));
        // Seen from a repository, all that is in an agent's folder would count as hidden.
        let inside = at.ancestors().take_while(|folder| *folder != way.bounds.root);
        let root = inside.filter(|folder| is_agents_top(folder)).last().unwrap_or(way.bounds.root);
        let (new, _) = read_skill(Bounds { root, ..way.bounds }, at, filed)?;
        let new = Incoming { path: path.display().to_string(), ..new };
        self.found.push(Found::of(&at.to_string_lossy(), "Agent Skills", new).in_file(at, true));
        Ok(())
    }

    fn leave(&mut self, path: &Path, outcome: Outcome, why: Phrase) {
        self.others.push(ReportEntry::of_file(&path.to_string_lossy(), outcome, vec![why]));
    }
}

/// A checkout whose prompts are in an agent's folder, so that its other Markdown is documents.
fn is_project(folder: &Path) -> bool {
    let has_commands = |[own, commands]: [&str; 2]| folder.join(own).join(commands).is_dir();
    folder.join(".git").exists() && NATIVE_FORMATS.iter().any(|format| has_commands(format.folders))
}

/// Such as `.claude` and `.claude/commands`, which say nothing about what is in them.
fn is_agents_own(folder: &Path) -> bool {
    folder.ancestors().take(2).any(is_agents_top)
}

fn is_agents_top(folder: &Path) -> bool {
    AGENT_FOLDERS.iter().any(|name| folder.ends_with(name))
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    names_where(folder, |name| {
        AGENT_FOLDERS.contains(&name) || !name.starts_with('.') && name != "node_modules"
    })
}
