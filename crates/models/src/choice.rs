//! Makes out which resource a model picked, from words that may be loose.

use std::collections::{BTreeSet, HashMap};

use cuebook_core::{Values, address::Address, listing::ListedResource};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "ModelChoice")]
pub enum Choice {
    /// A listed address, or a listed template filled in.
    Resource { uri: String },
    /// A template, with its blanks left in.
    Unfilled { uri: String },
    /// The model said that none fits.
    Nothing,
    /// It named none of them, or several.
    Unclear,
}

const QUOTES: &str = "\"`*<>[]“”‘’「」《》（）：，。";
const STOPS: [char; 9] = ['.', ',', ';', ':', '!', '?', '(', ')', '\''];

impl Choice {
    /// Never guesses: a wrong pick would be scored as the model's own.
    pub fn of_reply(reply: &str, resources: &[ListedResource]) -> Self {
        let list = List::new(resources);
        let first_word = reply.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        let says_none = first_word.is_some_and(|word| word.eq_ignore_ascii_case("none"));
        // An address on a line of its own outweighs those that an explanation mentions.
        let mut found: BTreeSet<_> =
            reply.lines().filter_map(|line| list.by_address(line.trim())).collect();
        if says_none && found.is_empty() {
            return Self::Nothing;
        }
        if found.is_empty() {
            found.extend(reply.split(is_gap).filter_map(|word| list.by_address(word)));
        }
        if found.is_empty() {
            // A name counts only where it is set apart, since names are also ordinary words.
            let set_apart = reply.split(|c| "\n:".contains(c) || QUOTES.contains(c));
            found.extend(set_apart.flat_map(|words| list.by_name(words)));
        }
        found.pop_first().filter(|_| found.is_empty()).unwrap_or(Self::Unclear)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || QUOTES.contains(c)
}

#[derive(Default)]
struct List<'a> {
    addresses: HashMap<&'a str, Choice>,
    names: HashMap<String, Vec<&'a str>>,
    templates: Vec<Address>,
}

impl<'a> List<'a> {
    fn new(resources: &'a [ListedResource]) -> Self {
        let mut list = Self::default();
        for ListedResource { uri, name, title, .. } in resources {
            let template = uri.contains('{').then(|| Address::parse(uri).ok()).flatten();
            let choice = match &template {
                None => Choice::Resource { uri: uri.clone() },
                Some(template) if template.required_variables().next().is_none() => {
                    Choice::Resource { uri: template.expand(&Values::new()) }
                }
                Some(_) => Choice::Unfilled { uri: uri.clone() },
            };
            list.addresses.insert(uri, choice);
            list.templates.extend(template);
            for label in [name, title].map(|label| fold(label)) {
                if !label.is_empty() {
                    list.names.entry(label).or_default().push(uri);
                }
            }
        }
        list
    }

    fn by_address(&self, word: &str) -> Option<Choice> {
        let bare = word.trim_matches(|c| is_gap(c) || STOPS.contains(&c));
        let listed = [word, bare].iter().find_map(|word| self.addresses.get(word)).cloned();
        listed.or_else(|| {
            let fills = !bare.contains(|c: char| c.is_whitespace() || c == '{')
                && self.templates.iter().any(|template| template.matches(bare).is_some());
            fills.then(|| Choice::Resource { uri: bare.into() })
        })
    }

    fn by_name(&self, words: &str) -> impl Iterator<Item = Choice> + use<'_, 'a> {
        self.names.get(&fold(words)).into_iter().flatten().map(|uri| self.addresses[uri].clone())
    }
}

fn fold(label: &str) -> String {
    label.trim().trim_matches(STOPS).to_lowercase()
}
