//! What a link holds at one moment, and which folders to watch for that to change.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

use cuebook_core::{Error, Result, bail, limits, mime, summary::Summary, text};

use super::access::{Access, resolve, shown_file, walker};

/// Enough of a document to hold its header, first heading and first paragraph.
const HEAD_BYTES: u64 = 16 * 1024;

#[derive(Default)]
pub struct Scan {
    /// By `/`-separated path inside a linked folder. A linked file is under the empty path.
    pub files: BTreeMap<String, LinkedFile>,
    pub folders: BTreeSet<PathBuf>,
    /// The link as written and as resolved.
    pub roots: Vec<PathBuf>,
    pub problem: Option<Error>,
}

#[derive(Clone, PartialEq)]
pub struct LinkedFile {
    pub size: u64,
    pub modified: SystemTime,
    pub mime_type: &'static str,
    pub summary: Summary,
}

impl Scan {
    /// Files that `previous` has with the same size and time are not opened again.
    pub fn new(access: &Access, link: &str, is_folder: bool, previous: &Scan) -> Self {
        let roots: Vec<PathBuf> =
            [Ok(link.into()), resolve(link.as_ref())].into_iter().flatten().collect();
        // The folder above sees the link replaced, as editors do on saving, or coming back.
        let above =
            roots.iter().filter_map(|root| root.ancestors().skip(1).find(|path| path.is_dir()));
        let mut scan = Self { folders: above.map(Into::into).collect(), roots, ..Self::default() };
        scan.problem = scan.fill(access, link, is_folder, previous).err();
        if scan.problem.is_some() {
            scan.files.clear();
        }
        scan
    }

    /// Whether an event at `path` may have changed what the link holds.
    pub fn is_affected_by(&self, path: &Path) -> bool {
        let is_rules_above = |root: &Path| {
            path.ends_with(".gitignore") && path.parent().is_some_and(|p| root.starts_with(p))
        };
        self.roots
            .iter()
            .any(|root| path.starts_with(root) || root.starts_with(path) || is_rules_above(root))
    }

    fn fill(
        &mut self,
        access: &Access,
        link: &str,
        is_folder: bool,
        previous: &Scan,
    ) -> Result<()> {
        let root = access.check(link.as_ref())?;
        match (is_folder, root.is_dir()) {
            _ if !root.exists() => bail!(NotFound, "{link} is missing", link),
            (true, false) => bail!(Invalid, "{link} is not a folder", link),
            (false, _) if !root.is_file() => bail!(Invalid, "{link} is not a file", link),
            (false, _) => return self.add(String::new(), link, &root, previous),
            (true, true) => {}
        }
        // An entry that cannot be read, or vanishes meanwhile, is no reason to drop the others.
        for entry in walker(&root).build().flatten() {
            let target = match entry.file_type() {
                Some(kind) if kind.is_dir() => {
                    self.folders.insert(entry.into_path());
                    continue;
                }
                Some(kind) if kind.is_file() => Some(entry.path().to_owned()),
                _ => shown_file(&root, entry.path()),
            };
            let segments: Option<Vec<&str>> =
                entry.path().strip_prefix(&root)?.iter().map(|s| s.to_str()).collect();
            if let Some((inside, target)) = segments.map(|segments| segments.join("/")).zip(target)
                && !access.is_private(&target)
            {
                self.add(inside.clone(), &inside, &target, previous).ok();
            }
            if self.files.len() > limits::LINKED_FILES {
                bail!(
                    Invalid,
                    "{link} has more than {limit} files",
                    link,
                    limit = limits::LINKED_FILES
                );
            }
        }
        Ok(())
    }

    fn add(&mut self, key: String, name: &str, path: &Path, previous: &Scan) -> Result<()> {
        let metadata = fs::metadata(path)?;
        let (size, modified) = (metadata.len(), metadata.modified()?);
        let known =
            previous.files.get(&key).filter(|file| (file.size, file.modified) == (size, modified));
        let file = match known {
            Some(file) => file.clone(),
            None => {
                let mut head = Vec::new();
                fs::File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
                let mime_type = mime::of_file(name, &head);
                let summary = match mime_type {
                    "text/markdown" => {
                        Summary::of_markdown(&text::decode_start(&head, size > HEAD_BYTES))
                    }
                    _ => Summary::default(),
                };
                LinkedFile { size, modified, mime_type, summary }
            }
        };
        self.files.insert(key, file);
        Ok(())
    }
}
