use cuebook_exchange::{NativeFormat, Outcome::*, ReportEntry};
use cuebook_workspace::Mode;

use crate::support::{Fixture, assert_noted};

fn workspace(files: &[(&str, &str)]) -> Fixture {
    let f = Fixture::new();
    f.write("../source/workspace.yaml", "name: w");
    for (path, text) in files {
        f.write(&format!("../source/{path}"), text);
    }
    f.import_from(&f.folder.join("../source"));
    f
}

fn export(f: &Fixture, agent: &str) -> Vec<ReportEntry> {
    NativeFormat::of(agent)
        .unwrap()
        .export(&f.workspace, &f.catalog(), &f.folder, &Default::default())
        .unwrap()
        .entries
}

fn for_cursor(f: &Fixture, name: &str, text: &str) -> String {
    format!("{text}\n\n<!-- Exported by Cuebook from {} -->\n", f.id(name))
}

#[test]
fn an_export_doubles_nothing_in_the_project_or_in_the_next_import() {
    let (f, stranger) = (Fixture::new(), Fixture::new());
    f.write(".claude/commands/git/fix.md", "Fix it");
    f.import();
    assert_noted(&export(&f, "claude-code"), "fix", Skipped, "imported from");
    for agent in ["cursor", "gemini-cli", "vscode"] {
        assert_eq!(export(&f, agent)[0].outcome, Created);
    }
    f.retype("fix", "Mend it");
    assert_eq!(f.outcomes(), [Unchanged, Skipped, Skipped, Skipped]);
    assert_eq!(stranger.import_from(&f.folder.join(".cursor"))[0].outcome, Created);
    assert!(!stranger.render("fix").contains("Cuebook"));
}

#[test]
fn each_agent_gets_its_own_placeholders() {
    let f = workspace(&[
        ("prompts/a.md", "---\narguments: [who]\n---\nHi {{ who }}, {% include \"s\" %}"),
        ("snippets/s.md", "pay $5"),
    ]);
    for (agent, path, text) in [
        ("claude-code", ".claude/commands/a.md", "Hi $ARGUMENTS, pay \\$5"),
        ("cursor", ".cursor/commands/a.md", "Hi <who>, pay $5"),
        ("gemini-cli", ".gemini/commands/a.toml", "Hi {{args}}, pay $5"),
        ("vscode", ".github/prompts/a.prompt.md", "Hi ${input:who}, pay $5"),
    ] {
        assert_eq!(export(&f, agent)[0].outcome, Created);
        assert!(f.files()[path].contains(text), "{:?}", f.files());
    }
}

#[test]
fn no_text_becomes_a_shell_directive() {
    let f = workspace(&[
        (
            "prompts/a.md",
            "---\narguments: [x]\n---\n!`a` !{b} !{{ x }}`c` {{ x }}!`d` `println!`\n```!\ne\n```",
        ),
        ("skills/s/SKILL.md", "---\ndescription: d\n---\nRun !`f`"),
        ("skills/hooked/SKILL.md", "---\ndescription: d\nhooks: {}\n---\nx"),
    ]);
    let report = export(&f, "claude-code");
    assert_noted(&report, "a", Created, "A space breaks up");
    assert_noted(&report, "hooked", Failed, "hooks");
    export(&f, "gemini-cli");
    let files = f.files();
    assert!(
        files[".claude/commands/a.md"]
            .ends_with("! `a` !{b} ! $ARGUMENTS`c` $ARGUMENTS! `d` `println!`\n``` !\ne\n```\n")
    );
    assert!(files[".claude/skills/s/SKILL.md"].ends_with("Run ! `f`"));
    assert!(!files[".gemini/commands/a.toml"].contains("!{"));
}

#[test]
fn logic_that_cannot_be_carried_over_is_reported() {
    let text = |required| {
        format!(
            "---\narguments: [{{name: x, type: yesNo, required: {required}}}]\n---\nA{{% if x %}}B{{% endif %}}"
        )
    };
    let f = workspace(&[("prompts/a.md", &text(true)), ("prompts/b.md", &text(false))]);
    let report = export(&f, "cursor");
    assert_noted(&report, "a", Failed, "no logic");
    assert_noted(&report, "b", Created, "fixed at its default");
    assert_eq!(f.files(), [(".cursor/commands/b.md".into(), for_cursor(&f, "b", "A"))].into());
}

#[test]
fn only_its_own_unedited_files_are_replaced_or_removed() {
    let names = ["edited", "ours", "theirs", "twin"];
    let paths = names.map(|name| format!("prompts/{name}.md"));
    let f = workspace(&paths.each_ref().map(|path| (&**path, "Text")));
    f.write(".cursor/commands/theirs.md", "Mine");
    f.write(".cursor/commands/twin.md", for_cursor(&f, "twin", "Text"));
    assert_noted(&export(&f, "cursor"), "theirs", Conflict, "by hand");
    f.write(".cursor/commands/edited.md", "Mine");
    for id in names.map(|name| f.id(name)) {
        f.workspace.edit(|edit| edit.set_mode(id, Mode::Hidden)).unwrap();
    }
    export(&f, "cursor");
    assert_eq!(
        Vec::from_iter(f.files().into_values()),
        ["Mine", "Mine", &for_cursor(&f, "twin", "Text")]
    );
}
