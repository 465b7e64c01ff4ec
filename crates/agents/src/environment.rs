//! The computer as far as it decides where agents keep their settings.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use cuebook_core::{Result, agent::Profile, bail};

#[derive(Debug, Clone)]
pub struct Environment {
    pub os: Os,
    pub home: PathBuf,
    pub variables: BTreeMap<String, OsString>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Os {
    Linux,
    MacOs,
    Windows,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    User,
    /// An absolute path to the project's folder.
    Project(PathBuf),
}

impl Environment {
    pub fn of_process() -> Result<Self> {
        let Some(home) = std::env::home_dir() else {
            bail!(Failed, "The home folder is unknown, so no agent can be found");
        };
        let os = match std::env::consts::OS {
            "windows" => Os::Windows,
            "macos" => Os::MacOs,
            _ => Os::Linux,
        };
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            let name = name.into_string().ok()?;
            Some((if os == Os::Windows { name.to_uppercase() } else { name }, value))
        });
        Ok(Self { os, home, variables: variables.collect() })
    }

    /// The files that the agent may read in this scope, the likeliest first.
    pub(crate) fn config_files(&self, profile: &Profile, scope: &Scope) -> Vec<PathBuf> {
        let paths = &profile.paths;
        let mut files: Vec<_> = match scope {
            Scope::Project(folder) => paths.project.iter().map(|path| join(folder, path)).collect(),
            Scope::User => {
                if let Some(file) = paths.overrides.iter().find_map(|path| self.resolve(path)) {
                    return vec![file];
                }
                let usual = match self.os {
                    Os::Linux => paths.linux,
                    Os::MacOs => paths.macos,
                    Os::Windows => paths.windows,
                };
                usual.iter().filter_map(|path| self.resolve(path)).collect()
            }
        };
        let usual_folder = files.last().and_then(|file| file.parent()).map(Path::to_owned);
        files.sort_by_cached_key(|file| {
            let folder = file.parent();
            match (file.exists(), folder.is_some_and(Path::exists)) {
                (true, _) => 0,
                (_, true) => 1,
                _ if folder == usual_folder.as_deref() => 2,
                _ => 3,
            }
        });
        files
    }

    pub(crate) fn has(&self, profile: &Profile) -> bool {
        let in_use = |file: &PathBuf| {
            file.exists()
                || file.parent().is_some_and(|folder| folder != self.home && folder.exists())
        };
        self.config_files(profile, &Scope::User).iter().any(in_use)
            || profile.traces.iter().filter_map(|path| self.resolve(path)).any(|path| path.exists())
            || profile.programs.iter().any(|program| self.has_program(program))
    }

    /// The path as people write it, with `~` for the home folder.
    pub(crate) fn abbreviate(&self, path: &Path) -> String {
        match path.strip_prefix(&self.home) {
            Ok(inside) if self.os != Os::Windows => format!("~/{}", inside.display()),
            _ => path.display().to_string(),
        }
    }

    fn has_program(&self, program: &str) -> bool {
        let endings: &[&str] = if self.os == Os::Windows { &[".exe", ".cmd"] } else { &[""] };
        let mut folders = self.variables.get("PATH").into_iter().flat_map(std::env::split_paths);
        folders.any(|folder| {
            endings.iter().any(|end| folder.join(format!("{program}{end}")).is_file())
        })
    }

    /// `None` if the path starts with a variable that is unset and has no usual value.
    fn resolve(&self, path: &str) -> Option<PathBuf> {
        let (start, rest) = path.split_once('/').unwrap_or((path, ""));
        let Some(name) = start.strip_prefix('$') else { return Some(join(&self.home, rest)) };
        let base = match (self.variables.get(name).filter(|value| !value.is_empty()), name) {
            (Some(value), _) => std::path::absolute(value).ok()?,
            (None, "XDG_CONFIG_HOME") => self.home.join(".config"),
            (None, "APPDATA") => join(&self.home, "AppData/Roaming"),
            (None, "LOCALAPPDATA") => join(&self.home, "AppData/Local"),
            (None, _) => return None,
        };
        Some(join(&base, rest))
    }
}

/// Joins with the system's own separator.
fn join(base: &Path, path: &str) -> PathBuf {
    path.split_terminator('/').fold(base.to_owned(), |path, part| path.join(part))
}
