//! Completion of prompt arguments and template variables.

use cuebook_core::{
    Result, Values, bail,
    completion::{self, Completions},
    error,
    item::{Argument, Content, Kind, ValueType},
    listing::ListedResource,
};

use super::{Catalog, Page};
use crate::database::Query;

impl Catalog {
    pub fn complete_argument(&self, prompt: &str, name: &str, typed: &str) -> Result<Completions> {
        let served = self.prompt(prompt)?;
        let mut arguments =
            served.renderer.item().prompt().into_iter().flat_map(|prompt| &prompt.arguments);
        let Some(argument) = arguments.find(|argument| argument.name == name) else {
            bail!(Invalid, "The prompt “{prompt}” has no argument “{name}”", prompt, name);
        };
        self.complete(argument, typed)
    }

    pub fn complete(&self, argument: &Argument, typed: &str) -> Result<Completions> {
        if argument.value_type == ValueType::Resource && argument.choices.is_empty() {
            let (resources, _) = Page::all(|cursor| self.list_resources(cursor))?;
            return Ok(Completions::among(
                resources.into_iter().map(|resource| resource.uri),
                typed,
            ));
        }
        Ok(Completions::among(completion::of_argument(argument), typed))
    }

    /// Templates and resources whose title, name or address contains `typed`, ignoring case.
    pub fn find_resources(&self, typed: &str, limit: usize) -> Result<Vec<ListedResource>> {
        let (mut found, _) = Page::all(|cursor| self.list_resources(cursor))?;
        found.extend(Page::all(|cursor| self.list_templates(cursor))?.0);
        let typed = typed.to_lowercase();
        found.retain(|r| {
            [&r.title, &r.name, &r.uri].iter().any(|text| text.to_lowercase().contains(&typed))
        });
        found.sort_by(|a, b| a.name.cmp(&b.name));
        found.truncate(limit);
        Ok(found)
    }

    /// `chosen` holds the values of the template's other variables, as far as they are known.
    pub fn complete_variable(
        &self,
        template: &str,
        name: &str,
        typed: &str,
        chosen: &Values,
    ) -> Result<Completions> {
        let unknown = || error!(Invalid, "There is no resource template {template}", template);
        let served = {
            let mut reader = self.reader()?;
            let sql = "SELECT name FROM catalog WHERE kind = 'resource' AND address = ?";
            let item: String = reader.db.value(sql, [template])?.ok_or_else(unknown)?;
            reader.named(Kind::Resource, &item)?.ok_or_else(unknown)?
        };
        let (resource, address) =
            served.renderer.item().resource().zip(served.renderer.address()).ok_or_else(unknown)?;
        if !address.variables().any(|variable| variable == name) {
            bail!(Invalid, "{template} has no variable “{name}”", template, name);
        }
        let candidates = match resource.content {
            Content::LinkedFolder { .. } => self.linked_paths(served.id)?,
            _ => completion::of_variable(resource, address, name, chosen),
        };
        Ok(Completions::among(candidates, typed))
    }
}
