//! A program that was written for the crates of release d2e5acf. `suite/batch` generates the crates
//! from the same contracts with the current generator, and runs the program on them.
//!
//! It passes on that release. Never change what it asserts: a failure means that users break.

#[macro_use]
#[path = "../listing.rs"]
mod listing;
mod manifold;
mod others;

/// Every item of the Manifold crate, with its type. Compiling this is the test.
#[allow(warnings, clippy::all, reason = "it is machine-written, and never run")]
mod api {
    include!("../../../data/releases/d2e5acf/manifold/api.rs");
}

extern crate alloc;
extern crate manifold_contract as listed;

/// Parses a stored `messages.jsonl` of `count` lines into payload names, bytes and JSON values.
fn messages(lines: &str, count: usize) -> Vec<(String, Vec<u8>, serde_json::Value)> {
    let messages = lines.lines().map(|line| {
        let mut line: serde_json::Value = serde_json::from_str(line).unwrap();
        let bytes = hex::decode(line["hex"].as_str().unwrap()).unwrap();
        (line["payload"].as_str().unwrap().into(), bytes, line["value"].take())
    });
    let messages: Vec<_> = messages.collect();
    assert_eq!(messages.len(), count);
    messages
}
