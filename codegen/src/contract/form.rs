//! What a shape is on the wire. Code that only follows the bytes asks for this, and lists no shapes.

use super::{Body, Checked, Fields, Int, PendingId, Scalar, Shape, Tag, TypeId, Value, Variant};

pub enum Form<'s> {
    Leaf(Leaf),
    /// A row, with nothing in front.
    Product(Row<'s>),
    /// A tag, and then the row that it picks.
    Sum(Vec<(Tag, Row<'s>)>),
    /// A count, which may have a bound, and then that many of the row.
    Repetition(Row<'s>, Option<usize>),
    /// The product or sum of [`Body::form`]. It may lead back to itself, so the walker decides.
    Named(TypeId),
}

#[derive(Clone, Copy)]
pub enum Leaf {
    Scalar(Scalar),
    /// A string of at most this many bytes.
    BoundedString(usize),
    /// It has no values.
    Pending(PendingId),
}

/// Values side by side.
pub struct Row<'s> {
    pub shapes: Vec<&'s Shape>,
    /// How often they come round: an array's length, or else once.
    pub times: usize,
}

impl Shape {
    pub fn form(&self) -> Form<'_> {
        match self {
            Self::Scalar(scalar) => Form::Leaf(Leaf::Scalar(*scalar)),
            Self::Pending(id) => Form::Leaf(Leaf::Pending(*id)),
            Self::Unit => Form::Product(Row::of([])),
            Self::Tuple(elements) => Form::Product(Row::of(elements)),
            Self::Array(entry, length) => {
                Form::Product(Row { shapes: vec![entry], times: length.value })
            }
            Self::Option(content) => Form::either(Row::of([]), Row::of([&**content])),
            Self::Result(ok, err) => Form::either(Row::of([&**ok]), Row::of([&**err])),
            Self::Bytes => Form::Repetition(Row::of([Self::BYTE]), None),
            Self::List(entry) | Self::Set(entry) => Form::Repetition(Row::of([&**entry]), None),
            Self::Map(key, value) => Form::Repetition(Row::of([&**key, &**value]), None),
            Self::Bounded(inner, bound) => match inner.form() {
                Form::Repetition(entry, _) => Form::Repetition(entry, Some(bound.value)),
                _ => Form::Leaf(Leaf::BoundedString(bound.value)),
            },
            Self::Alias(_, shape) => shape.form(),
            Self::Named(id) => Form::Named(*id),
        }
    }

    /// The shapes directly inside this one. A named type is not entered.
    pub fn children(&self) -> Vec<&Shape> {
        match self.form() {
            Form::Leaf(_) | Form::Named(_) => Vec::new(),
            Form::Product(row) | Form::Repetition(row, _) => row.shapes,
            Form::Sum(cases) => cases.into_iter().flat_map(|(_, row)| row.shapes).collect(),
        }
    }

    /// This shape and all inside it, outermost first, with no aliases. Named types are not entered.
    pub fn parts(&self) -> Vec<&Shape> {
        let inner = self.children().into_iter().flat_map(Self::parts);
        [self.resolved()].into_iter().chain(inner).collect()
    }

    /// The same, as far as they are written here. An alias answers for its own faults.
    pub fn own_parts(&self) -> Vec<&Shape> {
        if self.is_alias() {
            return Vec::new();
        }
        [self].into_iter().chain(self.children().into_iter().flat_map(Self::own_parts)).collect()
    }

    pub fn has_alias(&self) -> bool {
        self.is_alias() || self.children().into_iter().any(Self::has_alias)
    }

    /// The type, if this shape is just its name.
    pub fn type_id(&self) -> Option<TypeId> {
        if let Form::Named(id) = self.form() { Some(id) } else { None }
    }

    pub fn leaf(&self) -> Option<Leaf> {
        if let Form::Leaf(leaf) = self.form() { Some(leaf) } else { None }
    }

    /// The integer that this is, if it is one.
    pub fn int(&self) -> Option<Int> {
        if let Leaf::Scalar(scalar) = self.leaf()? { scalar.as_int() } else { None }
    }

    /// The named types that are written in this shape.
    pub fn named_types(&self) -> impl Iterator<Item = TypeId> {
        self.parts().into_iter().filter_map(Self::type_id)
    }
}

impl Body {
    /// The named types that are written in its fields, in every format.
    pub fn held_types(&self) -> impl Iterator<Item = TypeId> {
        self.fields().flat_map(|field| field.shape.named_types())
    }

    /// A record as a product, or an enum as a sum, of the members that `format` has.
    pub fn form(&self, format: u16) -> Form<'_> {
        self.form_of(self.variants_in(format), |fields| Row::of(fields.shapes(format)))
    }

    /// The same with the members of every format, all of which a value holds.
    pub fn form_of_value(&self) -> Form<'_> {
        self.form_of(self.variants(), |fields| Row::of(fields.list.iter().map(|it| &it.shape)))
    }

    fn form_of<'b>(
        &'b self,
        variants: &'b [Variant],
        row: impl Fn(&'b Fields) -> Row<'b>,
    ) -> Form<'b> {
        match self {
            Self::Record(fields) => Form::Product(row(fields)),
            Self::Enum(_) => {
                Form::Sum(variants.iter().map(|it| (it.tag, row(&it.fields))).collect())
            }
        }
    }
}

impl<'s> Form<'s> {
    fn either(first: Row<'s>, second: Row<'s>) -> Self {
        Self::Sum(vec![(Tag::index(0), first), (Tag::index(1), second)])
    }
}

impl Leaf {
    /// Whether its values have no total order, or might not.
    pub fn is_unordered(self) -> bool {
        match self {
            Self::Scalar(scalar) => scalar.is_float(),
            Self::BoundedString(_) => false,
            Self::Pending(_) => true,
        }
    }
}

impl<'s> Row<'s> {
    fn of(shapes: impl IntoIterator<Item = &'s Shape>) -> Self {
        Self { shapes: shapes.into_iter().collect(), times: 1 }
    }

    /// The shape of each value.
    pub fn spread(&self) -> Vec<&'s Shape> {
        self.shapes.repeat(self.times)
    }

    /// The shapes that have a value in it, each once. An empty array has none.
    pub fn present(&self) -> &[&'s Shape] {
        if self.times == 0 { &[] } else { &self.shapes }
    }

    /// The sum of a measure over the values, unless one has none.
    pub fn total(&self, measure: impl Fn(&Shape) -> Option<usize>) -> Option<usize> {
        let mut measures = self.present().iter().map(|shape| measure(shape));
        let once = measures.try_fold(0, |sum: usize, next| Some(sum.saturating_add(next?)))?;
        Some(once.saturating_mul(self.times))
    }
}

impl Checked {
    pub fn is_unordered(&self, shape: &Shape) -> bool {
        shape.parts().into_iter().any(|part| match part.form() {
            Form::Leaf(leaf) => leaf.is_unordered(),
            Form::Named(id) => self[id].facts.unordered,
            Form::Product(_) | Form::Sum(_) | Form::Repetition(..) => false,
        })
    }

    /// Each value directly inside `value`, with its shape. A named type is entered.
    pub fn children_of<'a>(
        &'a self,
        shape: &'a Shape,
        value: &'a Value,
    ) -> impl Iterator<Item = (&'a Shape, &'a Value)> {
        let shapes = match shape.form() {
            Form::Leaf(_) => Vec::new(),
            Form::Product(row) | Form::Repetition(row, _) => row.shapes,
            Form::Sum(mut cases) => cases.swap_remove(value.case()).1.shapes,
            Form::Named(id) => {
                let (_, fields) = self[id].body.group_of(value);
                fields.list.iter().map(|field| &field.shape).collect()
            }
        };
        shapes.into_iter().cycle().zip(value.children())
    }
}
