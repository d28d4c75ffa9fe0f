//! A program for the crates that release d2e5acf generated, built with today's from the same
//! contracts. `suite/batch` runs it. It passes on that release, and must never need an edit.

mod manifold;
mod others;

/// Every item of the Manifold crate, with its type. Compiling this is the test.
#[allow(warnings, clippy::all, reason = "it is machine-written, and never run")]
mod api {
    macro_rules! check {
        ($item:item) => {
            const _: () = { $item };
        };
    }

    macro_rules! implements {
        ($type:ty: $($trait:path),*) => {
            const _: () = {
                use std::{fmt::Debug, hash::Hash};
                fn needs<'a, T: $($trait +)*>() {}
                fn has<'a>() {
                    needs::<$type>();
                }
            };
        };
    }

    include!("../../data/releases/d2e5acf/manifold/api.rs");
}

extern crate alloc;
extern crate manifold_contract as listed;

/// The payload, bytes and JSON value of each line.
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
