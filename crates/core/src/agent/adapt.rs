use super::{Change, ChangeKind, Entry, Profile, Reach, content, expansion, tools, turns};
use crate::{
    Context, Phrase, Result, Values,
    item::{Argument, Item, Role},
    phrase,
    render::{Library, Options, Rendered, RenderedMessage, RenderedPrompt, Renderer},
};

/// A prompt as it is served to one agent. Text that was changed has no `pieces`.
#[derive(Debug, Clone, PartialEq)]
pub struct Adapted {
    pub prompt: RenderedPrompt,
    pub changes: Vec<Change>,
}

/// Renders a prompt so that all of it reaches the model, or the model learns where to fetch it.
pub fn adapt(
    profile: &Profile,
    renderer: &Renderer,
    values: &Values,
    library: &dyn Library,
    options: Options,
) -> Result<Adapted> {
    if profile.support.prompts == Reach::None {
        let prompt = renderer.prompt(values, library, options)?;
        return Ok(Adapted { prompt, changes: Vec::new() });
    }
    let item = renderer.item();
    let mut values = values.clone();
    let mut changes = Vec::new();
    let mut obstacle = None;
    if profile.support.expands_prompts {
        let marked = expansion::mark_placeholders(item, &mut values);
        obstacle = expansion::obstacle(profile, renderer, &marked);
    }
    let fetch = tools::get_prompt(item, &values);

    let mut prompt = if let Some(reason) = obstacle {
        changes.push(ChangeKind::Routed.overall(reason));
        let text = format!(
            "My request is a saved prompt. Follow it as if I wrote it here. To get it, {fetch}"
        );
        let message =
            RenderedMessage { role: Role::User, content: Rendered::text(text), source: 0 };
        RenderedPrompt { description: item.description.clone(), messages: vec![message] }
    } else {
        renderer.prompt(&values, library, options).or_else(|error| {
            match quoting_advice(profile, item, &values) {
                Some(advice) => Err(error).context(|| advice),
                None => Err(error),
            }
        })?
    };
    content::replace_dropped(profile, &mut prompt.messages, fetch, library, &mut changes)?;
    turns::arrange(profile, &mut prompt.messages, &mut changes);
    if profile.support.expands_prompts {
        expansion::defuse(profile, &mut prompt.messages, &mut changes);
    }
    Ok(Adapted { prompt, changes })
}

/// In an agent that deals out words, a value of the wrong type is mostly the rest of another.
fn quoting_advice(profile: &Profile, item: &Item, values: &Values) -> Option<Phrase> {
    profile.interface.menu.as_ref().filter(|menu| menu.entry == Entry::Words)?;
    let arguments = &item.prompt()?.arguments;
    let is_refused = |argument: &Argument| {
        values.get(&argument.name).is_some_and(|value| argument.convert(value).is_err())
    };
    arguments.iter().skip(1).find(|argument| is_refused(argument)).map(|Argument { name, .. }| {
        let order = Vec::from_iter(arguments.iter().map(|argument| &*argument.name)).join(", ");
        phrase!("The value of “{name}” does not fit. Type {order} in this order, with quotes around several words", name, order)
    })
}
