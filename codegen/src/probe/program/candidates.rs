//! Values to try on a type that refuses the least one.

use super::report::Int;

/// One of each common form of text that a type parses.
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

/// For a collection of one exact length, as keys and digests are.
pub fn lengths() -> impl Iterator<Item = i128> {
    (4..=66).chain([96, 128, 256, 512, 1024])
}

pub fn range(int: Int) -> (i128, i128) {
    let most = i128::MAX >> (128 - int.bits).saturating_sub(u32::from(!int.signed));
    (if int.signed { -most - 1 } else { 0 }, most)
}

/// Enough to show that a type does not take every number.
pub fn few_numbers(int: Int) -> Vec<i128> {
    let (least, most) = range(int);
    [1, 101, most].into_iter().chain(int.signed.then_some(least)).collect()
}

/// Every number of a byte, and the round ones beyond.
pub fn many_numbers(int: Int) -> Vec<i128> {
    let (least, most) = range(int);
    let round = (8..64).map(|bits| 1 << bits).chain((3..10).map(|zeros| 10_i128.pow(zeros)));
    (0..=255).chain(-128..0).chain(round).filter(|number| (least..=most).contains(number)).collect()
}

/// The whole numbers in a refusal or a type's name, which often say what it takes.
pub fn numbers_in(text: &str) -> impl DoubleEndedIterator<Item = i128> + '_ {
    text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_').filter_map(|word| match word
        .strip_prefix("0x")
    {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => word.parse().ok(),
    })
}

/// The values of an enum, in order, if this is how `serde_repr` refuses another.
pub fn listed_in(refusal: &str) -> Option<Vec<i128>> {
    let (number, list) = refusal.strip_prefix("invalid value: ")?.split_once(", expected ")?;
    number.parse::<i128>().ok()?;
    match list.strip_prefix("one of: ") {
        Some(list) => list.split(", ").map(|number| number.parse().ok()).collect(),
        None => list.split(" or ").map(|number| number.parse().ok()).collect(),
    }
}
