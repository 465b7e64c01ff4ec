use std::{fs, path::Path};

use cuebook_core::{item::Content, summary::Summary};

use crate::support::*;

fn link_folder(f: &Fixture, path: &Path) {
    let overrides =
        [("b.md".into(), Summary { title: "Mine".into(), ..Summary::default() })].into();
    f.add(holding(
        "docs",
        "docs://{+path}",
        Content::LinkedFolder { path: path.to_str().unwrap().into(), overrides },
    ));
}

#[test]
fn a_link_is_served_only_once_this_user_approves_it() {
    let f = Fixture::new();
    let path = f.write("notes.txt", "secret");
    f.add(holding(
        "notes",
        "a://notes",
        Content::LinkedFile { path: path.to_str().unwrap().into() },
    ));
    assert!(f.read("a://notes").starts_with("NotAllowed"));
    f.workspace.allow(&path).unwrap();
    assert_eq!(f.read("a://notes"), "secret");
}

#[test]
fn a_folder_lists_its_documents_by_what_they_say_of_themselves() {
    let f = Fixture::new();
    f.write("docs/支付 a.md", "\u{feff}# Pay\r\n\r\nRefunds too.");
    f.write("docs/b.md", "# Theirs\n\nKept.");
    f.workspace.allow(&f.folder.path().join("docs")).unwrap();
    link_folder(&f, &f.folder.path().join("docs"));
    let listed = f.catalog.list_resources(None).unwrap().entries;
    assert_eq!(
        Vec::from_iter(listed.iter().map(|r| [&*r.uri, &r.title, &r.description])),
        [
            ["docs://%E6%94%AF%E4%BB%98%20a.md", "Pay", "Refunds too."],
            ["docs://b.md", "Mine", "Kept."]
        ]
    );
    assert_eq!(f.catalog.search("refunds", 5).unwrap().len(), 1);
    assert_eq!(
        f.catalog.complete_variable("docs://{+path}", "path", "支", &[].into()).unwrap().values,
        ["支付 a.md"]
    );
}

#[test]
#[cfg(unix)]
fn nothing_leads_out_of_a_folder_or_to_what_it_withholds() {
    use std::os::unix::fs::symlink;
    let f = Fixture::new();
    let outside = f.write("outside.txt", "secret");
    for withheld in [".env", ".git/config", "build/out.txt", "sub/key.pem"] {
        f.write(&format!("docs/{withheld}"), "secret");
    }
    f.write("docs/.gitignore", "build/\n*.pem\n!.env\n");
    let docs = f.write("docs/a.txt", "public").parent().unwrap().to_owned();
    symlink(&outside, docs.join("out.txt")).unwrap();
    symlink(f.folder.path(), docs.join("up")).unwrap();
    symlink(".env", docs.join("env.txt")).unwrap();
    symlink("a.txt", docs.join("alias.txt")).unwrap();
    f.workspace.allow(&docs).unwrap();
    link_folder(&f, &docs);

    assert_eq!(f.uris(), ["docs://a.txt", "docs://alias.txt"]);
    assert_eq!(f.read("docs://alias.txt"), "public");
    let escapes = [
        "../outside.txt",
        "%2E%2E%2Foutside.txt",
        outside.to_str().unwrap(),
        "out.txt",
        "up/outside.txt",
    ];
    for path in
        escapes.iter().chain(&[".env", ".git/config", "build/out.txt", "sub/key.pem", "env.txt"])
    {
        assert!(f.read(&format!("docs://{path}")).starts_with("NotFound"), "{path}");
    }
    f.add(holding(
        "env",
        "a://env",
        Content::LinkedFile { path: docs.join(".env").to_str().unwrap().into() },
    ));
    assert!(f.read("a://env").starts_with("NotAllowed"));
}

#[test]
fn a_folder_does_not_serve_the_workspace_or_the_token() {
    let f = Fixture::new();
    f.write("a.txt", "x");
    f.workspace.allow(f.folder.path()).unwrap();
    link_folder(&f, f.folder.path());
    assert_eq!(f.uris(), ["docs://a.txt"]);
    for path in ["w.cuebook", "w.cuebook-wal", "home/state.sqlite"] {
        assert!(f.read(&format!("docs://{path}")).starts_with("NotFound"), "{path}");
    }
}

#[test]
fn a_linked_file_is_followed_through_renames_and_absence() {
    let f = Fixture::new();
    let path = f.write("data/live.txt", "1");
    f.workspace.allow(&path).unwrap();
    f.add(holding("live", "a://live", Content::LinkedFile { path: path.to_str().unwrap().into() }));
    f.uris();
    let (subscription, lists, feed) =
        (f.catalog.subscribe("a://live"), f.catalog.versions(), f.follow());

    fs::rename(f.write("data/.live.tmp", "2"), &path).unwrap();
    feed.until(|| subscription.version() == 1);
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    feed.until(|| subscription.version() == 2);
    assert!(f.read("a://live").contains("missing"));
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::rename(f.write("data/.live.tmp", "3"), &path).unwrap();
    feed.until(|| subscription.version() == 3);
    assert_eq!((f.read("a://live"), f.catalog.versions()), ("3".into(), lists));
}

#[test]
fn a_linked_folder_is_followed_into_new_subfolders() {
    let f = Fixture::new();
    let docs = f.write("docs/a.txt", "1").parent().unwrap().to_owned();
    f.workspace.allow(&docs).unwrap();
    link_folder(&f, &docs);
    f.uris();
    let feed = f.follow();

    f.write("docs/new/deep/c.txt", "1");
    feed.until(|| f.uris() == ["docs://a.txt", "docs://new/deep/c.txt"]);
    fs::rename(docs.join("new"), docs.join("moved")).unwrap();
    feed.until(|| f.uris() == ["docs://a.txt", "docs://moved/deep/c.txt"]);
    let subscription = f.catalog.subscribe("docs://moved/deep/c.txt");
    f.write("docs/moved/deep/c.txt", "2");
    feed.until(|| subscription.version() > 0);
    f.write("docs/.gitignore", "a.txt");
    feed.until(|| f.uris() == ["docs://moved/deep/c.txt"]);
}
