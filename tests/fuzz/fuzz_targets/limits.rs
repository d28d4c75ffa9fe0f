//! Checks that `decode`, `view`, `validate` and `take_from_bytes` agree under any limits, and that
//! the encoders agree for any buffer size.
//!
//! An input is a byte that picks the payload, the bytes of a [`Setup`], and then a message.

#![no_main]

use contract_fuzz::harness::{Checks, Setup, seed_corpus};

libfuzzer_sys::fuzz_target!(init: seed_corpus("limits", &Setup::SEED), |input: &[u8]| {
    if let Some((checks, rest)) = Checks::pick(input)
        && let Some((setup, message)) = rest.split_first_chunk()
    {
        (checks.check_under)(&Setup::from_bytes(*setup), message);
    }
});
