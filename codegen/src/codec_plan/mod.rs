//! The codec plan: what reading and writing each type takes, stated once for every language.
//!
//! A backend prints the plan in its own syntax, and the inspector runs it. Neither works out for
//! itself which formats have a field, when a default is used, or how an older shape is widened.
//!
//! | Plan | Says |
//! |---|---|
//! | [`TypePlan`] | Whether a type counts towards the depth limit, and how its variant is tagged |
//! | [`FieldsPlan`] | The fields of a record or variant in wire order, their formats and defaults |
//! | [`ShapePlan`] | The bytes of one value and its bounds, also in an older, narrower shape |

mod fields;
mod shapes;
mod types;

pub use self::fields::{FieldsPlan, IfAbsent, Slot, SlotRole};
pub use self::shapes::{Count, Encoding, KeyedPlan, Primitive, ShapePlan};
pub use self::types::{TagPlan, TypePlan};
