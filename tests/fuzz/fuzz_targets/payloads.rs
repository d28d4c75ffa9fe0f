//! Checks that `decode`, `view` and `validate` agree with each other and with postcard.
//!
//! An input is a byte that picks the payload, and then a message.

#![no_main]

use contract_fuzz::harness::{Checks, seed_corpus};

libfuzzer_sys::fuzz_target!(init: seed_corpus("payloads", &[]), |input: &[u8]| {
    if let Some((checks, message)) = Checks::pick(input) {
        (checks.check_against_postcard)(message);
    }
});
