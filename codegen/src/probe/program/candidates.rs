//! Values to try on a type that refuses the simplest input, such as zero or an empty string.

use super::protocol::Int;

/// An example of each common text format that a type may parse, such as a version, URL or date.
pub const TEXTS: [&str; 14] = [
    "1",
    "1.0.0",
    "https://example.com/",
    "2000-01-01T00:00:00Z",
    "2000-01-01T00:00:00",
    "2000-01-01",
    "00:00:00",
    "00000000-0000-4000-8000-000000000000",
    "192.0.2.1",
    "192.0.2.1:80",
    "a@example.com",
    "/a",
    "a.b",
    "a:b",
];

/// Returns lengths to try on a collection that accepts only one exact length, as keys and digests
/// do.
pub fn lengths() -> impl Iterator<Item = i128> {
    (4..=66).chain([96, 128, 256, 512, 1024])
}

/// Returns the minimum and maximum of `int`, limited to what an `i128` holds.
pub fn range(int: Int) -> (i128, i128) {
    let max = i128::MAX >> (128 - int.bits).saturating_sub(u32::from(!int.signed));
    (if int.signed { -max - 1 } else { 0 }, max)
}

/// Returns a few numbers that are usually enough to show that a type does not accept every number.
pub fn few_numbers(int: Int) -> Vec<i128> {
    let (min, max) = range(int);
    [1, 101, max].into_iter().chain(int.signed.then_some(min)).collect()
}

/// Returns every value of a byte, and larger powers of two and ten, within the range of `int`.
pub fn many_numbers(int: Int) -> Vec<i128> {
    let (min, max) = range(int);
    let round = (8..64).map(|bits| 1 << bits).chain((3..10).map(|zeros| 10_i128.pow(zeros)));
    (0..=255).chain(-128..0).chain(round).filter(|number| (min..=max).contains(number)).collect()
}

/// Returns the integers in an error message or a type's name, which often say what the type
/// accepts.
pub fn numbers_in(text: &str) -> impl DoubleEndedIterator<Item = i128> + '_ {
    text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_').filter_map(|word| match word
        .strip_prefix("0x")
    {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => word.parse().ok(),
    })
}

/// If `refusal` is the error that `serde_repr` gives for an unknown value, returns the valid values
/// that it lists, in the order of the variants.
pub fn listed_in(refusal: &str) -> Option<Vec<i128>> {
    let (number, list) = refusal.strip_prefix("invalid value: ")?.split_once(", expected ")?;
    number.parse::<i128>().ok()?;
    match list.strip_prefix("one of: ") {
        Some(list) => list.split(", ").map(|number| number.parse().ok()).collect(),
        None => list.split(" or ").map(|number| number.parse().ok()).collect(),
    }
}
