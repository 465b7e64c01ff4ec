//! Reading a whole workspace folder. A bad file is reported and the rest is read.

use std::{
    collections::{BTreeMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use cuebook_core::{Context, Phrase, Result, bail, item::Kind, phrase, text};
use cuebook_workspace::{
    WorkspaceInfo, content_hash,
    links::{Access, read_file, resolve},
};

use super::{
    INFO_FILE,
    bounds::Bounds,
    directory, extensions,
    read::{Found, Reader},
    read_skill::{main_file, read_skill},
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
    pub fn of(folder: &Path, access: &Access) -> Result<Self> {
        let root = resolve(folder)?;
        let not_one = || phrase!("{path} is not a workspace folder", path = folder.display());
        let (mut scan, mut recognised) = (Self::default(), false);
        let bounds = Bounds { root: &root, access };
        for name in names_in(&root).context(not_one)? {
            let lower = name.to_lowercase();
            if let Some(kind) = Kind::ALL.into_iter().find(|kind| directory(*kind) == lower) {
                scan.visit(bounds, kind, &name, &mut HashSet::new());
            } else if lower == INFO_FILE || lower == "workspace.yml" {
                scan.read_info(bounds, &name).unwrap_or_else(|e| scan.fail(&name, e.phrase));
            } else {
                continue;
            }
            recognised = true;
        }
        if !recognised {
            let cause =
                phrase!("It has no workspace.yaml, prompts/, resources/, snippets/ or skills/");
            return Err(cuebook_core::Error {
                kind: cuebook_core::ErrorKind::Invalid,
                phrase: not_one().because(cause),
            });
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

    fn visit(&mut self, bounds: Bounds, kind: Kind, path: &str, visited: &mut HashSet<PathBuf>) {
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
                    self.visit(bounds, kind, &format!("{path}/{name}"), visited);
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
    }

    fn read_entry(&mut self, bounds: Bounds, kind: Kind, path: &str, file: &Path) -> Result<()> {
        let (hash, text) = read_text(file)?;
        let directory = file.parent().unwrap_or(bounds.root);
        let mut reader = Reader { bounds, directory, found: Found::default() };
        let entry = reader.entry(kind, path, &text)?;
        let Found { files, links, notes, has_comments } = reader.found;
        let has_extras = has_comments || notes.iter().any(|note| !crate::report::is_refusal(note));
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

/// Without dotfiles. Sorted by stem, so that `a.md` comes before `a copy.md`.
pub(super) fn names_in(directory: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(directory)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort_by(|a, b| (super::stem(a), a).cmp(&(super::stem(b), b)));
    Ok(names)
}

/// The hash of the file's bytes, and its text with every line ending in `\n`.
pub(super) fn read_text(file: &Path) -> Result<(String, String)> {
    let bytes = read_file(file)?;
    let text = text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        bail!(Invalid, "It is not text. Save it as UTF-8");
    }
    Ok((content_hash(&bytes), text))
}
