//! Which values a function handles element by element, in place of calling a function with a loop.

use super::error_path::ErrorPath;
use crate::codec_plan::{Count, Encoding, ShapePlan};

/// The greatest length of a short array.
const SHORT_ARRAY: usize = 4;

/// Whether `plan` is an array of a few numbers or strings, which is treated as a tuple.
pub fn is_short_array(plan: &ShapePlan<'_>) -> bool {
    matches!(
        &plan.encoding,
        Encoding::List { entry, count: Count::Fixed(1..=SHORT_ARRAY), holds_bytes: false }
            if entry.shape.leaf().is_some()
    )
}

/// The elements of the tuple or array `plan`, each with its path below `at`.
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

/// Whether the statements that write a value of `plan` mention that value more than once.
pub fn uses_value_repeatedly(plan: &ShapePlan<'_>) -> bool {
    matches!(plan.encoding, Encoding::Option { .. } | Encoding::Result(_) | Encoding::Tuple(_))
        || is_short_array(plan)
}
