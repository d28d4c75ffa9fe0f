//! A wasm module that checks that generated decoders do not trap on the stress test messages, which
//! are built to use the most stack, memory or time.
//!
//! It exports one function for each message. The function reads the message with `decode`, `view`
//! and `validate`, and returns how many of them gave an outcome that is not allowed.

#![cfg(any(target_family = "wasm", clippy))]

#[macro_use]
mod outcome;

/// Defines a wasm export `$test` for each message file `$file` of one payload. The export returns
/// how many of `decode`, `view` and `validate` gave an outcome that `$allowed` does not list. The
/// arguments are the same as those of `stress!` in main.rs.
macro_rules! stress {
    ($read:ident, $library:ident, $payload:ident, $($test:ident $file:literal $allowed:expr;)*) => {
        $(#[unsafe(no_mangle)]
        extern "C" fn $test() -> usize {
            $read(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $file)), $allowed)
        })*

        fn $read(bytes: &[u8], allowed: [&str; 3]) -> usize {
            use $library::payloads::$payload as payload;

            let decoded = outcome!(payload::decode(bytes));
            let viewed = outcome!(payload::view(bytes, &$library::Arena::new()));
            let outcomes = [decoded, viewed, outcome!(payload::validate(bytes))];
            // Allow `TooDeep` for any message: a wasm module has half the stack of a native thread,
            // so its reader may refuse deep nesting that a native reader accepts.
            let is_wrong =
                |(outcome, allowed): &(&String, &str)| *outcome != "TooDeep" && !outcome::is_one_of(outcome, allowed);
            outcomes.iter().zip(allowed).filter(is_wrong).count()
        }
    };
}

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests.rs"));
