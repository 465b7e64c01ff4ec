//! One HTML page of what agents get from a workspace. It has no script and loads nothing.

use std::{
    fs,
    io::{BufWriter, Write},
    path::Path,
};

use cuebook_core::{
    Context, Phrase, Progress, Result,
    agent::PROFILES,
    agent::view::{Block, ClientView, Speaker, count_and_cut},
    bail,
    item::{Argument, Item, label},
    phrase,
};
use cuebook_workspace::{Catalog, ItemId, Workspace};
use minijinja::{Environment, Value, value::Serde};
use serde::Serialize;

use crate::{file, views};

/// Of each block.
const SHOWN_CHARS: usize = 20_000;

/// The window's own styles, so that the two cannot drift apart.
const THEME: &str = include_str!("../../../../ui/src/kit/theme.css");
const STYLES: [&str; 5] = [
    include_str!("../../../../ui/src/kit/tones.css"),
    include_str!("../../../../ui/src/kit/surfaces.css"),
    include_str!("../../../../ui/src/kit/display.css"),
    include_str!("../../../../ui/src/clients/clients.css"),
    include_str!("page.css"),
];

#[derive(Serialize)]
struct Opening<'a> {
    title: &'a str,
    instructions: &'a str,
    styles: String,
    /// Each item's kind and label.
    index: Vec<(&'a str, &'a str)>,
}

#[derive(Serialize)]
struct Article<'a> {
    number: usize,
    label: &'a str,
    name: &'a str,
    description: &'a str,
    arguments: &'a [Argument],
    /// `None` if it cannot be rendered.
    written: Option<Vec<Block>>,
    clients: Vec<ClientView>,
}

/// Writes the page, replacing any earlier one, and gives the number of items on it.
pub fn share(
    workspace: &Workspace,
    catalog: &Catalog,
    path: &Path,
    progress: &Progress,
) -> Result<usize> {
    let attempt = || phrase!("Cannot write {path}", path = path.display());
    // This also keeps a slip of the hand from replacing the workspace itself.
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "html" && extension != "htm" {
        bail!(
            Invalid,
            "The name of a page ends in .html, and {path} does not",
            path = path.display()
        );
    }
    progress.begin(phrase!("Reading items"), None)?;
    let mut items = workspace.read(|store| views::served(store, store.items()?))?;
    items.sort_by_cached_key(|(_, item)| (item.kind(), item.label().to_lowercase()));
    catalog.refresh()?;

    let path = std::path::absolute(path).context(attempt)?;
    let create = |name: &Path| fs::File::create_new(name);
    let mut page =
        tempfile::Builder::new().make_in(file::folder_of(&path), create).context(attempt)?;
    write(&mut BufWriter::new(&mut page), catalog, &items, progress).context(attempt)?;
    page.persist(&path).context(attempt)?;
    Ok(items.len())
}

fn write(
    out: &mut impl Write,
    catalog: &Catalog,
    items: &[(ItemId, Item)],
    progress: &Progress,
) -> Result<()> {
    progress.begin(phrase!("Writing the page"), Some(items.len()))?;
    let mut templates = Environment::new();
    templates.add_filter("say", say);
    // The extension is what makes MiniJinja escape every value.
    templates.add_template("opening.html", include_str!("opening.html"))?;
    templates.add_template("article.html", include_str!("article.html"))?;

    let info = catalog.info();
    let opening = Opening {
        title: label(&info.title, &info.name),
        instructions: &info.instructions,
        styles: styles(),
        index: items.iter().map(|(_, item)| (item.kind().as_str(), item.label())).collect(),
    };
    out.write_all(templates.get_template("opening.html")?.render(Serde(&opening))?.as_bytes())?;
    for ((id, item), number) in items.iter().zip(1..) {
        let article = article(catalog, *id, item, number);
        out.write_all(templates.get_template("article.html")?.render(Serde(&article))?.as_bytes())?;
        progress.advance()?;
    }
    out.write_all(b"</main></body></html>\n")?;
    Ok(out.flush()?)
}

fn article<'a>(catalog: &Catalog, id: ItemId, item: &'a Item, number: usize) -> Article<'a> {
    let views::Views { written, mut clients } = views::of_served(catalog, id, item, PROFILES);
    // An error can name a path on this computer, so an item that has one gets no views.
    let mut written = written.ok();
    clients.retain(|_| written.is_some());
    written.iter_mut().flatten().for_each(|block| block.cut(SHOWN_CHARS));
    count_and_cut(&mut clients, SHOWN_CHARS);
    // What arrives unchanged is on the page once, not once for each agent.
    for view in &mut clients {
        if item.resource().is_some()
            || view.blocks.iter().all(|block| block.speaker == Speaker::Tool)
        {
            view.blocks.clear();
        }
    }
    Article {
        number,
        label: item.label(),
        name: item.resource().map_or(&item.name, |resource| &resource.uri),
        description: &item.description,
        arguments: item.prompt().map_or(&[], |prompt| &prompt.arguments),
        written,
        clients,
    }
}

/// With no script to choose a theme, the system's choice does.
fn styles() -> String {
    let dark = THEME.replace(r#":root[data-theme="dark"]"#, ":root");
    format!("{THEME}@media (prefers-color-scheme: dark) {{\n{dark}}}\n{}", STYLES.concat())
}

fn say(phrase: &Value) -> Option<String> {
    let phrase: Phrase = serde_json::to_value(phrase).and_then(serde_json::from_value).ok()?;
    Some(phrase.to_string())
}
