//! What holds for a type, and so for any shape built from types.

use super::{Checked, Form, Formats, Scalar, Shape, TypeDef, TypeId};

/// What the check stage works out about each type.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// It can lie inside itself, so each of its values counts towards the depth limit.
    pub recursive: bool,
    /// Shared by the types that hold each other by value, and by no others.
    pub by_value_group: usize,
    /// It holds a string, list, map, box or pending part. If not, it is `Copy` and its own view.
    pub borrows: bool,
    /// It holds a float or pending part, and so has no `Eq`, `Ord` or `Hash`.
    pub unordered: bool,
    /// Its shortest message in the current format, unless it has no values.
    pub least_wire: Option<usize>,
    /// Its longest message in the current format, if there is one.
    pub greatest_wire: Option<usize>,
    /// The formats in which it takes no bytes, in order.
    pub empty_in: Vec<Emptiness>,
    /// How many shapes in the contract name it.
    pub mentions: usize,
    /// A registry reaches it, so people write it by hand.
    pub is_data: bool,
    pub layout: Layout,
    /// An upper bound on how deep a compiler recurses to look through it.
    pub compiler_depth: usize,
}

/// Formats in which a record takes no bytes.
#[derive(Clone, Copy, Debug)]
pub struct Emptiness {
    pub formats: Formats,
    /// How many levels of recursive types its value then has.
    pub levels: usize,
}

impl TypeDef {
    /// Whether it is an enum whose variants, read in one function, would make a large frame.
    pub fn is_wide(&self) -> bool {
        let arm = self.facts.layout.size + 32;
        self.body.fields().next().is_some() && self.body.variants().len() * arm > 4 << 10
    }
}

/// An upper bound on the room that a value takes on a 64-bit target, heap aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub size: usize,
    pub align: usize,
}

impl Layout {
    const fn new(size: usize, align: usize) -> Self {
        Self { size, align }
    }

    /// Parts side by side. Nothing counts as a byte, so that sizes also bound work.
    pub fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        let sum = parts.into_iter().fold(Self::new(0, 1), |sum, part| {
            Self::new(sum.size.saturating_add(part.size), sum.align.max(part.align))
        });
        let size = sum.size.max(1).checked_next_multiple_of(sum.align);
        Self::new(size.unwrap_or(usize::MAX), sum.align)
    }

    /// One of some parts, behind a tag.
    pub fn of_any(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut largest, mut count) = (Self::new(0, 1), 0);
        for part in parts {
            largest = Self::new(largest.size.max(part.size), largest.align.max(part.align));
            count += 1;
        }
        let tag = if count > 255 { 2 } else { 1 };
        Self::of_all([Self::new(tag, tag), largest])
    }
}

impl Checked {
    /// Whether `holder` boxes the `held` type where it names it outside any list or map.
    pub fn is_boxed(&self, holder: Option<TypeId>, held: TypeId) -> bool {
        holder.is_some_and(|id| self[id].facts.by_value_group == self[held].facts.by_value_group)
    }

    pub fn borrows(&self, shape: &Shape) -> bool {
        shape.parts().into_iter().any(|part| match part {
            Shape::Scalar(scalar) => *scalar == Scalar::String,
            Shape::Bytes | Shape::List(_) | Shape::Map(..) | Shape::Pending(_) => true,
            Shape::Named(id) => self[*id].facts.borrows,
            Shape::Option(_) | Shape::Array(..) | Shape::Tuple(_) => false,
        })
    }

    pub fn is_unordered(&self, shape: &Shape) -> bool {
        shape.parts().into_iter().any(|part| match part.form() {
            Form::Leaf(leaf) => leaf.is_unordered(),
            Form::Named(id) => self[id].facts.unordered,
            Form::Product(_) | Form::Sum(_) | Form::Repetition(_) => false,
        })
    }

    pub fn layout(&self, shape: &Shape, holder: Option<TypeId>) -> Layout {
        let of = |shape| self.layout(shape, holder);
        match shape {
            Shape::Scalar(Scalar::String) | Shape::Bytes | Shape::List(_) | Shape::Map(..) => {
                Layout::new(24, 8)
            }
            Shape::Scalar(Scalar::Char) => Layout::new(4, 4),
            Shape::Scalar(scalar) => {
                let width = scalar.width().unwrap_or(1);
                Layout::new(width, width)
            }
            Shape::Option(inner) => Layout::of_any([of(inner)]),
            Shape::Array(entry, length) => {
                let Layout { size, align } = of(entry);
                Layout::new(size.saturating_mul(*length).max(align), align)
            }
            Shape::Tuple(elements) => Layout::of_all(elements.iter().map(of)),
            Shape::Pending(_) => Layout::new(1, 1),
            Shape::Named(id) if self.is_boxed(holder, *id) => Layout::new(8, 8),
            Shape::Named(id) => self[*id].facts.layout,
        }
    }
}
