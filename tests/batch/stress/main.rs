//! No message aborts, hangs or exhausts a generated reader. `suite/batch` builds and runs this.
//!
//! Nothing is timed: the messages that are meant to hang a reader would take it hours.

#[macro_use]
mod ends;

use std::{fs, thread};

const STACK: usize = 2 << 20;
/// For an error's path, and the rounding of an arena's blocks.
const SLACK: u64 = 256 << 10;

/// Runs `read` on a thread of the usual size. It must end in one of `ends`, within `memory` bytes.
fn check(pass: &str, ends: &str, memory: usize, read: impl FnOnce() -> String + Send) {
    let mut end = String::new();
    let peak = thread::scope(|scope| {
        let measure = || allocation_counter::measure(|| end = read()).bytes_max;
        thread::Builder::new().stack_size(STACK).spawn_scoped(scope, measure).unwrap().join()
    });
    assert!(ends::is_one_of(&end, ends), "{pass}: {end}, not {ends}");
    assert!(peak.unwrap() <= memory as u64 + SLACK, "{pass} takes too much memory");
}

/// A test for each message of one payload. They share its readers, which are slow to optimize.
///
/// `$ends` has how `decode`, `view` and `validate` may end: `Ok`, or kinds of error, between bars.
macro_rules! stress {
    ($read:ident, $library:ident, $payload:ident, $($test:ident $file:literal $ends:expr;)*) => {
        $(#[test]
        fn $test() {
            $read(&fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/", $file)).unwrap(), $ends);
        })*

        fn $read(bytes: &[u8], [decoded, viewed, validated]: [&str; 3]) {
            use $library::payloads::$payload as payload;
            use $library::{Arena, Decode, Encode, Limits, Versioning};

            let limit = Limits::DEFAULT.max_allocated_bytes;
            check("decode", decoded, limit, || end!(payload::decode(bytes)));
            check("take", decoded, limit, || end!(payload::Value::take_from_bytes(bytes)));
            check("view", viewed, 2 * limit, || end!(payload::view(bytes, &Arena::new())));
            check("validate", validated, 0, || end!(payload::validate(bytes)));

            // Encoding has no bound on its stack. An older format would come out as the current one.
            let is_right = || {
                let value = payload::decode(bytes);
                let arena = Arena::new();
                let encoded = value.map(|value| value.to_bytes()).into_iter();
                let mut encoded =
                    encoded.chain(payload::view(bytes, &arena).map(|view| view.to_bytes()));
                encoded.all(|encoded| encoded == bytes)
            };
            if payload::VERSIONING == Versioning::Track {
                let roomy = thread::Builder::new().stack_size(64 * STACK);
                assert!(thread::scope(|scope| roomy
                    .spawn_scoped(scope, is_right)
                    .unwrap()
                    .join()
                    .unwrap()));
            }
        }
    };
}

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests.rs"));
