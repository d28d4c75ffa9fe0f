//! No message traps a reader inside wasm. Each is an export, which returns 0 if it ends as it may.

#![cfg(any(target_family = "wasm", clippy))]

#[macro_use]
mod ends;

macro_rules! stress {
    ($read:ident, $library:ident, $payload:ident, $($test:ident $file:literal $ends:expr;)*) => {
        $(#[unsafe(no_mangle)]
        extern "C" fn $test() -> usize {
            $read(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $file)), $ends)
        })*

        fn $read(bytes: &[u8], ends: [&str; 3]) -> usize {
            use $library::payloads::$payload as payload;

            let decoded = end!(payload::decode(bytes));
            let viewed = end!(payload::view(bytes, &$library::Arena::new()));
            let passes = [decoded, viewed, end!(payload::validate(bytes))];
            // The stack is half of a thread's, so it may run short sooner.
            let is_wrong =
                |(end, ends): &(&String, &str)| *end != "TooDeep" && !ends::is_one_of(end, ends);
            passes.iter().zip(ends).filter(is_wrong).count()
        }
    };
}

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests.rs"));
