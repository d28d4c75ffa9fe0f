//! [`Form`] describes a shape by the structure of its bytes: a single value, values one after
//! another, a tagged choice, a counted repetition, or a named type. Code that matches on a `Form`
//! needs no change when a new kind of shape is added.

use super::{
    AliasId, Body, Checked, Fields, Int, PendingId, Scalar, Shape, Tag, TypeId, Value, Variant,
};

pub enum Form<'s> {
    Leaf(Leaf),
    /// Values one after another with no prefix, as in a tuple or an array.
    Product(Row<'s>),
    /// A tag, and then the values of the case that the tag selects, as in an option or an enum.
    Sum(Vec<(Tag, Row<'s>)>),
    /// A count, and then that many entries, as in a list or a map. The variant holds the shapes
    /// that make up one entry (for a map, the key and the value), and the collection's bound if it
    /// has one.
    Repetition(Row<'s>, Option<usize>),
    /// A type that the contract defines. [`Body::form`] gives the structure of its bytes. It may be
    /// recursive, so the caller decides whether to look inside it.
    Named(TypeId),
}

#[derive(Clone, Copy)]
pub enum Leaf {
    Scalar(Scalar),
    /// A string with a bound, such as `string<16>`. The number is its maximum length in bytes.
    BoundedString(usize),
    /// A pending part: a type that the contract has not described yet, and that therefore has no
    /// values.
    Pending(PendingId),
}

/// The shapes of values that follow one another on the wire.
pub struct Row<'s> {
    pub shapes: Vec<&'s Shape>,
    /// How many times `shapes` repeats on the wire: the length for an array, and 1 for anything
    /// else.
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

    /// The shapes directly inside this one, such as `K` and `V` in `map<K, V>`. A named type has
    /// none: its definition is not looked up.
    pub fn children(&self) -> Vec<&Shape> {
        match self.form() {
            Form::Leaf(_) | Form::Named(_) => Vec::new(),
            Form::Product(row) | Form::Repetition(row, _) => row.shapes,
            Form::Sum(cases) => cases.into_iter().flat_map(|(_, row)| row.shapes).collect(),
        }
    }

    /// This shape and every shape inside it, outermost first, with aliases resolved. The fields of
    /// named types are not included.
    pub fn parts(&self) -> Vec<&Shape> {
        let inner = self.children().into_iter().flat_map(Self::parts);
        [self.resolved()].into_iter().chain(inner).collect()
    }

    /// This shape and every shape nested in it, such as `list<u8>` and `u8`, but skipping aliases
    /// and their contents. Checks use it so that an error inside an alias is reported only once,
    /// where the alias is defined.
    pub fn own_parts(&self) -> Vec<&Shape> {
        if self.is_alias() {
            return Vec::new();
        }
        [self].into_iter().chain(self.children().into_iter().flat_map(Self::own_parts)).collect()
    }

    /// Every alias that is used in this shape, in the order in which they are written out.
    pub fn aliases(&self) -> Vec<AliasId> {
        match self.aliased() {
            Some((id, shape)) => [vec![id], shape.aliases()].concat(),
            None => self.children().into_iter().flat_map(Self::aliases).collect(),
        }
    }

    /// Returns the id of the struct, tuple type or enum that this shape names, or `None` for a
    /// built-in shape such as `u8` or `list<Pos>`.
    pub fn type_id(&self) -> Option<TypeId> {
        if let Form::Named(id) = self.form() { Some(id) } else { None }
    }

    pub fn leaf(&self) -> Option<Leaf> {
        if let Form::Leaf(leaf) = self.form() { Some(leaf) } else { None }
    }

    /// The integer type that this shape is, if it is one.
    pub fn int(&self) -> Option<Int> {
        if let Leaf::Scalar(scalar) = self.leaf()? { scalar.as_int() } else { None }
    }

    /// The named types that appear in this shape, such as `Pos` in `list<option<Pos>>`.
    pub fn named_types(&self) -> impl Iterator<Item = TypeId> {
        self.parts().into_iter().filter_map(Self::type_id)
    }
}

impl Body {
    /// The named types that appear in the fields of this record or enum, including fields that
    /// exist in only some envelope formats.
    pub fn held_types(&self) -> impl Iterator<Item = TypeId> {
        self.fields().flat_map(|field| field.shape.named_types())
    }

    /// The structure of this type's bytes in the envelope format numbered `format`: a
    /// [`Form::Product`] of a record's fields, or a [`Form::Sum`] of an enum's variants. Fields and
    /// variants that do not exist in that format are left out.
    pub fn form(&self, format: u16) -> Form<'_> {
        self.form_of(self.variants_in(format), |fields| Row::of(fields.shapes(format)))
    }

    /// The structure of this type's values in memory. Unlike [`Self::form`], it includes the fields
    /// and variants that exist in only some of an envelope's formats.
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
    /// Whether values of this shape may lack a total order. It is true for a float, and for a
    /// pending part, which may turn out to hold a float.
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

    /// Returns one shape for each value on the wire, by repeating `self.shapes` `self.times` times.
    /// For `array<u8, 3>`, that is `[u8, u8, u8]`.
    pub fn spread(&self) -> Vec<&'s Shape> {
        self.shapes.repeat(self.times)
    }

    /// Returns the shapes that actually occur on the wire: `self.shapes`, or none for an array of
    /// length 0.
    pub fn present(&self) -> &[&'s Shape] {
        if self.times == 0 { &[] } else { &self.shapes }
    }

    /// Adds up `measure` over this sequence of values. For `array<u8, 3>`, that is three times the
    /// measure of `u8`. Returns `None` if `measure` returns `None` for any of the values.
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

    /// The values directly inside `value`, each with its shape. For a named type, they are the
    /// values of its fields.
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
