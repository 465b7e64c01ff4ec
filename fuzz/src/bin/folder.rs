//! The input as each kind of file in a workspace folder.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = vec![("workspace.yaml", &b"name: fuzz"[..])];
    files.extend(["prompts/a.md", "resources/a.yaml", "snippets/a.md"].map(|name| (name, bytes)));
    cuebook_fuzz::plan_import(&files, None);
});
