//! A skill as agents get it: its SKILL.md, its files' addresses, and its entry in `skills/list`.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Context, ErrorKind, Result, address, bail,
    item::{Item, Skill, SkillFile},
    listing::ListedResource,
    mime, phrase,
    text::{is_unprintable, quote, split_front_matter},
};

pub const MAIN_FILE: &str = "SKILL.md";
pub const SCHEME: &str = "skill://";
const DIRECTORY: &str = "inode/directory";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedSkill {
    pub uri: String,
    pub frontmatter: Map<String, Value>,
    pub resources: Vec<HashedFile>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HashedFile {
    pub uri: String,
    pub digest: String,
    pub size: u64,
}

pub fn uri(name: &str, path: &str) -> String {
    let segments = path.split('/').map(|segment| address::encode(segment).to_string());
    format!("{SCHEME}{name}/{}", segments.collect::<Vec<_>>().join("/"))
}

/// The skill's name and the path inside it, if this is a skill's address.
pub fn locate(uri: &str) -> Option<(&str, String)> {
    let (scheme, rest) = uri.split_at_checked(SCHEME.len())?;
    let (name, path) = rest.split_once('/').unwrap_or((rest, ""));
    let path = || percent_decode_str(path).decode_utf8_lossy().into_owned();
    scheme.eq_ignore_ascii_case(SCHEME).then(|| (name, path()))
}

/// A SKILL.md. `header` holds the keys after the name and the description.
pub fn document(item: &Item, header: &str, text: &str) -> String {
    let (name, description) = (scalar(&item.name), scalar(&item.description));
    let end = if header.is_empty() { "" } else { "\n" };
    format!("---\nname: {name}\ndescription: {description}\n{header}{end}---\n\n{text}")
}

fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && !text.contains(is_unprintable)
        && serde_saphyr::from_str::<Value>(text).is_ok_and(|read| read == text);
    if is_plain { text.to_owned() } else { quote(text) }
}

/// One skill, with the item that names and describes it.
#[derive(Clone, Copy)]
pub struct Bundle<'a> {
    item: &'a Item,
    skill: &'a Skill,
}

impl<'a> Bundle<'a> {
    pub fn new(item: &'a Item, skill: &'a Skill) -> Self {
        Self { item, skill }
    }

    pub fn of(item: &'a Item) -> Option<Self> {
        item.skill().map(|skill| Self::new(item, skill))
    }

    pub fn document(self) -> String {
        document(self.item, &self.skill.header, &self.skill.text)
    }

    /// SKILL.md comes first.
    pub fn paths(self) -> impl Iterator<Item = &'a str> {
        [MAIN_FILE].into_iter().chain(self.skill.files.keys().map(String::as_str))
    }

    pub fn file(self, path: &str) -> Option<SkillFile> {
        match path {
            MAIN_FILE => Some(SkillFile::Text { text: self.document() }),
            _ => self.skill.files.get(path).cloned(),
        }
    }

    pub fn files(self) -> impl Iterator<Item = (&'a str, SkillFile)> {
        self.paths().filter_map(move |path| Some((path, self.file(path)?)))
    }

    /// The header as a host will read it from the file.
    pub fn frontmatter(self) -> Result<Map<String, Value>> {
        let document = document(self.item, &self.skill.header, "");
        let (Some(header), "\n") = split_front_matter(&document) else {
            bail!(Invalid, "A line of three hyphens would end the header");
        };
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        let keys: Map<String, Value> = serde_saphyr::from_str_with_options(header, options)
            .context(|| phrase!("The header is not valid YAML"))
            .map_err(|error| error.with_kind(ErrorKind::Invalid))?;
        if keys.get("description").is_none_or(|read| *read != *self.item.description) {
            bail!(Invalid, "The header's first key must not be indented");
        }
        Ok(keys)
    }

    pub fn listed(self) -> Result<ListedSkill> {
        let name = &self.item.name;
        let resources = self.files().map(|(path, file)| HashedFile {
            uri: uri(name, path),
            digest: format!("sha256:{}", file.hash()),
            size: file.size(),
        });
        let (uri, frontmatter) = (uri(name, MAIN_FILE), self.frontmatter()?);
        Ok(ListedSkill { uri, frontmatter, resources: resources.collect() })
    }

    /// A file as `resources/list` has it. It has no size, so that typing leaves the list alone.
    pub fn resource(self, path: &str) -> ListedResource {
        let Item { name, title, description, icons, .. } = self.item;
        let is_stored = self.skill.files.get(path).is_some_and(|file| file.stored().is_some());
        let unknown = if is_stored { "application/octet-stream" } else { "text/plain" };
        let listed = ListedResource {
            uri: uri(name, path),
            name: format!("{name}/{path}"),
            mime_type: mime::from_name(path).unwrap_or(unknown).to_owned(),
            ..ListedResource::default()
        };
        if path != MAIN_FILE {
            return listed;
        }
        ListedResource {
            name: name.clone(),
            title: title.clone(),
            description: description.clone(),
            icons: icons.clone(),
            ..listed
        }
    }

    /// What lies directly in a folder; nothing if there is no such folder.
    pub fn children(self, folder: &str) -> Vec<ListedResource> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let (mut children, mut folders) = (Vec::new(), BTreeSet::new());
        for path in self.paths() {
            match path.strip_prefix(&prefix).map(|inside| inside.split_once('/')) {
                Some(None) => children.push(self.resource(path)),
                Some(Some((name, _))) if folders.insert(name) => children.push(ListedResource {
                    mime_type: DIRECTORY.to_owned(),
                    ..self.resource(&format!("{prefix}{name}"))
                }),
                _ => {}
            }
        }
        children
    }
}
