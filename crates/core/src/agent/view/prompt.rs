//! A prompt's way from the menu to the model.

use super::{
    Block, ClientView, Grade, Handled, Mark, Screen, Speaker, Split, Verdict, blocks, line, wording,
};
use crate::{
    Phrase, Result, Values,
    agent::{
        Adapted, Change, ChangeKind, Entry, Menu, Profile, Reach, Spelling, Turns, Wording, adapt,
        interface::fill, tools,
    },
    item::{Argument, ValueType},
    lint::unrun_directives,
    phrase,
    render::{Library, Options, Rendered, RenderedMessage, Renderer},
    summary::shorten,
    text::json_escaped,
};

const EXCERPT_CHARS: usize = 80;
const PLAIN_WORDS: &str = "some words";

/// A prompt with the values to try. A required argument without one gets its name as a stand-in.
pub struct PromptTrial<'a> {
    /// The name under which the workspace is published.
    pub server: &'a str,
    pub renderer: &'a Renderer,
    pub library: &'a dyn Library,
    pub values: &'a Values,
    pub options: Options,
}

impl PromptTrial<'_> {
    /// `typed` is what follows the command. Without it, that is written from the values.
    pub fn view(&self, profile: &Profile, typed: Option<&str>) -> ClientView {
        let mut view = ClientView::new(profile);
        for (_, note) in unrun_directives(self.renderer.item()) {
            view.judge([Verdict::Unrun]);
            view.note(Grade::Warn, note);
        }
        let outcome = match &profile.interface.menu {
            Some(menu) if menu.lists_prompt(self.arguments().len()) => {
                self.by_menu(&mut view, profile, menu, typed)
            }
            None if matches!(profile.support.prompts, Reach::All | Reach::Unknown) => {
                self.deliver(&mut view, profile, &self.wanted())
            }
            _ => self.by_tools(&mut view, profile),
        };
        match outcome {
            Ok(()) => view,
            Err(error) => view.failed(Verdict::Fails, error.phrase),
        }
    }

    /// The messages before any agent has had a say.
    pub fn as_written(&self) -> Result<Vec<Block>> {
        let messages = self.render(&self.wanted())?;
        Ok(messages
            .iter()
            .map(|message| Block::of(message.role.into(), &message.content))
            .collect())
    }

    fn by_tools(&self, view: &mut ClientView, profile: &Profile) -> Result<()> {
        let agent = profile.name;
        if profile.interface.menu.is_some() {
            view.judge([Verdict::NotInMenu]);
            view.note(Grade::Warn, phrase!("{agent} hides a prompt with two or more arguments. Ask the model for it by name", agent));
        } else {
            view.judge([Verdict::Tools]);
            view.note(
                Grade::Logic,
                phrase!(
                    "A person cannot start a prompt in {agent}. Ask the model for it by name",
                    agent
                ),
            );
        }
        view.blocks = fetched(self.render(&self.wanted())?);
        Ok(())
    }

    fn by_menu(
        &self,
        view: &mut ClientView,
        profile: &Profile,
        menu: &Menu,
        typed: Option<&str>,
    ) -> Result<()> {
        let (agent, wanted) = (profile.name, self.wanted());
        let screen = view.screen.insert(self.screen(profile, menu));
        if menu.spelling == Spelling::OneWord && self.renderer.item().name.contains(' ') {
            view.judge([Verdict::OutOfReach]);
            view.failure = Some(phrase!(
                "{agent} lists a name with a space, but cannot run it. Rename the prompt",
                agent
            ));
            return Ok(());
        }
        if menu.entry == Entry::Unknown {
            return self.deliver(view, profile, &wanted);
        }
        let line =
            typed.map_or_else(|| line::write(menu.entry, self.arguments(), &wanted), str::to_owned);
        screen.split = Split::of(menu.entry, self.arguments(), &line);
        screen.typed = Some(line);
        let given = screen.split.given();
        // A line that the user typed is not meant to match the values.
        let is_altered = |argument: &&Argument| {
            typed.is_none() && given.get(&argument.name) != wanted.get(&argument.name)
        };
        for Argument { name, .. } in self.arguments().iter().filter(is_altered) {
            view.judge([Verdict::LosesWords]);
            let note = phrase!(
                "The value of “{name}” does not survive being typed in {agent}",
                name,
                agent
            );
            view.note(Grade::Warn, note);
        }
        if let Some(note) = self.lost_words(agent, menu.entry) {
            // A prompt that provides for getting no values is whole without them.
            let is_extra = |a: &Argument| !a.required && self.renderer.has_logic(&[&a.name]);
            if self.arguments().iter().all(is_extra) {
                view.note(
                    Grade::Plain,
                    phrase!("It needs no words after it. If you add some").because(note),
                );
            } else {
                view.judge([Verdict::LosesWords]);
                view.note(Grade::Warn, note);
            }
        }
        self.deliver(view, profile, &given)
    }

    /// What goes wrong for a person who just types words after the command.
    fn lost_words(&self, agent: &str, entry: Entry) -> Option<Phrase> {
        let (arguments, first) = (self.arguments(), self.arguments().first()?);
        let takes_free_text = arguments.len() == 1 && first.value_type == ValueType::LongText;
        let takes_no_words = entry == Entry::Flags && arguments.iter().all(|a| !a.required);
        let (name, values) =
            (&first.name, Values::from([(first.name.clone(), PLAIN_WORDS.into())]));
        let survives = |line: &str| Split::of(entry, arguments, line).given() == values;
        let line = line::write(entry, arguments, &values);
        if takes_no_words {
            Some(phrase!(
                "{agent} gives plain words only to required arguments. Tick Required, or type {line}",
                agent,
                line
            ))
        } else if !takes_free_text || survives(PLAIN_WORDS) {
            None
        } else if survives(&line) {
            Some(phrase!(
                "{agent} puts only the first word in “{name}”, unless you type {line}",
                agent,
                name,
                line
            ))
        } else {
            Some(phrase!("In {agent}, the value of “{name}” cannot hold a space", agent, name))
        }
    }

    fn screen(&self, profile: &Profile, menu: &Menu) -> Screen {
        let item = self.renderer.item();
        let name = menu.spelling.apply(&item.name);
        let names = [("server", self.server), ("name", &*name)];
        let mut description = item.description.clone();
        if menu.lists_arguments && !self.arguments().is_empty() {
            let names = Vec::from_iter(self.arguments().iter().map(|argument| &*argument.name));
            description += &format!(" (arguments: {})", names.join(", "));
        }
        Screen {
            terminal: profile.interface.terminal,
            opener: menu.opener,
            label: fill(menu.row, &names),
            description: description.trim().to_owned(),
            description_lines: menu.description_lines,
            command: fill(menu.command, &names),
            ..Screen::default()
        }
    }

    fn deliver(&self, view: &mut ClientView, profile: &Profile, given: &Values) -> Result<()> {
        let (agent, style) = (profile.name, profile.interface.wording);
        let expands = profile.support.expands_prompts;
        let (values, options) = if expands { self.placeholders() } else { self.request(given) };
        let Adapted { prompt, changes } = adapt(
            profile,
            self.renderer,
            &values,
            self.library,
            Options { trace: false, ..options },
        )?;
        let screen = view.screen.clone().unwrap_or_default();
        view.blocks = wording::blocks(style, self.server, &screen, &prompt.messages);

        let mut verdicts = Vec::from_iter(changes.iter().map(|change| Verdict::from(change.kind)));
        let is_routed = changes.iter().any(|c| c.kind == ChangeKind::Routed && c.source.is_none());
        for change in &changes {
            let grade = if is_routed { Grade::Logic } else { Mark::from(change.kind).grade };
            view.note(grade, change.reason.clone());
        }
        // An agent that fills values in itself sends its text even when the server would refuse them.
        let written = self.render(given);
        if is_routed {
            verdicts.push(Verdict::Tools);
            blocks::mark_origins(&mut view.blocks, &[], str::to_owned);
            match written {
                Ok(written) => view.blocks.extend(fetched(written)),
                Err(error) => view.note(Grade::Error, error.phrase),
            }
        } else if let Ok(written) = written {
            let spell = if style == Wording::Quoted { json_escaped } else { str::to_owned };
            blocks::mark_origins(&mut view.blocks, &written, spell);
            view.handled = handled(&written, &changes);
        }
        if style == Wording::Quoted {
            verdicts.push(Verdict::Quoted);
            view.note(Grade::Plain, phrase!("{agent} sends the text as a JSON string", agent));
        }
        if profile.support.turns == Turns::Unknown {
            verdicts.push(Verdict::Approximate);
            view.note(
                Grade::Plain,
                phrase!(
                    "This is what Cuebook serves. What {agent} then does with it is not documented",
                    agent
                ),
            );
        }
        view.judge(verdicts);
        if view.gravest == Verdict::Intact {
            view.note(Grade::Live, phrase!("Every message arrives with its text and role"));
        }
        Ok(())
    }

    fn arguments(&self) -> &[Argument] {
        self.renderer.item().prompt().map_or(&[], |prompt| &prompt.arguments)
    }

    fn wanted(&self) -> Values {
        let value = |argument: &Argument| {
            let given = self.values.get(&argument.name).filter(|value| !value.is_empty()).cloned();
            let value = given.or_else(|| argument.required.then(|| argument.stand_in()))?;
            Some((argument.name.clone(), value))
        };
        self.arguments().iter().filter_map(value).collect()
    }

    /// Leaves stand-ins to the renderer, which does not hold them to a type.
    fn request(&self, given: &Values) -> (Values, Options) {
        let mut values = given.clone();
        for argument in self.arguments().iter().filter(|argument| argument.required) {
            values.retain(|name, value| *name != argument.name || *value != argument.stand_in());
        }
        let stand_in_for_missing = values.len() < given.len();
        (values, Options { stand_in_for_missing, ..self.options })
    }

    fn placeholders(&self) -> (Values, Options) {
        let numbered = self.arguments().iter().zip(1..);
        (numbered.map(|(a, number)| (a.name.clone(), format!("${number}"))).collect(), self.options)
    }

    fn render(&self, given: &Values) -> Result<Vec<RenderedMessage>> {
        let (values, options) = self.request(given);
        Ok(self.renderer.prompt(&values, self.library, options)?.messages)
    }
}

fn fetched(messages: Vec<RenderedMessage>) -> Vec<Block> {
    let result = tools::prompt_result(messages.clone());
    let mut blocks = Vec::from_iter(result.iter().map(|content| Block::of(Speaker::Tool, content)));
    blocks::mark_origins(&mut blocks, &messages, str::to_owned);
    blocks
}

/// A row for each message that was changed, with the gravest of its changes.
fn handled(written: &[RenderedMessage], changes: &[Change]) -> Vec<Handled> {
    let row = |from_one: &[RenderedMessage]| {
        let RenderedMessage { content, source, .. } = from_one.first()?;
        let own = changes.iter().filter(|change| change.source == Some(*source));
        let kind = own.map(|change| change.kind).max_by_key(|kind| Verdict::from(*kind))?;
        let excerpt = match content {
            Rendered::Text { text, .. } => text,
            Rendered::Image { mime_type, .. } => mime_type,
            Rendered::Audio { name, .. } => name,
            Rendered::Resource { contents } => &contents.uri,
            Rendered::Link { resource } => &resource.uri,
        };
        Some(Handled {
            number: source + 1,
            excerpt: shorten(excerpt, EXCERPT_CHARS),
            mark: kind.into(),
        })
    };
    written.chunk_by(|a, b| a.source == b.source).filter_map(row).collect()
}
