//! Checks that a channel's reader finds the same frames as a simple model, however the stream is
//! split into pieces.
//!
//! An input is a byte that picks the channel, a byte for the length of the pieces, and then a
//! stream.

#![no_main]

use contract_fuzz::harness::STREAMS;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    assert!(!STREAMS.is_empty(), "set FUZZ_CONTRACT to a contract that has channels");
    if let [channel, length, stream @ ..] = input {
        STREAMS[usize::from(*channel) % STREAMS.len()].check(stream, usize::from(*length) + 1);
    }
});
