//! How values are laid out in memory: which are boxed, which borrow or own data, and how large they
//! are.

use std::sync::Arc;

use super::special_shapes::is_set_as_map;
use super::substitutes::{Substitute, Substitutes};
use crate::contract::{Checked, Fields, Scalar, Shape, TypeId};
use crate::model::Trait;

#[derive(Debug)]
pub struct Memory {
    types: Vec<TypeMemory>,
    pub has_heap: bool,
    substitutes: Arc<Substitutes>,
}

#[derive(Clone, Copy, Debug, Default)]
struct TypeMemory {
    /// Identifies the type's cycle: the types that contain each other inline, directly or
    /// indirectly. Types have the same id only if they are in the same cycle.
    cycle: Option<usize>,
    layout: Layout,
    /// Whether the type has a lifetime: in its view, or in the type itself in a no-alloc crate.
    borrows: bool,
    owns: bool,
    /// Whether the type holds a user's type from a `replace` option, at any depth. Turning its view
    /// into an owned value must then run the user's conversion.
    converts: bool,
}

impl Memory {
    pub fn of(contract: &Checked, has_heap: bool, substitutes: Arc<Substitutes>) -> Self {
        let types = vec![TypeMemory::default(); contract.types.len()];
        let mut memory = Self { types, has_heap, substitutes };
        for (cycle, group) in contract.groups_by(Shape::held_by_value).iter().enumerate() {
            group.iter().for_each(|id| memory.types[id.0].cycle = Some(cycle));
            for id in group {
                let body = &contract[*id].body;
                let groups = body.groups().map(|(_, fields)| memory.layout_of_fields(fields, *id));
                let has_tag = !body.variants().is_empty();
                memory.types[id.0].layout = match contract[*id].repr {
                    Some(repr) => Layout::of_scalar(Scalar::Int(repr.int)),
                    None if has_tag => Layout::of_any(groups),
                    None => Layout::of_all(groups),
                };
            }
        }
        for id in contract.groups.iter().flatten() {
            let def = &contract[*id];
            let holds = |test: fn(&Self, &Shape) -> bool| {
                def.facts.recursive || def.body.fields().any(|field| test(&memory, &field.shape))
            };
            let [borrows, owns, converts] = [Self::borrows, Self::owns, Self::converts].map(holds);
            memory.types[id.0] = TypeMemory { borrows, owns, converts, ..memory.types[id.0] };
        }
        memory
    }

    /// Whether a value of the type `held` needs a box in a field of `holder`, because `held` in
    /// turn contains `holder` inline.
    pub fn is_boxed(&self, holder: Option<TypeId>, held: TypeId) -> bool {
        holder.is_some_and(|holder| self.types[holder.0].cycle == self.types[held.0].cycle)
    }

    /// Whether the type has a lifetime: in its view, or in the type itself in a no-alloc crate.
    pub fn type_borrows(&self, id: TypeId) -> bool {
        self.types[id.0].borrows
    }

    /// Whether the type is not `Copy`, because it owns a collection, a box, a user's type that is
    /// not `Copy`, or the stub for a part that the contract does not describe yet.
    pub fn type_owns(&self, id: TypeId) -> bool {
        self.types[id.0].owns
    }

    pub fn borrows(&self, shape: &Shape) -> bool {
        match (self.substitutes.of(shape), shape.type_id()) {
            (Some((Substitute::Boxed, _)), _) => true,
            // The shape has a `replace` option. With a heap, the question is about the type's view,
            // which holds the original shape and so may borrow. A no-alloc crate has no views and
            // holds the user's type, which never borrows.
            (Some((Substitute::Replaced(_), wire)), _) => self.has_heap && self.borrows(wire),
            (Some((Substitute::ByteOrder(_), _)), _) => false,
            (None, Some(id)) => self.type_borrows(id),
            (None, None) => {
                let is_borrowed =
                    if self.has_heap { is_collection_or_pending } else { Shape::is_slice };
                is_borrowed(shape) || shape.children().into_iter().any(|part| self.borrows(part))
            }
        }
    }

    pub fn owns(&self, shape: &Shape) -> bool {
        match (self.substitutes.of(shape), shape.type_id()) {
            (Some((Substitute::Boxed, _)), _) => true,
            (Some((Substitute::Replaced(replacement), _)), _) => {
                !replacement.implements.contains(&Trait::Copy)
            }
            (Some((Substitute::ByteOrder(_), _)), _) => false,
            (None, Some(id)) => self.type_owns(id),
            (None, None) => {
                (is_collection_or_pending(shape) && (self.has_heap || !shape.is_slice()))
                    || shape.children().into_iter().any(|part| self.owns(part))
            }
        }
    }

    /// Whether `shape` needs a separate Rust type in the `views` module, as a `string` needs
    /// `&str`. A shape such as `u32` does not, and is its own view.
    pub fn has_own_view(&self, shape: &Shape) -> bool {
        self.borrows(shape) || self.converts(shape)
    }

    fn converts(&self, shape: &Shape) -> bool {
        self.substitutes.has_replacement(shape)
            || shape.named_types().any(|id| self.types[id.0].converts)
    }

    /// Returns the shape inside the box, if a `box` option applies to `shape`.
    pub fn chosen_box<'s>(&self, shape: &'s Shape) -> Option<&'s Shape> {
        let (substitute, content) = self.substitutes.of(shape)?;
        substitute.is_box().then_some(content)
    }

    pub fn size_of_type(&self, id: TypeId) -> usize {
        self.types[id.0].layout.size
    }

    /// Returns the size in bytes of one entry of a list, set or map.
    pub fn size_of_entry(&self, container: &Shape) -> usize {
        Layout::of_all(container.children().into_iter().map(|part| self.layout(part, None))).size
    }

    /// Whether the type `id` is an enum whose variants would make a large stack frame if one
    /// function read them all.
    pub fn is_wide_enum(&self, contract: &Checked, id: TypeId) -> bool {
        let body = &contract[id].body;
        let arm = self.size_of_type(id) + 32;
        body.fields().next().is_some() && body.variants().len() * arm > 4 << 10
    }

    pub fn layout_of_fields(&self, fields: &Fields, holder: TypeId) -> Layout {
        Layout::of_all(fields.list.iter().map(|field| self.layout(&field.shape, Some(holder))))
    }

    pub fn layout(&self, shape: &Shape, holder: Option<TypeId>) -> Layout {
        let of = |shape| self.layout(shape, holder);
        match shape {
            Shape::Scalar(scalar) => Layout::of_scalar(*scalar),
            Shape::Bytes | Shape::List(_) | Shape::Set(_) | Shape::Map(..) => Layout::COLLECTION,
            Shape::Bounded(_, bound) => {
                let mut parts: Vec<_> = shape.children().into_iter().map(of).collect();
                if shape.is_set() && !is_set_as_map(shape) {
                    parts.push(Layout::SET_INDEX);
                }
                Layout::of_all([Layout::of_all(parts).times(bound.value), Layout::LENGTH])
            }
            Shape::Result(ok, err) => Layout::of_any([of(ok), of(err)]),
            Shape::Alias(..) if self.chosen_box(shape).is_some() => Layout::new(8, 8),
            Shape::Alias(_, shape) => of(shape),
            Shape::Option(inner) => Layout::of_any([of(inner)]),
            Shape::Array(entry, length) => of(entry).times(length.value),
            Shape::Tuple(elements) => Layout::of_all(elements.iter().map(of)),
            Shape::Unit | Shape::Pending(_) => Layout::new(1, 1),
            Shape::Named(id) if self.is_boxed(holder, *id) => Layout::new(8, 8),
            Shape::Named(id) => self.types[id.0].layout,
        }
    }
}

fn is_collection_or_pending(shape: &Shape) -> bool {
    match shape {
        Shape::Scalar(scalar) => match scalar {
            Scalar::String => true,
            Scalar::Bool | Scalar::Int(_) | Scalar::F32 | Scalar::F64 | Scalar::Char => false,
        },
        Shape::Bytes | Shape::List(_) | Shape::Set(_) | Shape::Map(..) => true,
        Shape::Bounded(..) | Shape::Pending(_) => true,
        Shape::Alias(_, shape) => is_collection_or_pending(shape),
        Shape::Unit | Shape::Option(_) | Shape::Result(..) | Shape::Array(..) => false,
        Shape::Tuple(_) | Shape::Named(_) => false,
    }
}

/// An upper bound on a value's size on a 64-bit target, without what it owns on the heap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub size: usize,
    align: usize,
}

impl Layout {
    const COLLECTION: Self = Self::new(24, 8);
    /// The memory that a bounded string or collection takes besides its entries, such as for its
    /// length. It is as large as a slice, so that the estimate also covers the view.
    const LENGTH: Self = Self::new(16, 8);
    /// The extra space that a `heapless` set takes for each entry: a hash, and a slot in its table.
    const SET_INDEX: Self = Self::new(8, 4);

    const fn new(size: usize, align: usize) -> Self {
        Self { size, align }
    }

    fn of_scalar(scalar: Scalar) -> Self {
        let width = match scalar {
            Scalar::String => return Self::COLLECTION,
            Scalar::Bool => 1,
            Scalar::Int(int) => int.bits as usize / 8,
            Scalar::F32 | Scalar::Char => 4,
            Scalar::F64 => 8,
        };
        Self::new(width, width)
    }

    fn times(self, count: usize) -> Self {
        Self::new(self.size.saturating_mul(count).max(self.align), self.align)
    }

    /// Returns the layout of a struct of `parts`. An empty struct counts as one byte, so that the
    /// limit on a type's size also caps how many empty values, as in a huge array of them, a reader
    /// must build.
    fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        let sum = parts.into_iter().fold(Self::new(0, 1), |sum, part| {
            Self::new(sum.size.saturating_add(part.size), sum.align.max(part.align))
        });
        let size = sum.size.max(1).checked_next_multiple_of(sum.align);
        Self::new(size.unwrap_or(usize::MAX), sum.align)
    }

    /// Returns the layout of an enum whose variants are `parts`, with its tag.
    fn of_any(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut largest = Self::new(0, 1);
        let mut count = 0;
        for part in parts {
            largest = Self::new(largest.size.max(part.size), largest.align.max(part.align));
            count += 1;
        }
        let tag = if count > 255 { 2 } else { 1 };
        Self::of_all([Self::new(tag, tag), largest])
    }
}
