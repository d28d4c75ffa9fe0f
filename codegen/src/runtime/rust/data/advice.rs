//! Saying what is wrong with RON that does not parse, and what to write.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use ron::Error;

use super::watch::Wanted;

/// `rest` is the file from the fault on.
pub(crate) fn describe(error: &Error, wanted: Option<Wanted>, rest: &str) -> String {
    let lacks_its_parenthesis =
        matches!(error, Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_));
    let lacks_a_name = match error {
        // A value such as `true` passes for a field's name, but for the colon.
        Error::NoSuchStructField { found, .. } | Error::SuggestRawIdentifier(found) => rest
            .strip_prefix(found)
            .is_some_and(|after| after.trim_start().starts_with([',', ')', '('])),
        _ => *error == Error::ExpectedIdentifier,
    };
    match (error, wanted) {
        _ if rest.starts_with("<<<<<<<") => "unresolved merge conflict".into(),
        (Error::NoSuchStructField { found, expected, .. }, _) if !lacks_a_name => {
            nearest("field", found, expected).unwrap_or_else(|| error.to_string())
        }
        (Error::NoSuchEnumVariant { found, expected, .. }, _) => {
            nearest("variant", found, expected).unwrap_or_else(|| error.to_string())
        }
        (Error::TrailingCharacters, _) => "a file holds one value, and more follows it".into(),
        (Error::ExceededRecursionLimit, _) => {
            "values nest past the limit, which is about 32 levels for a struct that holds a list of itself, and 25 for an enum"
                .into()
        }
        (_, Some(Wanted::Fields(names))) if lacks_its_parenthesis || lacks_a_name => {
            let fields: Vec<_> = names.iter().map(|name| format!("{}: …", written(name))).collect();
            format!("expected named fields; write `({})`", fields.join(", "))
        }
        (_, Some(Wanted::Tuple(1))) if lacks_its_parenthesis => {
            "expected one value in parentheses; write `(…)`".into()
        }
        (_, Some(Wanted::Tuple(length))) if lacks_its_parenthesis => {
            format!(
                "expected {length} values in parentheses; write an array or tuple as `(1, 2)`, not `[1, 2]`"
            )
        }
        // These are the words of `heapless`, which stops at the first entry too many.
        (Error::ExpectedDifferentLength { expected, found }, _)
            if ["a sequence", "a map"].contains(&&**expected) =>
        {
            format!("the entries exceed the bound of {}", found.saturating_sub(1))
        }
        (Error::ExpectedDifferentLength { expected, found }, _)
            if expected.starts_with("a string") =>
        {
            format!("expected {expected}, found {found} bytes")
        }
        (Error::ExpectedUnit, _) => "expected a unit; write `()`".into(),
        (Error::ExpectedArray, _) => {
            "expected a list; write it in brackets, and bytes as numbers, as in `[97, 98]`".into()
        }
        (Error::ExpectedMap, _) => "expected a map; write `{key: value}`".into(),
        (Error::ExpectedIdentifier, Some(Wanted::Variant([first, ..]))) => {
            format!("expected a variant; write its name without quotes, as in `{}`", written(first))
        }
        _ => error.to_string(),
    }
}

pub(crate) fn unknown_field(found: &str, expected: &[&str]) -> String {
    nearest("field", found, expected).unwrap_or_else(|| format!("unknown field `{found}`"))
}

fn nearest(noun: &str, found: &str, expected: &[&str]) -> Option<String> {
    let distance = |known: &str| strsim::osa_distance(&found.to_lowercase(), &known.to_lowercase());
    let known = expected.iter().min_by_key(|known| distance(known))?;
    (distance(known) <= found.len().div_ceil(3))
        .then(|| format!("unknown {noun} `{found}`; did you mean `{}`?", written(known)))
}

/// `name`, as a raw identifier if it is no plain one.
fn written(name: &str) -> String {
    let needs_raw = name.contains('-') || name.starts_with(|c: char| c.is_ascii_digit());
    format!("{}{name}", if needs_raw { "r#" } else { "" })
}
