//! The grid and the shared page, on real workspace files.

use std::{fs, path::Path, sync::Arc};

use cuebook_agents::{share, views};
use cuebook_core::{
    ErrorKind, Progress,
    agent::{PROFILES, Profile},
    item::Kind,
};
use cuebook_workspace::{Catalog, Home, ItemId, Workspace};
use tempfile::TempDir;

pub struct Desk {
    root: TempDir,
    pub workspace: Workspace,
    pub catalog: Arc<Catalog>,
}

impl Desk {
    pub fn importing(folder: &Path) -> Self {
        let root = tempfile::tempdir().unwrap();
        let (path, home) = (root.path().join("w.cuebook"), Home::at(root.path().join("home")));
        let workspace = Workspace::open_or_create(&path, &home).unwrap();
        let report = cuebook_exchange::import(&workspace, &[folder.to_owned()]).unwrap();
        assert!(!report.entries.iter().any(|entry| entry.needs_attention()), "{report:?}");
        Self { catalog: Catalog::open(&path, &home).unwrap(), root, workspace }
    }

    /// The files are gone again by the time it returns.
    fn with(files: &[(&str, &str)]) -> Self {
        let source = tempfile::tempdir().unwrap();
        for (path, text) in files {
            crate::support::write(&source.path().join(path), text);
        }
        Self::importing(source.path())
    }

    pub fn id(&self, kind: Kind, name: &str) -> ItemId {
        let items = self.workspace.read(|store| store.items()).unwrap();
        items.iter().find(|item| item.kind == kind && item.name == name).unwrap().id
    }

    fn page(&self) -> (usize, String) {
        let path = self.root.path().join("page.html");
        (
            share(&self.workspace, &self.catalog, &path, &Progress::default()).unwrap(),
            fs::read_to_string(path).unwrap(),
        )
    }
}

fn mixed() -> Desk {
    let desk = Desk::with(&[
        ("prompts/live.md", "Live text"),
        (
            "prompts/held.md",
            "---\nmode: held\ntitle: SECRET\nreleased: { name: held, body: Released text }\n---\nSECRET",
        ),
        ("prompts/SECRET-hidden.md", "---\nmode: hidden\n---\nSECRET"),
        ("prompts/SECRET-trashed.md", "SECRET"),
        ("prompts/embeds.md", "<!-- user resource: docs://keys -->"),
        ("resources/keys.yaml", "uri: docs://keys\nmode: hidden\ntext: SECRET"),
        ("resources/gone.yaml", "uri: docs://gone\nlink: ../SECRET.txt"),
        ("SECRET.txt", "text"),
        ("snippets/unused.md", "SECRET"),
    ]);
    let trashed = desk.id(Kind::Prompt, "SECRET-trashed");
    desk.workspace.edit(|edit| edit.trash(trashed)).unwrap();
    desk
}

#[test]
fn the_page_has_only_what_agents_get() {
    let (count, page) = mixed().page();
    assert_eq!(count, 4);
    assert!(page.contains("Live text") && page.contains("Released text"));
    assert!(!page.contains("SECRET"));
}

#[test]
fn the_grid_has_only_what_agents_get() {
    let desk = mixed();
    let names = ["live", "SECRET-hidden", "embeds", "SECRET-trashed"];
    let ids = names.map(|name| desk.id(Kind::Prompt, name));
    let rows = views::grid(&desk.workspace, &desk.catalog, &ids, PROFILES).unwrap();
    let first =
        Vec::from_iter(rows.iter().map(|row| (row.id, row.cells[0].verdict.text.to_string())));
    assert_eq!(first, [(ids[0], "as written".into()), (ids[2], "fails".into())]);
}

#[test]
fn text_on_the_page_stays_text() {
    let tag = "</title></style><x-tag a=\"b\">";
    let argument =
        format!("{{ name: a, description: '{tag}', default: '{tag}', choices: ['{tag}'] }}");
    let about = format!("name: '{tag}'\ntitle: '{tag}'\ndescription: '{tag}'");
    let (count, page) = Desk::with(&[
        ("workspace.yaml", &format!("name: w\ntitle: '{tag}'\ninstructions: '{tag}'")),
        (
            "prompts/p.md",
            &format!(
                "---\n{about}\narguments: [{argument}]\n---\n{{{{ a }}}}\n<!-- assistant -->\n{tag}"
            ),
        ),
        (
            "resources/r.yaml",
            &format!("uri: docs://r\n{about}\nmimeType: text/html\ntext: '{tag}'"),
        ),
    ])
    .page();
    assert_eq!(count, 2);
    assert!(page.contains("&lt;x-tag"));
    for absent in ["<x-tag", "&amp;lt;", "<script", "url(", "@import", " src="] {
        assert!(!page.contains(absent), "{absent}");
    }
}

#[test]
fn a_page_never_replaces_the_workspace() {
    let desk = mixed();
    let refusal =
        share(&desk.workspace, &desk.catalog, desk.workspace.path(), &Progress::default())
            .unwrap_err();
    assert!(refusal.to_string().contains("ends in .html"));
}

#[test]
fn a_cancelled_page_leaves_the_earlier_one_and_no_other_file() {
    let (desk, folder) = (mixed(), tempfile::tempdir().unwrap());
    let path = crate::support::write(&folder.path().join("page.html"), "Earlier");
    let halfway = Progress::new(|headway| headway.done < 2);
    let error = share(&desk.workspace, &desk.catalog, &path, &halfway).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Cancelled);
    assert_eq!(fs::read_to_string(path).unwrap(), "Earlier");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_prompts_that_a_menu_hides_are_counted() {
    let desk = Desk::with(&[
        ("prompts/one.md", "---\narguments: [a]\n---\n{{ a }}"),
        ("prompts/two.md", "---\narguments: [a, b]\n---\n{{ a }}{{ b }}"),
        ("prompts/unserved.md", "---\narguments: [a, b]\nmode: hidden\n---\n{{ a }}{{ b }}"),
    ]);
    let warning = |id| views::menu_warning(&desk.catalog, Profile::with_id(id).unwrap()).unwrap();
    assert!(warning("zed").unwrap().to_string().ends_with("1 of 2"));
    assert_eq!(warning("claude-code"), None);
}
