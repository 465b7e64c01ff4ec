//! File names that every system accepts, and that differ by more than letter case.

use std::collections::{HashMap, HashSet};

use cuebook_core::{
    item::{Item, Kind},
    skill::MAIN_FILE,
    text::is_unprintable,
};

use super::{directory, extensions};

const NAME_BYTES: usize = 100;
const FOLDER_DEPTH: usize = 8;

/// Gives out `/`-separated paths inside the folder.
#[derive(Default)]
pub struct Names {
    /// In lower case.
    taken: HashSet<String>,
    /// The first spelling of each directory, by its lower case.
    directories: HashMap<String, String>,
    /// The last number given to each wanted path, so that many namesakes stay quick.
    numbers: HashMap<String, usize>,
}

impl Names {
    pub fn reserve(&mut self, path: &str) {
        let path = path.to_lowercase();
        // A new skill in the same top folder would swallow what is there.
        if let Some((top, _)) = path.strip_prefix("skills/").and_then(|rest| rest.split_once('/')) {
            self.taken.insert(format!("skills/{top}/{MAIN_FILE}").to_lowercase());
        }
        self.taken.insert(path);
    }

    pub fn for_item(&mut self, item: &Item, folder: &str) -> String {
        let mut path = directory(item.kind());
        if item.kind() == Kind::Skill {
            // Agents look for skills one level down, so a skill's filing is no part of its path.
            let base = format!("{path}/{}", portable(&item.name));
            return self.claim(&base, &format!("/{MAIN_FILE}"), |_| true);
        }
        for segment in folder.split('/').filter(|segment| !segment.is_empty()).take(FOLDER_DEPTH) {
            path = format!("{path}/{}", portable(segment));
            let lower = path.to_lowercase();
            if Kind::ALL.into_iter().flat_map(extensions).any(|e| lower.ends_with(&format!(".{e}")))
            {
                path.push('_');
            }
            path = self.directories.entry(path.to_lowercase()).or_insert(path).clone();
        }
        let extension = format!(".{}", extensions(item.kind())[0]);
        self.claim(&format!("{path}/{}", portable(&item.name)), &extension, |_| true)
    }

    pub fn for_file(&mut self, name: &str, is_free: impl Fn(&str) -> bool) -> String {
        let name = portable(name);
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        self.claim(&format!("files/{stem}"), extension, is_free)
    }

    fn claim(&mut self, base: &str, extension: &str, is_free: impl Fn(&str) -> bool) -> String {
        let number = self.numbers.entry(format!("{base}{extension}").to_lowercase()).or_default();
        loop {
            *number += 1;
            let suffix = if *number == 1 { String::new() } else { format!("-{number}") };
            let path = format!("{base}{suffix}{extension}");
            if is_free(&path) && self.taken.insert(path.to_lowercase()) {
                return path;
            }
        }
    }
}

pub fn portable(name: &str) -> String {
    let name = name.replace(|c| is_unprintable(c) || "\t<>:\"/\\|?*".contains(c), "-");
    let name = name[..name.floor_char_boundary(NAME_BYTES)]
        .trim_matches(|c: char| c == '.' || c.is_whitespace());
    let device = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    match device.as_bytes() {
        b"" => "untitled".to_owned(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" => format!("_{name}"),
        [b'C', b'O', b'M', digit] | [b'L', b'P', b'T', digit] if digit.is_ascii_digit() => {
            format!("_{name}")
        }
        _ => name.to_owned(),
    }
}
