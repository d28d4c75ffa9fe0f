//! Error messages for RON that fails to parse, with suggestions for what to write.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use ron::Error;

use super::tracking_deserializer::ExpectedSyntax;

/// Returns the message for a parse error. `expected_syntax` is what serde was trying to read, and
/// `rest` is the file's text from the error onwards.
pub(crate) fn describe(
    error: &Error,
    expected_syntax: Option<ExpectedSyntax>,
    rest: &str,
) -> String {
    let is_missing_parenthesis =
        matches!(error, Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_));
    let is_missing_name = match error {
        // If a struct's values are written without field names, `ron` reports a value such as
        // `true` as an unknown field. Detect this by the next character: a real field name is
        // followed by `:`, not by `,`, `)` or `(`.
        Error::NoSuchStructField { found, .. } | Error::SuggestRawIdentifier(found) => rest
            .strip_prefix(found)
            .is_some_and(|after| after.trim_start().starts_with([',', ')', '('])),
        _ => *error == Error::ExpectedIdentifier,
    };
    match (error, expected_syntax) {
        _ if rest.starts_with("<<<<<<<") => "unresolved merge conflict".into(),
        (Error::NoSuchStructField { found, expected, .. }, _) if !is_missing_name => {
            suggest_name("field", found, expected).unwrap_or_else(|| error.to_string())
        }
        (Error::NoSuchEnumVariant { found, expected, .. }, _) => {
            suggest_name("variant", found, expected).unwrap_or_else(|| error.to_string())
        }
        (Error::TrailingCharacters, _) => "a file holds one value, and more follows it".into(),
        (Error::ExceededRecursionLimit, _) => {
            "values nest past the limit, which is about 32 levels for a struct that holds a list of itself, and 25 for an enum"
                .into()
        }
        (_, Some(ExpectedSyntax::Fields(names))) if is_missing_parenthesis || is_missing_name => {
            let fields: Vec<_> =
                names.iter().map(|name| format!("{}: …", ron_identifier(name))).collect();
            format!("expected named fields; write `({})`", fields.join(", "))
        }
        (_, Some(ExpectedSyntax::Tuple(1))) if is_missing_parenthesis => {
            "expected one value in parentheses; write `(…)`".into()
        }
        (_, Some(ExpectedSyntax::Tuple(length))) if is_missing_parenthesis => {
            format!(
                "expected {length} values in parentheses; write an array or tuple as `(1, 2)`, not `[1, 2]`"
            )
        }
        // `heapless` reports this error when a collection has too many entries. It stops at the
        // first excess entry, so the bound is one less than `found`.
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
        (Error::ExpectedIdentifier, Some(ExpectedSyntax::Variant([first, ..]))) => {
            format!(
                "expected a variant; write its name without quotes, as in `{}`",
                ron_identifier(first)
            )
        }
        _ => error.to_string(),
    }
}

pub(crate) fn unknown_field(found: &str, expected: &[&str]) -> String {
    suggest_name("field", found, expected).unwrap_or_else(|| format!("unknown field `{found}`"))
}

/// Returns a "did you mean" message, if one of the `expected` names is close to `found`.
fn suggest_name(noun: &str, found: &str, expected: &[&str]) -> Option<String> {
    let distance = |known: &str| strsim::osa_distance(&found.to_lowercase(), &known.to_lowercase());
    let known = expected.iter().min_by_key(|known| distance(known))?;
    (distance(known) <= found.len().div_ceil(3))
        .then(|| format!("unknown {noun} `{found}`; did you mean `{}`?", ron_identifier(known)))
}

/// Returns `name` as it must be written in RON: with `r#` in front if it is not a plain identifier.
fn ron_identifier(name: &str) -> String {
    let needs_raw = name.contains('-') || name.starts_with(|c: char| c.is_ascii_digit());
    format!("{}{name}", if needs_raw { "r#" } else { "" })
}
