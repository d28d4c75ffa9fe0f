//! Converting a deserialized value to a user's own type, with a conversion that can fail.

use serde::de::Error;

use super::adapted::Bridge;

/// Converts `wire` to the user's type. If that fails, the error names `subject`, the type or field
/// that is replaced, and shows the conversion's own error.
pub fn from_wire<B: Bridge, E: Error>(subject: &str, wire: B::Wire<'_>) -> Result<B::Own, E> {
    let mut error = None;
    let own = B::from_wire(wire, |cause| {
        error = Some(E::custom(format_args!("`{subject}` has no such value: {cause}")));
    });
    own.ok_or_else(|| {
        error.unwrap_or_else(|| E::custom(format_args!("`{subject}` has no such value")))
    })
}
