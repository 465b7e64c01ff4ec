#![no_main]

use cuebook_core::template;

libfuzzer_sys::fuzz_target!(|source: &str| {
    template::inspect(source);
    template::tags(source);
    template::rename_variable(source, "a", "b");
    template::rename_snippet(source, "a", "b");
    assert!(template::snippets_in(&template::literal(source)).is_empty());
});
