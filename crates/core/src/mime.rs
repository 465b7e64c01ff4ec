//! MIME types of files, and what a type says about its content.

/// Extensions that `mime_guess` lacks, or maps to something that developers never mean.
const CORRECTIONS: &[(&[&str], &str)] = &[
    (&["md", "markdown", "mdx", "mdc"], "text/markdown"),
    (&["ts", "tsx", "mts", "cts"], "text/typescript"),
    (&["yaml", "yml"], "application/yaml"),
    (&["toml"], "application/toml"),
    (&["go"], "text/x-go"),
    (&["py"], "text/x-python"),
    (&["java"], "text/x-java"),
    (&["sh", "bash"], "text/x-shellscript"),
    (&["sql"], "application/sql"),
    (&["bat", "dart", "mod", "org", "pl", "sc", "scm", "srt", "tcl", "tex", "tpl"], "text/plain"),
];

pub fn from_name(name: &str) -> Option<&'static str> {
    let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
    let corrected = CORRECTIONS.iter().find(|(extensions, _)| extensions.contains(&&*extension));
    (corrected.map(|(_, mime_type)| *mime_type))
        .or_else(|| mime_guess::from_ext(&extension).first_raw())
        .filter(|mime_type| *mime_type != "application/octet-stream")
}

/// The type of a file, by its name or else by its first bytes.
pub fn of_file(name: &str, head: &[u8]) -> &'static str {
    from_name(name).unwrap_or(if is_binary(head) {
        "application/octet-stream"
    } else {
        "text/plain"
    })
}

/// Whether a file goes out as `text` rather than as `blob`.
pub fn is_text(mime_type: &str, bytes: &[u8]) -> bool {
    let essence = essence(mime_type);
    let textual = essence.starts_with("text/")
        || ["json", "xml", "yaml", "toml", "sql", "javascript", "graphql", "x-sh", "x-httpd-php"]
            .iter()
            .any(|suffix| essence.starts_with("application/") && essence.ends_with(suffix));
    textual && !is_binary(bytes)
}

pub fn is_json(mime_type: &str) -> bool {
    let essence = essence(mime_type);
    essence.ends_with("/json") || essence.ends_with("+json")
}

pub fn is_markup(mime_type: &str) -> bool {
    let essence = essence(mime_type);
    essence == "text/html" || essence.ends_with("/xml") || essence.ends_with("+xml")
}

pub fn is_valid(mime_type: &str) -> bool {
    mime_type.parse::<mime_guess::Mime>().is_ok_and(|parsed| parsed.subtype() != "")
}

/// Git's test, except that UTF-16, which is full of zero bytes, announces itself.
fn is_binary(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_none() && bytes.iter().take(8000).any(|b| *b == 0)
}

/// The type without its parameters.
pub fn essence(mime_type: &str) -> String {
    mime_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}
