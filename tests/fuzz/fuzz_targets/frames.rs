//! A channel's reader finds the frames that a plain model does, however the stream is cut.
//!
//! An input is a byte that picks the channel, one for the length of the pieces, and then a stream.

#![no_main]

use contract_fuzz::harness::STREAMS;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    assert!(!STREAMS.is_empty(), "set FUZZ_CONTRACT to a contract that has channels");
    if let [channel, length, stream @ ..] = input {
        STREAMS[usize::from(*channel) % STREAMS.len()].check(stream, usize::from(*length) + 1);
    }
});
