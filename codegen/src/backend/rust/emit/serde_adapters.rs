//! Choosing the `serde_with` adapter type for a shape that serde would otherwise not serialize as
//! the contract says, such as a `u16le`.

use super::CratePlan;
use super::codec_adapters::byte_order;
use crate::backend::rust::special_shapes::{has_keys_with_several_spellings, needs_serde_adapter};
use crate::backend::rust::substitutes::Substitute;
use crate::contract::Shape;

pub fn is_needed(plan: &CratePlan, shape: &Shape) -> bool {
    needs_serde_adapter(shape)
        || plan.substitutes.has_replacement(shape)
        || shape.parts().into_iter().any(|part| checks_keys(plan, part))
}

fn checks_keys(plan: &CratePlan, shape: &Shape) -> bool {
    plan.requires.serde_distinct_keys && has_keys_with_several_spellings(&plan.contract, shape)
}

/// Returns the `serde_with` adapter type for `shape`, such as `Option<Le>`, with full paths. `root`
/// is the path to the generated crate's root.
pub fn of(plan: &CratePlan, shape: &Shape, root: &str) -> String {
    const SAME: &str = "serde_with::Same";
    if !is_needed(plan, shape) {
        return SAME.into();
    }
    let parts = || shape.children().into_iter().map(|part| of(plan, part, root));
    let inner = || parts().collect::<Vec<_>>().join(", ");
    let of_map = |map: &str| match checks_keys(plan, shape) {
        true => format!("{root}::runtime::serde_distinct_keys::DistinctKeys<{map}<{}>>", inner()),
        false => format!("{map}<{}>", inner()),
    };
    match shape {
        Shape::Scalar(scalar) => {
            let order = scalar.as_int().map(byte_order).unwrap_or_default();
            format!("{root}::wire::adapters::{order}")
        }
        Shape::Option(_) => format!("core::option::Option<{}>", inner()),
        Shape::Result(..) => format!("core::result::Result<{}>", inner()),
        Shape::List(_) => format!("alloc::vec::Vec<{}>", inner()),
        Shape::Set(_) => format!("alloc::collections::BTreeSet<{}>", inner()),
        Shape::Map(..) => of_map("alloc::collections::BTreeMap"),
        Shape::Bounded(..) if parts().len() == 2 => {
            of_map(&format!("{root}::wire::adapters::Keyed"))
        }
        Shape::Bounded(..) => format!("{root}::wire::adapters::Each<{}>", inner()),
        Shape::Array(_, length) => format!("[{}; {}]", inner(), length.value),
        Shape::Tuple(_) => format!("({},)", inner()),
        Shape::Alias(id, shape) => match plan.substitutes.of_alias(*id) {
            Some(Substitute::Replaced(replacement)) => {
                format!("{root}::replaced::{}", replacement.bridge)
            }
            Some(Substitute::Boxed) => format!("alloc::boxed::Box<{}>", of(plan, shape, root)),
            Some(Substitute::ByteOrder(_)) => SAME.into(),
            None => of(plan, shape, root),
        },
        Shape::Unit | Shape::Bytes | Shape::Pending(_) | Shape::Named(_) => SAME.into(),
    }
}
