//! What is served of prompts and skills, as the files that an agent reads by itself.

mod command;
mod formats;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use cuebook_core::{
    Context, Phrase, Progress, Result, bail, error,
    item::Item,
    phrase,
    render::Options,
    skill::{Bundle, MAIN_FILE},
};
use cuebook_workspace::{Catalog, ItemId, Page, Workspace, links::resolve};

use self::command::{CLOCK, Command};
pub use self::formats::NATIVE_FORMATS;
use super::{
    destination::{Destination, State},
    plan::{Plan, Planned},
};
use crate::{
    Outcome, Report, ReportEntry, folder::portable, import::file_of, ledger::Ledger, signature,
    sync::checkout_of,
};

pub struct NativeFormat {
    pub agent: &'static str,
    pub title: &'static str,
    /// The agent's folder in a project, and the folder for commands in that.
    pub(crate) folders: [&'static str; 2],
    extension: &'static str,
    write: fn(&mut Command, &str) -> String,
    /// Breaks up what the agent would run in a SKILL.md, if it runs anything there.
    defuse_skill: Option<fn(&str) -> String>,
}

/// One item's files, by their path from the root, and what they could not carry over.
type Converted = Result<(Vec<(String, Planned)>, Vec<Phrase>)>;

impl NativeFormat {
    pub fn of(agent: &str) -> Result<&'static Self> {
        let format = NATIVE_FORMATS.iter().find(|format| format.agent == agent);
        format.ok_or_else(|| error!(Invalid, "Cuebook cannot write the files of “{agent}”", agent))
    }

    /// Replaces and removes only files that are as an earlier export wrote them. An item that
    /// cannot be converted or written is reported, and the rest go out.
    pub fn export(
        &self,
        workspace: &Workspace,
        catalog: &Catalog,
        folder: &Path,
        progress: &Progress,
    ) -> Result<Report> {
        let export = || {
            let (root, access) = (resolve(folder)?, workspace.access());
            let own = root.join(self.folders[0]);
            let checkout = checkout_of(&root);
            let mut ledger = Ledger::load(access, &own)?;
            let (destination, mut edited) = (Destination::new(&root, &ledger), Vec::new());
            progress.begin(phrase!("Reading files"), Some(ledger.files.len()))?;
            for path in ledger.files.keys() {
                edited.extend((!destination.is_as_recorded(path)).then(|| path.clone()));
                progress.advance()?;
            }
            for path in edited {
                ledger.files.remove(&path);
            }

            let destination = Destination::new(&root, &ledger);
            let (mut plan, mut entries) = (Plan::default(), Vec::new());
            for (id, name, path, converted) in self.convert(catalog, progress)? {
                progress.check()?;
                let original = workspace.read(|store| file_of(store, id, checkout))?;
                let is_there = |file: &PathBuf| file.starts_with(&own) && file.exists();
                let (outcome, notes) = match converted {
                    _ if original
                        .is_some_and(|file| is_there(&file) && file != root.join(&path)) =>
                    {
                        (
                            Outcome::Skipped,
                            vec![phrase!("The agent has the file that it was imported from")],
                        )
                    }
                    Ok((files, notes)) => add_to_plan(&mut plan, &destination, files, notes),
                    Err(error) => {
                        (Outcome::Failed, vec![phrase!("Left out").because(error.phrase)])
                    }
                };
                if !outcome.is_stored() {
                    let place = path.strip_suffix(MAIN_FILE).unwrap_or(&path);
                    let files = ledger.files.range(place.to_owned()..).map(|(file, _)| file);
                    plan.kept.extend(files.take_while(|file| file.starts_with(place)).cloned());
                }
                let report = ReportEntry::of_file(&path, outcome, notes);
                entries.push(ReportEntry { item: Some(id), name, ..report });
            }
            let files = workspace.read(|store| destination.carry_out(store, &plan, progress))?;
            Ledger { files, info: None }.save(access, &own)?;
            Ok::<_, cuebook_core::Error>(Report { entries })
        };
        export().context(|| phrase!("Cannot export to {path}", path = folder.display()))
    }

    /// Each item's id, name, main file and content.
    fn convert(
        &self,
        catalog: &Catalog,
        progress: &Progress,
    ) -> Result<Vec<(ItemId, String, String, Converted)>> {
        catalog.refresh()?;
        let ([own, commands], extension) = (self.folders, self.extension);
        let (mut all, mut taken) = (Vec::new(), HashSet::new());
        let (prompts, _) = Page::all(|cursor| catalog.list_prompts(cursor))?;
        let (skills, _) = Page::all(|cursor| catalog.list_skills(cursor))?;
        progress.begin(phrase!("Converting"), Some(prompts.len() + skills.len()))?;
        for listed in prompts {
            progress.advance()?;
            let (served, base) = (catalog.prompt(&listed.name)?, portable(&listed.name));
            let numbered = (2..).map(|number| format!("{base}-{number}"));
            let stem = [base.clone()]
                .into_iter()
                .chain(numbered)
                .find(|stem| taken.insert(stem.to_lowercase()));
            let path = format!("{own}/{commands}/{}.{extension}", stem.unwrap_or_default());
            let command = Command::of(&served.renderer, &catalog.library_of(&served));
            let converted = command.map(|mut command| {
                let text = (self.write)(&mut command, &signature::of(served.id));
                (vec![(path.clone(), Planned::text(text))], command.notes)
            });
            all.push((served.id, listed.name, path, converted));
        }
        for listed in skills {
            progress.advance()?;
            let served = catalog.read_from(&listed.uri, Options::at(CLOCK))?.0;
            let item = served.renderer.item();
            let folder = format!("{own}/skills/{}", item.name);
            let has_hooks = listed.frontmatter.contains_key("hooks");
            let converted = self.skill(item, &folder, has_hooks);
            all.push((served.id, item.name.clone(), format!("{folder}/{MAIN_FILE}"), converted));
        }
        Ok(all)
    }

    fn skill(&self, item: &Item, folder: &str, has_hooks: bool) -> Converted {
        if has_hooks && self.defuse_skill.is_some() {
            bail!(Invalid, "Its header has `hooks`, which the agent would run as shell commands");
        }
        let (mut files, mut notes) = (Vec::new(), Vec::new());
        for (path, file) in Bundle::of(item).into_iter().flat_map(Bundle::files) {
            let mut planned = Planned::file(&file);
            if let Some((defuse, text)) = self.defuse_skill.zip(file.text())
                && path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE))
                && defuse(text) != text
            {
                planned = Planned::text(defuse(text));
                notes.push(formats::defused());
            }
            files.push((format!("{folder}/{path}"), planned));
        }
        Ok((files, notes))
    }
}

fn add_to_plan(
    plan: &mut Plan,
    destination: &Destination,
    files: Vec<(String, Planned)>,
    notes: Vec<Phrase>,
) -> (Outcome, Vec<Phrase>) {
    let (mut ours, mut is_new, mut is_same) = (Vec::new(), true, true);
    for (path, planned) in files {
        let (state, is_ours) =
            (destination.state(&path), destination.ledger.files.contains_key(&path));
        let is_equal = state == State::File(planned.hash.clone());
        is_new &= state == State::Missing;
        is_same &= is_equal;
        if is_ours || state == State::Missing {
            ours.push((path, planned));
        } else if !is_equal {
            let why = phrase!(
                "Left out, because {path} was written or edited by hand, or lies behind a symlink. Move it away and export again",
                path
            );
            return (Outcome::Conflict, vec![why]);
        }
    }
    plan.files.extend(ours);
    match (is_new, is_same) {
        (true, _) => (Outcome::Created, notes),
        (_, true) => (Outcome::Unchanged, notes),
        _ => (Outcome::Updated, notes),
    }
}
