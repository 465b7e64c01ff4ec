//! A resource's way to the model: attached by a person, or read by the model itself.

use super::{Block, ClientView, Grade, Screen, Speaker, Verdict, wording};
use crate::{
    Phrase,
    agent::{Files, Picker, Profile, Reach, interface::fill, tools},
    listing::ListedResource,
    phrase,
    render::{Contents, Data, Rendered},
};

/// A resource as it was read at one URI.
pub struct ResourceTrial<'a> {
    /// The name under which the workspace is published.
    pub server: &'a str,
    /// `None` if the URI is in no list, and only matches a template.
    pub entry: Option<ListedResource>,
    pub contents: Vec<Contents>,
}

impl ResourceTrial<'_> {
    pub fn view(&self, profile: &Profile) -> ClientView {
        let (mut view, agent) = (ClientView::new(profile), profile.name);
        if profile.checked_version.is_some() {
            view.basis = phrase!(
                "Approximate: the words that {agent} puts around a resource are not shown",
                agent
            );
        }
        let Some(picker) = &profile.interface.picker else {
            return self.by_model(view, profile);
        };
        view.screen = self.entry.as_ref().map(|entry| self.screen(profile, picker, entry));
        if let Some(obstacle) = self.obstacle(agent, picker) {
            view.note(Grade::Warn, obstacle);
            return self.by_model(view, profile);
        }
        view.blocks = self.as_read(Speaker::User);
        view
    }

    pub fn as_read(&self, speaker: Speaker) -> Vec<Block> {
        let contents = self.contents.iter().cloned();
        contents.map(|contents| Block::of(speaker, &Rendered::Resource { contents })).collect()
    }

    fn by_model(&self, mut view: ClientView, profile: &Profile) -> ClientView {
        let agent = profile.name;
        if profile.support.resources == Reach::All {
            view.judge([Verdict::ReadByModel]);
            view.note(
                Grade::Logic,
                phrase!("The model can read it with a tool that {agent} provides", agent),
            );
            view.blocks = self.as_read(Speaker::Tool);
            return view;
        }
        if profile.support.resources == Reach::Unknown {
            view.judge([Verdict::Approximate]);
            view.note(
                Grade::Plain,
                phrase!("What {agent} does with resources is not documented", agent),
            );
        } else {
            view.judge([Verdict::Tools]);
        }
        view.note(
            Grade::Logic,
            phrase!(
                "The model can read it with Cuebook’s {tool} tool",
                tool = tools::READ_RESOURCE
            ),
        );
        let result = tools::read_result(self.contents.clone());
        view.blocks = result.iter().map(|content| Block::of(Speaker::Tool, content)).collect();
        view
    }

    fn screen(&self, profile: &Profile, picker: &Picker, entry: &ListedResource) -> Screen {
        let ListedResource { uri, name, description, .. } = entry;
        let title = entry.label();
        let names = [("server", self.server), ("uri", uri), ("name", name), ("title", title)];
        Screen {
            terminal: profile.interface.terminal,
            opener: picker.opener,
            label: fill(picker.row, &names),
            description: description.clone(),
            description_lines: 1,
            command: fill(picker.mention, &names),
            ..Screen::default()
        }
    }

    /// Why a person cannot attach it.
    fn obstacle(&self, agent: &str, picker: &Picker) -> Option<Phrase> {
        let Some(entry) = &self.entry else {
            return Some(phrase!(
                "{agent} attaches only listed addresses. Add this one as a known value",
                agent
            ));
        };
        if let Some(end) = entry.uri.chars().find(|c| picker.mention_ends.contains(*c)) {
            return Some(phrase!(
                "In {agent} a mention ends at the “{end}” in this address",
                agent,
                end
            ));
        }
        self.contents.iter().find_map(|Contents { mime_type, data, .. }| {
            match (picker.files, data) {
                (Files::SizeNote, Data::Blob { .. }) => {
                    Some(phrase!("{agent} attaches only a note of a file’s size", agent))
                }
                (Files::Only { mime_types, bytes }, Data::Blob { base64 })
                    if !mime_types.contains(&&**mime_type)
                        || wording::byte_count(base64) > bytes =>
                {
                    Some(phrase!("{agent} does not attach a file of this type or size", agent))
                }
                _ => None,
            }
        })
    }
}
