//! The frame readers that the `channels` benchmark compares.

use std::hint::black_box;

use contract_bench::timing::consume;
use postcard::accumulator::{CobsAccumulator, FeedResult};
use serde::de::DeserializeOwned;

/// A function that reads a stream in pieces of the given length, and returns the number of valid
/// frames.
pub type StreamReader = Box<dyn FnMut(&[u8], usize) -> usize>;

/// Builds a stream reader from `feed`, which consumes input up to the end of the next frame and
/// returns whether that frame is valid, or `None` if the input runs out first.
pub fn from_feed(mut feed: impl FnMut(&mut &[u8]) -> Option<bool> + 'static) -> StreamReader {
    Box::new(move |stream, length| {
        let mut good = 0;
        for mut piece in black_box(stream).chunks(length) {
            while let Some(is_good) = feed(&mut piece) {
                good += usize::from(is_good);
            }
        }
        good
    })
}

/// Returns a reader that uses postcard's `CobsAccumulator` and serde.
pub fn accumulator<T: DeserializeOwned, const N: usize>() -> StreamReader {
    let mut accumulator = CobsAccumulator::<N>::new();
    from_feed(move |input| match accumulator.feed::<T>(input) {
        FeedResult::Consumed => None,
        FeedResult::OverFull(rest) | FeedResult::DeserError(rest) => {
            *input = rest;
            Some(false)
        }
        FeedResult::Success { data, remaining } => {
            consume(data);
            *input = remaining;
            Some(true)
        }
    })
}

/// Returns a reader that buffers each frame, unstuffs it with the `cobs` crate, and passes it to
/// `decode`.
pub fn with_cobs_crate(decode: impl Fn(&[u8]) -> bool + 'static) -> StreamReader {
    let mut frame = Vec::new();
    from_feed(move |input| {
        let end = input.iter().position(|byte| *byte == 0);
        frame.extend_from_slice(&input[..end.unwrap_or(input.len())]);
        *input = &input[end? + 1..];
        let is_good = cobs::decode_in_place(&mut frame).is_ok_and(|end| decode(&frame[..end]));
        frame.clear();
        Some(is_good)
    })
}
