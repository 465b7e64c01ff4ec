//! The input as a file of each other tool's format.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for importer in cuebook_exchange::IMPORTERS {
        cuebook_fuzz::plan_import(&[("a.md", bytes)], Some(importer));
    }
});
