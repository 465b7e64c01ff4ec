use cuebook_core::{
    Result,
    address::readable,
    item::cell_text,
    listing::{ListedArgument, ListedPrompt, ListedResource},
    skill::{self, ListedSkill},
    summary::shorten,
};
use cuebook_server::wire;
use cuebook_workspace::Page;

use super::Target;
use crate::{args::Format, output};

const DESCRIPTION_CHARS: usize = 90;

pub fn list(target: &Target, format: Format) -> Result<()> {
    let catalog = target.catalog()?;
    let (prompts, _) = Page::all(|cursor| catalog.list_prompts(cursor))?;
    let (resources, _) = Page::all(|cursor| catalog.list_resources(cursor))?;
    let (templates, _) = Page::all(|cursor| catalog.list_templates(cursor))?;
    let (skills, _) = Page::all(|cursor| catalog.list_skills(cursor))?;
    if format.json {
        output::json(&wire::lists_json(prompts, resources, templates, skills))?;
    } else if prompts.is_empty() && resources.is_empty() && templates.is_empty() {
        output::line("Nothing is served yet.")?;
    } else {
        section("Prompts", prompts.iter().map(prompt_row))?;
        let plain = resources.iter().filter(|resource| skill::locate(&resource.uri).is_none());
        section("Resources", plain.map(resource_row))?;
        section("URI templates", templates.iter().map(resource_row))?;
        section("Skills", skills.iter().map(skill_row))?;
    }

    let links = catalog.link_overview()?;
    for item in target.open()?.read(|store| store.items())? {
        let refusal =
            item.refusal.filter(|_| item.trashed_at.is_none()).map(|finding| finding.located());
        let link_problem =
            links.get(&item.id).cloned().and_then(Result::err).map(|error| error.phrase);
        if let Some(problem) = refusal.or(link_problem) {
            eprintln!(
                "{}",
                output::one_line(&format!("warning: {} “{}”: {problem}", item.kind, item.name))
            );
        }
    }
    catalog.paging_warnings()?.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(())
}

fn section(heading: &str, rows: impl Iterator<Item = [String; 2]>) -> Result<()> {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() { Ok(()) } else { output::line(heading).and_then(|()| output::table(&rows)) }
}

fn prompt_row(prompt: &ListedPrompt) -> [String; 2] {
    let usage = |ListedArgument { name, required, .. }: &ListedArgument| {
        if *required { format!(" <{name}>") } else { format!(" [{name}]") }
    };
    let usage: String = prompt.arguments.iter().map(usage).collect();
    [format!("{}{usage}", prompt.name), shorten(&prompt.description, DESCRIPTION_CHARS)]
}

fn skill_row(skill: &ListedSkill) -> [String; 2] {
    [skill.uri.clone(), shorten(&cell_text(&skill.frontmatter["description"]), DESCRIPTION_CHARS)]
}

fn resource_row(resource: &ListedResource) -> [String; 2] {
    let about =
        if resource.description.is_empty() { &resource.title } else { &resource.description };
    [readable(&resource.uri), shorten(about, DESCRIPTION_CHARS)]
}
