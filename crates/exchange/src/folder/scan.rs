//! Reading a whole workspace folder. A bad file is reported and the rest is read.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use cuebook_core::{Context, Phrase, Progress, Result, item::Kind, phrase};
use cuebook_workspace::{
    WorkspaceInfo,
    links::{Access, resolve},
};

use super::{
    bounds::Bounds,
    extensions,
    files::{names_in, read_text},
    is_info_file, kind_in,
    read::{Found, Reader},
    read_skill::{main_file, read_skill},
    recognise::has_layout,
};
use crate::{
    Outcome, ReportEntry,
    entry::Incoming,
    yaml::{self, Fields},
};

/// Paths are `/`-separated, from the root.
#[derive(Default)]
pub struct Scan {
    pub root: PathBuf,
    /// With its path. A name that is left out is empty.
    pub info: Option<(String, WorkspaceInfo)>,
    pub entries: Vec<Incoming>,
    /// Files that gave no entry.
    pub others: Vec<ReportEntry>,
    pub seen: BTreeMap<String, Seen>,
}

pub struct Seen {
    pub hash: String,
    /// It has comments or unknown keys, which the workspace does not hold.
    pub has_extras: bool,
}

impl Scan {
    pub fn of(folder: &Path, access: &Access, progress: &Progress) -> Result<Self> {
        let root = resolve(folder)?;
        let not_one = || phrase!("{path} is not a workspace folder", path = folder.display());
        let names = names_in(&root).context(not_one)?;
        if !has_layout(&names) {
            let cause = phrase!(
                "It has no workspace.yaml, prompts/, resources/, snippets/ or skills/. To serve documents, use `cuebook link`"
            );
            return Err(cuebook_core::Error {
                kind: cuebook_core::ErrorKind::Invalid,
                phrase: not_one().because(cause),
            });
        }
        let (mut scan, bounds) = (Self::default(), Bounds { root: &root, access });
        for name in names {
            if let Some(kind) = kind_in(&name) {
                scan.visit(bounds, kind, &name, &mut HashSet::new(), progress)?;
            } else if is_info_file(&name) {
                scan.read_info(bounds, &name).unwrap_or_else(|e| scan.fail(&name, e.phrase));
            }
        }
        // What an item copies in or links to is its content, not an item that failed.
        let used: HashSet<&Path> = scan
            .entries
            .iter()
            .flat_map(|e| e.files.iter().chain(&e.links))
            .map(|p| &**p)
            .collect();
        scan.others.retain(|other| {
            let path = root.join(&other.path);
            !path.ancestors().take(other.path.matches('/').count()).any(|path| used.contains(path))
        });
        Ok(Self { root, ..scan })
    }

    /// Fails only if it is cancelled.
    fn visit(
        &mut self,
        bounds: Bounds,
        kind: Kind,
        path: &str,
        visited: &mut HashSet<PathBuf>,
        progress: &Progress,
    ) -> Result<()> {
        let mut visit = || {
            let location = locate(bounds, path)?;
            let extension = path.rsplit_once('.').map(|(_, end)| end.to_lowercase());
            if location.is_dir() {
                // A symlink may lead back to a directory that has been read.
                if !visited.insert(resolve(&location)?) {
                    return Ok(());
                }
                let names = names_in(&location)?;
                if let Some(main) = main_file(&names).filter(|_| kind == Kind::Skill) {
                    return self.read_skill(bounds, path, &location, main);
                }
                for name in names {
                    self.visit(bounds, kind, &format!("{path}/{name}"), visited, progress)?;
                }
            } else if kind == Kind::Skill {
                self.skip(path, phrase!("Only folders with a SKILL.md are items here"));
            } else if extension.is_some_and(|end| extensions(kind).contains(&&*end)) {
                self.read_entry(bounds, kind, path, &location)?;
            } else {
                let extension = extensions(kind)[0];
                self.skip(path, phrase!("Only .{extension} files are items here", extension));
            }
            Ok(())
        };
        visit().unwrap_or_else(|error: cuebook_core::Error| self.fail(path, error.phrase));
        progress.advance()
    }

    fn read_entry(&mut self, bounds: Bounds, kind: Kind, path: &str, file: &Path) -> Result<()> {
        let (hash, text) = read_text(file)?;
        let directory = file.parent().unwrap_or(bounds.root);
        let mut reader = Reader { bounds, directory, found: Found::default() };
        let entry = reader.entry(kind, path, &text)?;
        let Found { files, links, notes, has_extras } = reader.found;
        self.seen.insert(path.to_owned(), Seen { hash, has_extras });
        self.entries.push(Incoming { path: path.to_owned(), entry, files, links, notes });
        Ok(())
    }

    fn read_skill(
        &mut self,
        bounds: Bounds,
        path: &str,
        location: &Path,
        main: &str,
    ) -> Result<()> {
        let (new, seen) = read_skill(bounds, &location.join(main), super::folder_of(path))?;
        self.seen.extend(seen.into_iter().map(|(file, seen)| (format!("{path}/{file}"), seen)));
        self.entries.push(Incoming { path: format!("{path}/{main}"), ..new });
        Ok(())
    }

    fn read_info(&mut self, bounds: Bounds, path: &str) -> Result<()> {
        let (hash, text) = read_text(&locate(bounds, path)?)?;
        let document = yaml::parse(&text, 0)?;
        let mut fields = Fields::of(document.root)?;
        let (name, title) = (fields.text("name")?, fields.text("title")?);
        let info = WorkspaceInfo { name, title, instructions: fields.text("instructions")? };
        let notes: Vec<_> = fields.unknown().collect();
        let has_extras = document.has_comments || !notes.is_empty();
        if !notes.is_empty() {
            self.others.push(ReportEntry::of_file(path, Outcome::Skipped, notes));
        }
        self.seen.insert(path.to_owned(), Seen { hash, has_extras });
        self.info = Some((path.to_owned(), info));
        Ok(())
    }

    fn skip(&mut self, path: &str, why: Phrase) {
        self.others.push(ReportEntry::of_file(path, Outcome::Skipped, vec![why]));
    }

    fn fail(&mut self, path: &str, why: Phrase) {
        self.others.push(ReportEntry::of_file(path, Outcome::Failed, vec![why]));
    }
}

fn locate(bounds: Bounds, path: &str) -> Result<PathBuf> {
    let location = bounds.root.join(path);
    if location.is_symlink() { bounds.admit(&location) } else { Ok(location) }
}
