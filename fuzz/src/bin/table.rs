#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    cuebook_core::table::parse(text, &["id", "name"]).ok();
});
