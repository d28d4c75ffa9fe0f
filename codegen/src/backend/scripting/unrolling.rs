//! Deciding which tuples and arrays the generated code reads and writes inline, element by element,
//! instead of calling a function with a loop.

use super::error_path::ErrorPath;
use crate::codec_plan::{Count, Encoding, ShapePlan};

/// The maximum length of an array that generated code handles element by element, without a loop.
const SHORT_ARRAY: usize = 4;

/// Whether `plan` describes an array of a few numbers or strings, which generated code handles
/// element by element, like a tuple.
pub fn is_short_array(plan: &ShapePlan<'_>) -> bool {
    matches!(
        &plan.encoding,
        Encoding::List { entry, count: Count::Fixed(1..=SHORT_ARRAY), holds_bytes: false }
            if entry.shape.leaf().is_some()
    )
}

/// Returns how to read and write each element of the tuple or array that `plan` describes, with the
/// element's error path: `at` followed by its index.
pub fn elements<'p, 'c>(
    plan: &'p ShapePlan<'c>,
    at: &ErrorPath,
) -> Vec<(&'p ShapePlan<'c>, ErrorPath)> {
    match &plan.encoding {
        Encoding::Tuple(parts) => {
            parts.iter().enumerate().map(|(index, part)| (part, at.member(index))).collect()
        }
        Encoding::List { entry, count: Count::Fixed(length), .. } => {
            (0..*length).map(|index| (&**entry, at.entry(index))).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether the generated statements that write a value as `plan` describes use the value's
/// expression more than once.
pub fn uses_value_repeatedly(plan: &ShapePlan<'_>) -> bool {
    matches!(plan.encoding, Encoding::Option { .. } | Encoding::Result(_) | Encoding::Tuple(_))
        || is_short_array(plan)
}
