//! A program that was written for the crates of release 6ff17af. `suite/batch` generates the crates
//! from the same contracts with the current generator, and runs the program on them.
//!
//! It passes on that release. Never change what it asserts: a failure means that users break.

#[macro_use]
#[path = "../listing.rs"]
mod listing;
mod hub;
mod station;

extern crate alloc;

#[allow(warnings, clippy::all, reason = "it is machine-written, and never run")]
mod hub_api {
    include!("../../../data/releases/6ff17af/hub/api.rs");
}

#[allow(warnings, clippy::all, reason = "it is machine-written, and never run")]
mod station_api {
    include!("../../../data/releases/6ff17af/station/api.rs");
}

/// Parses a stored `.jsonl` file of `count` lines into each line's bytes and its whole JSON object.
fn stored(lines: &str, count: usize) -> Vec<(Vec<u8>, serde_json::Value)> {
    let lines = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let lines = lines.map(|line| (hex::decode(line["hex"].as_str().unwrap()).unwrap(), line));
    let lines: Vec<_> = lines.collect();
    assert_eq!(lines.len(), count);
    lines
}

/// Runs a future that never has to wait.
fn ready<T>(future: impl Future<Output = T>) -> T {
    use std::task::{Context, Poll, Waker};

    match std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => output,
        Poll::Pending => panic!("the future waits"),
    }
}
