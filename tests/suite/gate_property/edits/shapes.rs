//! Edits that swap, wrap or reshape the shapes in any place.

use super::places::{pick, swap_two, take};
use super::{Edit, allowed, other};
use crate::gate_property::model::{Definition, Field, Members, Shape};
use crate::gate_property::random::Draft;

pub const EDITS: &[Edit] = &[
    allowed("wrap in a fresh newtype or alias", |draft| {
        let name = draft.fresh("Wrapper");
        wrap(draft, name)
    }),
    allowed("raise a bound outside the envelope", |draft| {
        draft.outside_envelope(|draft| {
            let is_dropped = draft.one_in(4);
            let bound = pick_bound(draft)?;
            *bound = Some((*bound)? + 2).filter(|_| !is_dropped);
            Some(())
        })
    }),
    other("wrap in a newtype or alias with any name", |draft| {
        let name = draft.unused_type_name();
        wrap(draft, name)
    }),
    other("unwrap a type", unwrap),
    other("swap two shapes", swap_shapes),
    other("swap two definitions", |draft| {
        swap_two(&mut draft.rng, draft.contract.types.values_mut())
    }),
    other("use another type in one place", |draft| {
        let name = draft.pick_type(|_| true)?;
        let before = draft.contract.clone();
        let shape = Shape::Named(name);
        *draft.pick_shape(|other| before.size(other) == before.size(&shape))? = shape.clone();
        Some(())
    }),
    other("use a copy of a type in one place", |draft| {
        let name = draft.pick_type(|_| true)?;
        let copy = draft.unused_type_name();
        let copy = draft.define(copy, draft.contract.types[&name].clone());
        let original = Shape::Named(name);
        *draft.pick_shape(|shape| *shape == original)? = copy;
        Some(())
    }),
    other("turn a type into another kind of type", change_kind),
    other("change a scalar", |draft| {
        let scalar = draft.scalar();
        *draft.pick_shape(|shape| shape.parts().is_empty())? = scalar;
        Some(())
    }),
    other("change a bound", |draft| {
        let bound = draft.rng.usize(..=4);
        *pick_bound(draft)? = Some(bound).filter(|bound| *bound > 0);
        Some(())
    }),
    other("transpose a nested array", |draft| {
        reshape(draft, |shape| {
            let Shape::Array(row, rows) = shape else { return None };
            let Shape::Array(entry, columns) = &**row else { return None };
            Some(Shape::Array(Shape::Array(entry.clone(), *rows).into(), *columns))
        })
    }),
    other("flatten a nested array", |draft| {
        reshape(draft, |shape| {
            let Shape::Array(row, rows) = shape else { return None };
            let Shape::Array(entry, columns) = &**row else { return None };
            Some(Shape::Array(entry.clone(), rows * columns))
        })
    }),
    other("move an entry from one array to the next", |draft| {
        reshape(draft, |shape| {
            let Shape::Tuple(elements) = shape else { return None };
            let [Shape::Array(first, left), Shape::Array(second, right)] = &elements[..] else {
                return None;
            };
            let shorter = Shape::Array(first.clone(), left.checked_sub(1)?);
            Some(Shape::Tuple(vec![shorter, Shape::Array(second.clone(), right + 1)]))
        })
    }),
    other("turn an array into a tuple", |draft| {
        reshape(draft, |shape| {
            let Shape::Array(entry, length) = shape else { return None };
            Some(Shape::Tuple(vec![(**entry).clone(); *length]))
        })
    }),
    other("turn a tuple into an array", |draft| {
        reshape(draft, |shape| {
            let Shape::Tuple(elements) = shape else { return None };
            let is_uniform = elements.iter().all(|element| *element == elements[0]);
            is_uniform.then(|| Shape::Array(elements[0].clone().into(), elements.len()))
        })
    }),
    other("turn an array of structs into a struct of arrays", split_array),
];

fn wrap(draft: &mut Draft, name: String) -> Option<()> {
    let inner = std::mem::replace(draft.pick_shape(|_| true)?, Shape::Named(name.clone()));
    draft.wrap(name, inner);
    Some(())
}

/// Replaces one use of a type with what the type holds. Several members become a tuple.
fn unwrap(draft: &mut Draft) -> Option<()> {
    let name = draft.pick_type(|definition| !matches!(definition, Definition::Enum(_)))?;
    let mut shapes: Vec<_> = draft.contract.types[&name].shapes().into_iter().cloned().collect();
    let inner = if shapes.len() == 1 { shapes.remove(0) } else { Shape::Tuple(shapes) };
    let wrapper = Shape::Named(name);
    *draft.pick_shape(|shape| *shape == wrapper)? = inner;
    Some(())
}

/// Swaps any two shapes. Usually they have the same size, so that the bytes often still decode.
fn swap_shapes(Draft { contract, rng, .. }: &mut Draft) -> Option<()> {
    let before = contract.clone();
    let mut shapes = contract.shapes_where(|shape| shape.parts().is_empty() || rng.bool());
    let first = take(rng, &mut shapes)?;
    if rng.u8(..5) > 0 {
        shapes.retain(|shape| before.size(shape) == before.size(first));
    }
    std::mem::swap(first, take(rng, &mut shapes)?);
    Some(())
}

/// Turns an alias into a newtype, a struct into a tuple type, or a tuple type into a struct.
fn change_kind(draft: &mut Draft) -> Option<()> {
    let definition = pick(&mut draft.rng, draft.contract.types.values_mut())?;
    let shapes: Vec<_> = definition.shapes().into_iter().cloned().collect();
    *definition = Definition::Record(match definition {
        Definition::Enum(_) => return None,
        Definition::Record(Members::Positional(_)) => {
            let named = ["x", "y", "lo", "hi", "min", "max"].into_iter().zip(shapes);
            Members::Named(named.map(|(name, shape)| Field::new(name, shape)).collect())
        }
        _ => Members::Positional(shapes),
    });
    Some(())
}

fn pick_bound(draft: &mut Draft) -> Option<&mut Option<usize>> {
    match draft.pick_shape(|shape| matches!(shape, Shape::Text(_) | Shape::List(..)))? {
        Shape::Text(bound) | Shape::List(_, bound) => Some(bound),
        _ => None,
    }
}

/// Replaces one shape for which `replacement` returns another.
fn reshape(draft: &mut Draft, replacement: fn(&Shape) -> Option<Shape>) -> Option<()> {
    let shape = draft.pick_shape(|shape| replacement(shape).is_some())?;
    *shape = replacement(shape)?;
    Some(())
}

fn split_array(draft: &mut Draft) -> Option<()> {
    let name = draft.pick_type(|each| each.fields().is_some_and(|fields| fields.len() > 1))?;
    let mut fields = draft.contract.types[&name].fields()?.clone();
    let entry = Shape::Named(name);
    let columns = draft.unused_type_name();
    let array =
        draft.pick_shape(|shape| matches!(shape, Shape::Array(each, _) if **each == entry))?;
    let Shape::Array(_, length) = std::mem::replace(array, Shape::Named(columns.clone())) else {
        return None;
    };
    for field in &mut fields {
        field.shape = Shape::Array(field.shape.clone().into(), length);
    }
    draft.define(columns, Definition::Record(Members::Named(fields)));
    Some(())
}
