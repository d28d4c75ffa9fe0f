//! Whether two shapes have the same values in TypeScript or Python, for `compat`.

use crate::codec_plan::{Count, Encoding, Primitive, ShapePlan};
use crate::compat::Pair;
use crate::contract::{Checked, Shape};

/// Whether code that handles values of the old shape also handles those of the new one. These
/// languages have no bounds or newtypes. `type_name` gives the language's type for a primitive.
pub fn is_same_type(
    contracts: Pair<&Checked>,
    shapes: Pair<&Shape>,
    type_name: fn(Primitive) -> &'static str,
) -> bool {
    let shapes = Pair::from_fn(|side| contracts[side].unwrapped(shapes[side]));
    let Pair { old, new } =
        Pair::from_fn(|side| ShapePlan::new(contracts[side], shapes[side]).encoding);
    let is_same_holder = match (old, new) {
        (Encoding::Primitive(old), Encoding::Primitive(new)) => {
            return type_name(old) == type_name(new);
        }
        // A recursive newtype would unwrap for ever, and its own findings cover what it holds.
        _ if shapes
            .old
            .children()
            .iter()
            .any(|it| it.type_id().is_some_and(|id| contracts.old[id].facts.recursive)) =>
        {
            return !Pair::from_fn(|side| contracts[side].spell(shapes[side].unbounded()))
                .differs();
        }
        (Encoding::Named(old), Encoding::Named(new)) => {
            contracts.old[old].item.name == contracts.new[new].item.name
        }
        (
            Encoding::List { count: Count::Prefixed(_), .. },
            Encoding::List { count: Count::Prefixed(_), .. },
        ) => true,
        (Encoding::List { count: old, .. }, Encoding::List { count: new, .. }) => old == new,
        (Encoding::Keyed(old), Encoding::Keyed(new)) => old.sorts == new.sorts,
        (old, new) => std::mem::discriminant(&old) == std::mem::discriminant(&new),
    };
    let children = shapes.map(Shape::children);
    is_same_holder
        && children.old.len() == children.new.len()
        && children.zip().all(|it| is_same_type(contracts, it, type_name))
}
