//! Tests that worst-case messages cannot make a generated decoder abort, hang or run out of memory.
//! The code in `tests/suite/batch` builds and runs this file.
//!
//! There is no time limit: a reader that is vulnerable to one of the slow messages would run for
//! hours, which is easy to notice.

#[macro_use]
mod outcome;

use std::{fs, thread};

/// The default stack size of a thread.
const STACK: usize = 2 << 20;
/// How many bytes a reader may allocate beyond its memory limit before the test fails. The margin
/// covers the path in an error, and the unused space in an arena's blocks.
const SLACK: u64 = 256 << 10;

/// Runs `read` on a thread with the default stack. Asserts that its outcome is in `allowed`, a list
/// such as `Ok|TooDeep`, and that its peak heap use is at most `memory` bytes plus [`SLACK`].
/// `pass` names the function under test in failure messages.
fn check(pass: &str, allowed: &str, memory: usize, read: impl FnOnce() -> String + Send) {
    let mut outcome = String::new();
    let peak = thread::scope(|scope| {
        let measure = || allocation_counter::measure(|| outcome = read()).bytes_max;
        thread::Builder::new().stack_size(STACK).spawn_scoped(scope, measure).unwrap().join()
    });
    assert!(outcome::is_one_of(&outcome, allowed), "{pass}: {outcome}, not {allowed}");
    assert!(peak.unwrap() <= memory as u64 + SLACK, "{pass} takes too much memory");
}

/// Defines a test for each message of one payload. The tests share the function `$read`, so that
/// the payload's readers are compiled once.
///
/// `$allowed` has the allowed outcomes of `decode`, `view` and `validate`, each as in `Ok|TooDeep`.
macro_rules! stress {
    ($read:ident, $library:ident, $payload:ident, $($test:ident $file:literal $allowed:expr;)*) => {
        $(#[test]
        fn $test() {
            $read(&fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/", $file)).unwrap(), $allowed);
        })*

        fn $read(bytes: &[u8], [decoded, viewed, validated]: [&str; 3]) {
            use $library::payloads::$payload as payload;
            use $library::{Arena, Decode, Encode, Limits, Versioning};

            let limit = Limits::DEFAULT.max_allocated_bytes;
            check("decode", decoded, limit, || outcome!(payload::decode(bytes)));
            check("take", decoded, limit, || outcome!(payload::Value::take_from_bytes(bytes)));
            check("view", viewed, 2 * limit, || outcome!(payload::view(bytes, &Arena::new())));
            check("validate", validated, 0, || outcome!(payload::validate(bytes)));

            // Check that the decoded value encodes back to the same bytes. This runs on a large
            // stack, since encoders do not limit their stack use. Envelopes are skipped, because
            // their test messages are in an older format than the one that the encoder writes.
            let round_trips = || {
                let value = payload::decode(bytes);
                let arena = Arena::new();
                let encoded = value.map(|value| value.to_bytes()).into_iter();
                let mut encoded =
                    encoded.chain(payload::view(bytes, &arena).map(|view| view.to_bytes()));
                encoded.all(|encoded| encoded == bytes)
            };
            if payload::VERSIONING == Versioning::Track {
                let large_stack = thread::Builder::new().stack_size(64 * STACK);
                assert!(thread::scope(|scope| large_stack
                    .spawn_scoped(scope, round_trips)
                    .unwrap()
                    .join()
                    .unwrap()));
            }
        }
    };
}

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests.rs"));
