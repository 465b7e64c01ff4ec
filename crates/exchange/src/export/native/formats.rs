//! Each agent's command file, and the marks in it that the agent would act on.

use cuebook_core::{Phrase, phrase};
use regex::Regex;

use super::{NativeFormat, command::Command};
use crate::{importers::EDITOR_VALUES, yaml::Map};

pub const NATIVE_FORMATS: &[NativeFormat] = &[
    NativeFormat {
        agent: "claude-code",
        title: "Claude Code",
        folders: [".claude", "commands"],
        extension: "md",
        write: claude_code,
        defuse_skill: Some(defuse_claude_code),
    },
    NativeFormat {
        agent: "cursor",
        title: "Cursor",
        folders: [".cursor", "commands"],
        extension: "md",
        write: cursor,
        defuse_skill: None,
    },
    NativeFormat {
        agent: "gemini-cli",
        title: "Gemini CLI",
        folders: [".gemini", "commands"],
        extension: "toml",
        write: gemini_cli,
        defuse_skill: None,
    },
    NativeFormat {
        agent: "vscode",
        title: "VS Code",
        folders: [".github", "prompts"],
        extension: "prompt.md",
        write: vscode,
        defuse_skill: None,
    },
];

pub fn defused() -> Phrase {
    phrase!("A space breaks up text that the agent would have run or replaced")
}

fn claude_code(command: &mut Command, signature: &str) -> String {
    let escaped = pattern!(r"\$(ARGUMENTS|[0-9])").replace_all(&command.text, r"\$0");
    command.text = escaped.into_owned();
    // A backslash would escape the placeholder after it, and `[` would index it.
    command.defuse(|text| spaced(text, pattern!("(\\\\)(\u{e000})")));
    command.defuse(|text| spaced(text, pattern!("(\u{e001})(\\[[0-9])")));
    let is_single = command.arguments.len() == 1;
    command.fill(
        |index, _| if is_single { "$ARGUMENTS".into() } else { format!("$ARGUMENTS[{index}]") },
    );
    command.defuse(defuse_claude_code);
    if pattern!(r"(?m)(^|\s)@[\w./~-]").is_match(&command.text) {
        command.notes.push(phrase!("Claude Code attaches any file that is named after an @"));
    }
    let hint = command.arguments.iter().map(|argument| format!("[{}]", argument.name));
    let mut header = Map::default();
    header.put("description", &command.description);
    header.put("argument-hint", hint.collect::<Vec<_>>().join(" "));
    markdown(&header, &command.text, signature)
}

/// Claude Code runs a code span after a `!`, and a fence that opens with one. It fills in
/// placeholders first, and an empty one must not bring the marks together.
fn defuse_claude_code(text: &str) -> String {
    let text = spaced(text, pattern!(r"((?:^|[^A-Za-z0-9_]|\$\w+)!)([`$])"));
    spaced(&text, pattern!(r"(`(?:\$[\w\[\]]+)*`(?:\$[\w\[\]]+)*`(?:\$[\w\[\]]+)*)(!)"))
}

fn gemini_cli(command: &mut Command, signature: &str) -> String {
    command.defuse(|text| spaced(text, pattern!(r"(\{\{)(args\}\})")));
    if command.arguments.len() == 1 {
        command.fill(|_, _| "{{args}}".into());
    } else {
        name_holes(command);
    }
    command.defuse(|text| spaced(text, pattern!(r"([!@])(\{)")));
    let mut document = toml_edit::DocumentMut::new();
    if !command.description.is_empty() {
        document["description"] = toml_edit::value(&command.description);
    }
    document["prompt"] = toml_edit::value(&command.text);
    format!("# {signature}\n{document}")
}

fn vscode(command: &mut Command, signature: &str) -> String {
    let variable = pattern!(&format!(r"(\$)(\{{(?:input:|(?:{EDITOR_VALUES})\}}))"));
    command.defuse(|text| spaced(text, variable));
    command.fill(|_, name| format!("${{input:{name}}}"));
    markdown(Map::default().put("description", &command.description), &command.text, signature)
}

fn cursor(command: &mut Command, signature: &str) -> String {
    name_holes(command);
    if !command.description.is_empty() {
        command.notes.push(phrase!("The description is left out"));
    }
    format!("{}\n\n<!-- {signature} -->\n", command.text)
}

/// For an agent that only appends what is typed after the command.
fn name_holes(command: &mut Command) {
    if command.arguments.is_empty() {
        return;
    }
    command.fill(|_, name| format!("<{name}>"));
    let names =
        Vec::from_iter(command.arguments.iter().map(|a| format!("<{}>", a.name))).join(", ");
    command.text +=
        &format!("\n\nTake {names} from what follows, and ask for any that is missing.");
    command.notes.push(phrase!("The model has to pick {names} out of what is typed", names));
}

/// The header is always there, so that no text can pass for one.
fn markdown(header: &Map, text: &str, signature: &str) -> String {
    format!("---\n# {signature}\n{}---\n\n{text}\n", header.to_yaml())
}

/// Puts a space between the pattern's two groups. Matches may overlap, hence the loop.
fn spaced(text: &str, marks: &Regex) -> String {
    let mut text = text.to_owned();
    while marks.is_match(&text) {
        text = marks.replace_all(&text, "$1 $2").into_owned();
    }
    text
}

impl Command {
    fn defuse(&mut self, defuse: impl Fn(&str) -> String) {
        let text = defuse(&self.text);
        if text != self.text && !self.notes.contains(&defused()) {
            self.notes.push(defused());
        }
        self.text = text;
    }
}
