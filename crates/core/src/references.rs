//! What an item takes from other items, and how those references follow a rename.

use std::collections::BTreeSet;

use crate::{
    address::{Address, canonical},
    item::{Body, Item},
    template,
};

impl Item {
    pub fn included_snippets(&self) -> BTreeSet<String> {
        self.templates().into_iter().flat_map(|(_, source)| template::snippets_in(source)).collect()
    }

    /// What the item embeds or links to, as addresses with a variable for each `{{ }}` tag. A URI
    /// that is wholly computed has no address, and is left out.
    pub fn used_addresses(&self) -> BTreeSet<String> {
        (self.templates().into_iter())
            .filter(|(field, _)| self.is_uri(*field))
            .filter_map(|(_, source)| {
                template::with_stand_ins(source.trim(), |n| format!("{{v{n}}}"))
            })
            .map(|(address, _)| address)
            .filter(|address| Address::parse(address).is_ok())
            .collect()
    }

    /// Renames an argument together with its uses.
    pub fn rename_argument(&mut self, index: usize, new: &str) {
        let Body::Prompt(prompt) = &mut self.body else { return };
        let taken = |name: &str| {
            prompt.arguments.iter().enumerate().any(|(i, a)| i != index && a.name == name)
        };
        let Some(old) = prompt.arguments.get(index).map(|argument| argument.name.clone()) else {
            return;
        };
        // Uses that were merged with another argument's could not be told apart again.
        let follow = template::is_variable_name(new) && !taken(new) && !taken(&old);
        new.clone_into(&mut prompt.arguments[index].name);
        if follow {
            self.edit_templates(|_, source| template::rename_variable(source, &old, new));
        }
    }

    /// The old and the new name, if exactly one argument has changed its name since `before`.
    pub fn renamed_argument<'a>(&'a self, before: &'a Item) -> Option<(&'a str, &'a str)> {
        let (old, new) = (&before.prompt()?.arguments, &self.prompt()?.arguments);
        let mut changed = old.iter().zip(new).filter(|(old, new)| old.name != new.name);
        let (was, is) = changed.next().filter(|_| old.len() == new.len())?;
        changed.next().is_none().then_some((&was.name, &is.name))
    }

    pub fn follow_snippet(&mut self, old: &str, new: &str) {
        self.edit_templates(|_, source| template::rename_snippet(source, old, new));
    }

    pub fn follow_address(&mut self, old: &Address, new: &Address) {
        let templates = self.templates().into_iter().map(|(field, _)| field);
        let uris: Vec<_> = templates.filter(|field| self.is_uri(*field)).collect();
        self.edit_templates(|field, source| {
            moved(source, old, new).filter(|_| uris.contains(&field))
        });
    }
}

/// Carries a URI with `{{ }}` tags from one address to another, by matching it with a word in
/// place of each tag.
fn moved(source: &str, old: &Address, new: &Address) -> Option<String> {
    let stand_in = |n| format!("~tag{n}~");
    let (uri, tags) = template::with_stand_ins(source.trim(), stand_in)?;
    let mut values = old.matches(&uri)?;
    // A variable that was renamed in place keeps its value.
    for (was, is) in old.variables().zip(new.variables()) {
        if !old.variables().any(|name| name == is)
            && !new.variables().any(|name| name == was)
            && let Some(value) = values.remove(was)
        {
            values.insert(is.to_owned(), value);
        }
    }
    let expanded = new.expand(&values);
    if canonical(&expanded) == canonical(&uri)
        || new.required_variables().any(|v| !values.contains_key(v))
    {
        return None;
    }
    Some(tags.iter().enumerate().fold(expanded, |uri, (n, tag)| uri.replace(&stand_in(n), tag)))
}
