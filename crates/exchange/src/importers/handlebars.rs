//! Handlebars and Mustache to Jinja. What has no faithful equivalent is refused by name.

use cuebook_core::{Error, Result, bail, error, item::ValueType, phrase, summary::shorten};
use serde_json::Value;

use super::Draft;

struct Converter<'a> {
    draft: &'a mut Draft,
    /// The blocks that are open: each one's name, and the Jinja that ends it.
    open: Vec<(String, &'static str)>,
}

const END_IF: &str = "{% endif %}";
const END_FOR: &str = "{% endfor %}";

pub fn add(draft: &mut Draft, source: &str) -> Result<()> {
    let tag = pattern!(
        r"(?s)\\\{\{|\{\{~?!--.*?--~?\}\}|\{\{~?!.*?\}\}|\{\{\{[^{}]*\}\}\}|\{\{[^{}]*\}\}|\{\{"
    );
    let (mut converter, mut copied) = (Converter { draft, open: Vec::new() }, 0);
    for found in tag.find_iter(source) {
        let (mut before, after) = (&source[copied..found.start()], &source[found.end()..]);
        let marked = found.as_str().trim_matches(['{', '}']);
        let inner = marked.trim_matches('~').trim();
        copied = found.end();
        // Jinja tags on a line of their own leave no blank line either, but these become none.
        let line_start = source[..found.start()].trim_end_matches([' ', '\t']);
        let next_line = after.trim_start_matches([' ', '\t']).strip_prefix('\n');
        let is_alone = line_start.is_empty() || line_start.ends_with('\n');
        if let Some(next) = next_line.filter(|_| is_alone && inner.starts_with(['!', '>'])) {
            before =
                if inner.starts_with('!') { before.trim_end_matches([' ', '\t']) } else { before };
            copied = source.len() - next.len();
        }
        converter.draft.text(if marked.starts_with('~') { before.trim_end() } else { before });
        if marked.ends_with('~') {
            copied = source.len() - after.trim_start().len();
        }
        let converted = match found.as_str() {
            "\\{{" => {
                converter.draft.text("{{");
                continue;
            }
            "{{" => Err(error!(Invalid, "A tag is opened and never closed")),
            _ => converter.tag(inner),
        };
        converted.map_err(|error| {
            let tag = shorten(source[found.start()..].lines().next().unwrap_or_default(), 60);
            Error { phrase: phrase!("At {tag}", tag).because(error.phrase), ..error }
        })?;
    }
    converter.draft.text(&source[copied..]);
    match converter.open.pop() {
        Some((name, _)) => bail!(Invalid, "The block “{name}” is never closed", name),
        None => Ok(()),
    }
}

pub fn field_in_list(name: &str) -> Error {
    error!(
        Invalid,
        "It reads “{name}” from each entry of a list, and an argument lists only text", name
    )
}

impl Converter<'_> {
    fn tag(&mut self, inner: &str) -> Result<()> {
        let (sigil, rest) =
            inner.split_at(usize::from(inner.starts_with(['#', '/', '>', '^', '&', '!'])));
        let words = pattern!(r#"(?:[^\s"']|"[^"]*"|'[^']*')+"#).find_iter(rest);
        let words: Vec<_> = words.map(|word| word.as_str()).collect();
        let jinja = match (sigil, &words[..]) {
            ("!", _) => return Ok(()),
            ("" | "#", ["role", role]) => {
                if !self.open.is_empty() {
                    bail!(Invalid, "A message cannot start inside a block");
                }
                self.open.extend((sigil == "#").then(|| ("role".to_owned(), "")));
                self.draft.role(unquoted(role));
                return Ok(());
            }
            ("#" | "^", [name, values @ ..]) => {
                let (start, end) = self.block(sigil, name, values)?;
                self.open.push(((*name).to_owned(), end));
                format!("{{% {start} %}}")
            }
            ("/", [name]) => match self.open.pop() {
                Some((opened, end)) if opened == *name => end.to_owned(),
                _ => bail!(Invalid, "It closes a block that is not open"),
            },
            ("", ["else"]) | ("^", []) if !self.open.is_empty() => "{% else %}".to_owned(),
            ("", ["else", "if", value]) => format!("{{% elif {} %}}", self.value(value)?),
            (">", [name, values @ ..]) => self.partial(name, values)?,
            ("", [name @ "history"] | [name @ "section", _]) => {
                self.draft.note(phrase!(
                    "MCP has nothing like the “{name}” marker, so it is left out",
                    name
                ));
                return Ok(());
            }
            ("", ["media", values @ ..])
                if let Some(url) = values.iter().find_map(|v| v.strip_prefix("url=")) =>
            {
                self.draft.note(phrase!("Media is given as its address, in text"));
                format!("{{{{ {} }}}}", self.value(url)?)
            }
            ("", ["json", value, ..]) => format!("{{{{ {} | tojson }}}}", self.value(value)?),
            ("" | "&", [value]) => format!("{{{{ {} }}}}", self.value(value)?),
            _ => return Err(unknown()),
        };
        self.draft.jinja(&jinja);
        Ok(())
    }

    fn block(
        &mut self,
        sigil: &str,
        name: &str,
        values: &[&str],
    ) -> Result<(String, &'static str)> {
        let is_list = |draft: &mut Draft| {
            draft.has_argument(name) && draft.argument(name).value_type == ValueType::List
        };
        Ok(match (sigil, name, values) {
            ("#", "if", [value]) => (format!("if {}", self.value(value)?), END_IF),
            ("#", "unless", [value]) => (format!("if not {}", self.value(value)?), END_IF),
            ("#", "ifEquals" | "unlessEquals", [one, other]) => {
                let operator = if name == "ifEquals" { "==" } else { "!=" };
                (format!("if {} {operator} {}", self.value(one)?, self.value(other)?), END_IF)
            }
            ("#", "each", [list]) => self.each(list)?,
            ("#", _, []) if is_list(self.draft) => self.each(name)?,
            ("#", _, []) => (format!("if {}", self.value(name)?), END_IF),
            ("^", _, []) => (format!("if not {}", self.value(name)?), END_IF),
            _ => return Err(unknown()),
        })
    }

    fn each(&mut self, list: &str) -> Result<(String, &'static str)> {
        let source = self.value(list)?;
        if self.draft.has_argument(list) {
            self.draft.argument(list).value_type = ValueType::List;
        }
        Ok((format!("for this in {source}"), END_FOR))
    }

    fn partial(&mut self, name: &str, values: &[&str]) -> Result<String> {
        let mut source = format!("{{% include {} %}}", Value::from(unquoted(name)));
        for value in values {
            let (key, value) = value.split_once('=').ok_or_else(unknown)?;
            source = format!("{{% with {key} = {} %}}{source}{{% endwith %}}", self.value(value)?);
        }
        Ok(source)
    }

    /// A Jinja expression. A name that the schema does not have becomes an optional argument.
    fn value(&mut self, word: &str) -> Result<String> {
        let in_loop = self.open.iter().any(|(_, end)| *end == END_FOR);
        let path = word.trim_start_matches("../").trim_start_matches("@root.");
        Ok(match word {
            _ if word.starts_with(['"', '\'']) => Value::from(unquoted(word)).to_string(),
            _ if pattern!(r"^(true|false|-?[0-9.]*[0-9])$").is_match(word) => word.to_owned(),
            "this" | "." if in_loop || self.draft.is_snippet => "this".to_owned(),
            "this" | "." => {
                let names = self.draft.arguments().iter().map(|a| format!("\"{0}\": {0}", a.name));
                format!("{{ {} }}", names.collect::<Vec<_>>().join(", "))
            }
            "@index" => "loop.index0".to_owned(),
            "@first" | "@last" => word.replace('@', "loop."),
            _ if !pattern!(r"^\w[\w.-]*$").is_match(path) => return Err(unknown()),
            _ if in_loop && path == word && !self.draft.has_argument(path) => {
                return Err(field_in_list(word));
            }
            _ => {
                let label = path.trim_start_matches("this.");
                let is_declared = self.draft.has_argument(label);
                let argument = self.draft.argument(label);
                argument.required &= is_declared;
                argument.name.clone()
            }
        })
    }
}

fn unquoted(word: &str) -> &str {
    word.trim_matches(['"', '\''])
}

fn unknown() -> Error {
    error!(Invalid, "This is not a Handlebars value, block or helper that Cuebook knows")
}
