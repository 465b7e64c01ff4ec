//! An address, a line break, and a URI or a second address.

#![no_main]

use cuebook_core::address::Address;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (source, uri) = input.split_once('\n').unwrap_or((input, input));
    let Ok(address) = Address::parse(source) else { return };
    address.prefix();
    address.as_jinja();
    if let Some(values) = address.matches(uri) {
        address.expand(&values);
    }
    if let Ok(other) = Address::parse(uri) {
        assert_eq!(address.overlaps(&other), other.overlaps(&address));
    }
});
