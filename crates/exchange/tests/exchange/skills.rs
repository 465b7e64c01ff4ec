use cuebook_core::item::*;
use cuebook_exchange::{Outcome::*, import_folder};

use crate::support::{Fixture, assert_noted};

const PDF: &str = "---\nname: pdf\ndescription: Read PDFs\n---\n\nUse {{ it }}.\n";

fn served(f: &Fixture, uri: &str) -> Vec<u8> {
    f.catalog().read(uri).unwrap().remove(0).data.into_bytes()
}

#[test]
fn a_skill_imports_with_its_files_byte_for_byte() {
    let f = Fixture::new();
    f.write("pdf/SKILL.md", format!("\u{feff}{}", PDF.replace('\n', "\r\n")));
    let files: [(_, &[u8]); 3] =
        [("a b.md", b"\xef\xbb\xbfa\r\n"), ("x/gbk.txt", b"\xd5\xc5"), ("x/SKILL.md", b"")];
    for (path, bytes) in files {
        f.write(&format!("pdf/{path}"), bytes);
    }
    f.write("pdf/.env", "secret");
    assert_eq!(f.outcomes(), [Created]);
    assert_eq!(served(&f, "skill://pdf/SKILL.md"), PDF.as_bytes());
    for (path, bytes) in files {
        assert_eq!(served(&f, &cuebook_core::skill::uri("pdf", path)), bytes);
    }
    assert_eq!(f.catalog().skill("skill://pdf/SKILL.md").unwrap().resources.len(), 4);
    assert_eq!(f.outcomes(), [Unchanged]);
}

#[test]
fn a_header_that_agents_forgive_is_served_as_yaml() {
    let f = Fixture::new();
    f.write(
        "a/SKILL.md",
        "---\ndescription: Use when: asked\nargument-hint: [a] [b]\nx: no\n---\nGo",
    );
    f.import();
    let header = f.catalog().skill("skill://a/SKILL.md").unwrap().frontmatter;
    let expected = serde_json::json!({"name": "a", "description": "Use when: asked", "argument-hint": "[a] [b]", "x": "no"});
    assert_eq!(serde_json::Value::from(header), expected);
}

#[test]
fn the_formats_limits_keep_a_skill_from_being_served() {
    let f = Fixture::new();
    f.write("a/SKILL.md", PDF.replace("pdf", "My_PDF"));
    f.write("b/SKILL.md", PDF.replace("Read PDFs", &"x".repeat(1025)));
    f.write("many/SKILL.md", PDF);
    for number in 0..512 {
        f.write(&format!("many/{number}.md"), "x");
    }
    let report = f.import();
    assert_noted(&report, "My_PDF", Created, "lower-case letters");
    assert_noted(&report, "pdf", Created, "1025 characters");
    assert!(
        report.iter().any(
            |entry| entry.outcome == Failed && entry.notes[0].to_string().contains("512 files")
        )
    );
    assert_eq!(f.catalog().list_skills(None).unwrap().entries, []);
}

#[cfg(unix)]
#[test]
fn a_symlink_out_of_the_folder_is_left_out() {
    let f = Fixture::new();
    let (inside, outside) = (f.write("pdf/SKILL.md", PDF), f.write("../secret", "x"));
    std::os::unix::fs::symlink(outside, inside.with_file_name("leak")).unwrap();
    assert_noted(&f.import(), "pdf", Created, "leak is left out");
    assert_eq!(f.draft("pdf").skill().unwrap().files.len(), 0);
}

#[test]
fn an_export_follows_edits_to_an_imported_skills_files() {
    let f = Fixture::new();
    f.write("workspace.yaml", "name: w");
    f.write("skills/pdf/SKILL.md", PDF);
    f.write("skills/pdf/kept.md", "old");
    f.write("skills/pdf/gone.md", "x");
    f.import();
    f.edit_in_studio("pdf", |item| {
        let Body::Skill(skill) = &mut item.body else { unreachable!() };
        skill.files = [("kept.md".into(), SkillFile::Text { text: "new".into() })].into();
    });
    f.export().unwrap();
    assert_eq!(f.files()["skills/pdf/kept.md"], "new");
    assert!(!f.files().contains_key("skills/pdf/gone.md"));
}

#[test]
fn cuebooks_keys_make_a_workspace_folder() {
    for header in ["arguments: [who]", "checks:\n  - contains: [Hi]\nmodel: x"] {
        let f = Fixture::new();
        f.write("prompts/hi.md", format!("---\n{header}\n---\nHi {{{{ 1 + 1 }}}}"));
        f.import();
        assert_eq!(f.render("hi"), "Hi 2");
    }
    let f = Fixture::new();
    f.write("prompts/hi.md", "$ARGUMENTS {{ 1 + 1 }}");
    import_folder(&f.workspace, &f.folder).unwrap();
    assert_eq!(f.render("hi"), "$ARGUMENTS 2");
}

#[test]
fn a_prompt_that_embeds_a_skill_follows_its_name_and_pins_it() {
    let f = Fixture::new();
    f.write("skills/pdf/SKILL.md", PDF);
    f.write("prompts/user.md", "<!-- user resource: skill://pdf/SKILL.md -->");
    f.import();
    let embedded = || format!("{:?}", f.catalog().render("user", &Default::default()).unwrap());
    f.edit_in_studio("pdf", |item| item.name = "paper".into());
    assert!(embedded().contains("name: paper"));
    let user = f.id("user");
    f.workspace.edit(|edit| edit.set_mode(user, cuebook_workspace::Mode::Held)).unwrap();
    f.edit_in_studio("paper", |item| item.description = "Changed".into());
    assert!(embedded().contains("Read PDFs"));
}
