use crate::{
    item::{Content, Field, Item},
    lint::{Fix, Reading, Rule, Spot},
    mime, phrase,
    validate::check_json,
};

pub const RULE: Rule = Rule {
    name: "wrong-mime-type",
    finds: "Content that contradicts its MIME type: JSON that does not parse, text that is said to \
        be an image, a sound or a PDF, or a file that starts as another format does.",
    why: || phrase!("Agents decide by the type whether to parse, show or drop the content"),
    bad: "# resources/logo.yaml\ndescription: Where the artwork is kept.\nuri: brand://logo\n\
        mimeType: image/png\ntext: Ask the design team.",
    good: "# resources/logo.yaml\ndescription: Where the artwork is kept.\nuri: brand://logo\n\
        text: Ask the design team.",
    has_fix: true,
    in_reading,
    ..Rule::WARNING
};

const SIGNATURES: [(&[u8], &str); 5] = [
    (b"\x89PNG\r\n", "image/png"),
    (b"\xff\xd8\xff", "image/jpeg"),
    (b"GIF87a", "image/gif"),
    (b"GIF89a", "image/gif"),
    (b"%PDF-", "application/pdf"),
];

fn in_reading(item: &Item, reading: &Reading) -> Option<Spot> {
    let (Reading { place: uri, mime_type: stated, bytes, .. }, resource) =
        (reading, item.resource()?);
    let text = str::from_utf8(bytes).ok().filter(|text| !text.is_empty() && !text.contains('\0'));
    if mime::is_json(stated) && text.and_then(check_json).is_some() {
        let phrase = phrase!("{uri} is said to be JSON, but does not parse", uri);
        return Some(Spot::new(Field::MimeType, phrase));
    }
    let is_media = ["image/", "audio/", "video/", "application/pdf"]
        .iter()
        .any(|start| stated.starts_with(start));
    let actual = match SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        Some((_, actual)) => *actual,
        None if text.is_some() && is_media && !mime::is_markup(stated) => "text/plain",
        None => return None,
    };
    // One type cannot be right for every file of a folder.
    let is_folder = matches!(resource.content, Content::LinkedFolder { .. });
    (!stated.starts_with(actual) && stated != "application/octet-stream").then(|| Spot {
        field: Field::MimeType,
        phrase: phrase!("{uri} is said to be {stated}, but is {actual}", uri, stated, actual),
        fix: (!is_folder).then(|| Fix::SetMimeType(actual.to_owned())),
    })
}
