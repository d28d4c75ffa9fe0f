//! Estimating the `recursion_limit` that rustc needs for the contract's nested types.

use crate::backend::rust::plan::Package;
use crate::contract::{Checked, Shape, TypeId};
use crate::diagnostic::Faults;

/// The default `recursion_limit` of rustc.
const DEFAULT_LIMIT: usize = 128;

/// Returns the `recursion_limit` that the crate needs, or `None` if the default is enough. A module
/// cannot set the limit, so its user gets a warning.
pub fn needed_for(contract: &Checked, package: &Package, faults: &mut Faults) -> Option<usize> {
    let mut depths = vec![0; contract.types.len()];
    for group in &contract.groups {
        let deepest = |id: &TypeId| {
            contract[*id].body.fields().map(|field| of_shape(&field.shape, &depths)).max()
        };
        // A chain of nested types may go through every type of a mutually recursive group, so their
        // depths add up.
        let depth = group.iter().filter_map(deepest).fold(0, usize::saturating_add).min(1 << 16);
        group.iter().for_each(|id| depths[id.0] = depth);
    }
    let limit = (depths.into_iter().max().unwrap_or(0) + 32).next_power_of_two();
    if limit > DEFAULT_LIMIT && package.is_module {
        let help = format!(
            "if rustc reports an overflow, put `#![recursion_limit = \"{limit}\"]` in your crate"
        );
        faults.warning(contract.item.span, "these types may nest too deep for rustc").help(help);
    }
    (limit > DEFAULT_LIMIT).then_some(limit)
}

fn of_shape(shape: &Shape, of_type: &[usize]) -> usize {
    let inner = shape.children().into_iter().map(|child| of_shape(child, of_type));
    // A collection adds more depth than an option or tuple, because its Rust type is several layers
    // of structs.
    let own = match shape {
        Shape::Named(id) => return 4 + of_type[id.0],
        Shape::Alias(_, shape) => return of_shape(shape, of_type),
        Shape::Scalar(_) | Shape::Unit | Shape::Bytes | Shape::Pending(_) => return 2,
        Shape::Option(_) | Shape::Result(..) | Shape::Array(..) | Shape::Tuple(_) => 2,
        Shape::List(_) => 4,
        Shape::Map(..) => 10,
        Shape::Set(_) | Shape::Bounded(..) => 12,
    };
    own + inner.max().unwrap_or(0)
}
