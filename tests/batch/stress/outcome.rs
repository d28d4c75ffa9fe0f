//! The outcome of reading a message, as text: `Ok`, or the kind of the error.

/// Turns a generated decoder's `Result` into a string: `Ok`, or the `Debug` form of the error's
/// kind. This is a macro because each generated crate has its own error type.
macro_rules! outcome {
    ($result:expr) => {
        $result.as_ref().map_or_else(|error| format!("{:?}", error.kind()), |_| "Ok".into())
    };
}

/// Whether `outcome` is in `allowed`, which is a list such as `Ok|TooDeep`.
///
/// An entry such as `32:TooLargeForTarget` counts only on a target whose `usize` has that many
/// bits.
pub fn is_one_of(outcome: &str, allowed: &str) -> bool {
    let width = format!("{}:", usize::BITS);
    allowed.split('|').any(|entry| outcome.starts_with(entry.trim_start_matches(&width)))
}
