//! How a pass over a message ends: `Ok`, or a kind of error.

/// The end of a `Result` with any generated crate's error.
macro_rules! end {
    ($result:expr) => {
        $result.as_ref().map_or_else(|error| format!("{:?}", error.kind()), |_| "Ok".into())
    };
}

/// `ends` has the ends that are allowed, between bars. One may start with its target's width, as `32:`.
pub fn is_one_of(end: &str, ends: &str) -> bool {
    let width = format!("{}:", usize::BITS);
    ends.split('|').any(|allowed| end.starts_with(allowed.trim_start_matches(&width)))
}
