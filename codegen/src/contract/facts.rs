//! What holds for a type, and so for any shape built from types.

use super::{Checked, Field, Fields, Formats, Scalar, Shape, TypeDef, TypeId, Value};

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

/// The length on the wire of a variant's index.
pub fn tag_length(index: usize) -> usize {
    (index | 1).ilog2() as usize / 7 + 1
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
        shape.parts().into_iter().any(|part| match part {
            Shape::Scalar(Scalar::F32 | Scalar::F64) | Shape::Pending(_) => true,
            Shape::Named(id) => self[*id].facts.unordered,
            _ => false,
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

    pub fn least_wire(&self, shape: &Shape) -> Option<usize> {
        shape.least_wire(&|id| self[id].facts.least_wire)
    }

    pub fn greatest_wire(&self, shape: &Shape) -> Option<usize> {
        match shape {
            Shape::Scalar(Scalar::Int(int)) if int.bits > 8 => Some(int.bits.div_ceil(7) as usize),
            Shape::Scalar(Scalar::Bool) => Some(1),
            Shape::Scalar(Scalar::Char) => Some(5),
            Shape::Scalar(scalar) => scalar.width(),
            Shape::Bytes | Shape::List(_) | Shape::Map(..) | Shape::Pending(_) => None,
            Shape::Option(inner) => self.greatest_wire(inner)?.checked_add(1),
            Shape::Array(_, 0) => Some(0),
            Shape::Array(entry, length) => self.greatest_wire(entry)?.checked_mul(*length),
            Shape::Tuple(elements) => elements
                .iter()
                .try_fold(0, |sum: usize, element| sum.checked_add(self.greatest_wire(element)?)),
            Shape::Named(id) => self[*id].facts.greatest_wire,
        }
    }

    pub fn default_of(&self, shape: &Shape) -> Option<Value> {
        Some(match shape {
            Shape::Scalar(scalar) => Value::zero(*scalar),
            Shape::Bytes | Shape::List(_) => Value::list(shape, Vec::new()),
            Shape::Option(_) => Value::Option(None),
            Shape::Map(..) => Value::Map([].into()),
            Shape::Array(_, 0) => Value::Seq(Vec::new()),
            Shape::Array(entry, length) => Value::Seq(vec![self.default_of(entry)?; *length]),
            Shape::Tuple(elements) => {
                let defaults = elements.iter().map(|element| self.default_of(element));
                Value::Seq(defaults.collect::<Option<_>>()?)
            }
            Shape::Pending(_) => return None,
            Shape::Named(id) => self[*id].default.clone()?,
        })
    }

    pub fn default_of_field(&self, field: &Field) -> Option<Value> {
        let own = field.default.clone();
        own.or_else(|| self.default_of(&field.shape))
    }

    /// Compares without building the default, which may be far larger than `value`.
    pub fn is_default_of_field(&self, field: &Field, value: &Value) -> bool {
        match &field.default {
            Some(default) => default == value,
            None => self.is_default_of(&field.shape, value),
        }
    }

    fn is_default_of(&self, shape: &Shape, value: &Value) -> bool {
        match shape {
            Shape::Named(id) => self[*id].default.as_ref() == Some(value),
            Shape::Array(..) | Shape::Tuple(_) => {
                let mut parts = shape.children().into_iter().cycle().zip(value.items());
                parts.all(|(shape, item)| self.is_default_of(shape, item))
            }
            _ => self.default_of(shape).as_ref() == Some(value),
        }
    }
}

impl Shape {
    /// The length of the shortest message, given that of each type. `None` means no values.
    pub fn least_wire(&self, of_type: &impl Fn(TypeId) -> Option<usize>) -> Option<usize> {
        match self {
            Self::Scalar(Scalar::F32) => Some(4),
            Self::Scalar(Scalar::F64) => Some(8),
            Self::Scalar(Scalar::Char) => Some(2),
            Self::Scalar(_) | Self::Bytes | Self::Option(_) | Self::List(_) | Self::Map(..) => {
                Some(1)
            }
            Self::Array(_, 0) => Some(0),
            Self::Array(entry, length) => Some(entry.least_wire(of_type)?.saturating_mul(*length)),
            Self::Tuple(elements) => elements.iter().try_fold(0, |sum: usize, element| {
                Some(sum.saturating_add(element.least_wire(of_type)?))
            }),
            Self::Pending(_) => None,
            Self::Named(id) => of_type(*id),
        }
    }

    /// The size of this field of a packed record, if it can be one.
    pub fn packed_size(&self) -> Option<usize> {
        match self {
            Self::Scalar(scalar) => scalar.width(),
            Self::Array(entry, length) => Some(entry.packed_size()?.saturating_mul(*length)),
            _ => None,
        }
    }
}

impl Fields {
    /// The size of these fields as a packed record.
    pub fn packed_size(&self) -> usize {
        let sizes = self.list.iter().filter_map(|field| field.shape.packed_size());
        sizes.fold(0, usize::saturating_add)
    }
}
