//! The contenders.

use std::hint::black_box;

use contract_bench::timing::consume;
use postcard::accumulator::{CobsAccumulator, FeedResult};
use serde::de::DeserializeOwned;

/// Reads a stream in pieces of a given length, and returns how many frames were good.
pub type Read = Box<dyn FnMut(&[u8], usize) -> usize>;

/// `feed` takes bytes up to the end of a frame, and says whether that one was good.
pub fn from_feed(mut feed: impl FnMut(&mut &[u8]) -> Option<bool> + 'static) -> Read {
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

/// Postcard's own, with serde.
pub fn accumulator<T: DeserializeOwned, const N: usize>() -> Read {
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

/// The generated `decode`, behind the `cobs` crate's function for a whole frame.
pub fn with_cobs_crate(decode: impl Fn(&[u8]) -> bool + 'static) -> Read {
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
