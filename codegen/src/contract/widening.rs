//! Widening: when every value of one shape is also a value of another, and how to convert it.

use std::iter::zip;

use super::{Form, Int, IntKind, Shape, Value};

/// How a shape was widened to one that holds all its values, as from `u8` to `u16`. It describes
/// only the outermost level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Widening {
    /// The old and the new shape are the same at every level.
    Nowhere,
    Integer {
        old: Int,
        new: Int,
    },
    /// The new shape wraps the old one, or a wider one, in an option, as from `u8` to
    /// `option<u16>`.
    IntoOption,
    /// The container is the same, with a larger bound or wider contents, as from `list<u8, 4>` to
    /// `list<u16, 8>`.
    Within,
}

impl Shape {
    /// How this shape widens to `new`. It is `None` if some value of this shape does not fit `new`.
    pub fn widening_to(&self, new: &Self) -> Option<Widening> {
        if let Some(content) =
            new.option_content().filter(|_| new.option_depth() > self.option_depth())
        {
            return self.widening_to(content).map(|_| Widening::IntoOption);
        }
        if let Some((old, new)) = self.int().zip(new.int()) {
            // A `usize` or `isize` has only 32 bits on some targets, so an old integer fits it only
            // if it fits 32 bits. The exception is an old `usize` or `isize`, which had the same
            // limit.
            let is_narrowed = new.kind == IntKind::Size && old.kind != IntKind::Size;
            let room = if is_narrowed { Int::new(new.signed, 32) } else { new };
            let fits = old.min() >= room.min() && old.max() <= room.max();
            let widening =
                if old == new { Widening::Nowhere } else { Widening::Integer { old, new } };
            return (fits && (old.nonzero || !new.nonzero)).then_some(widening);
        }
        let has_room = new.bound().is_none_or(|new| self.bound().is_some_and(|old| old <= new));
        if !has_room || !self.is_of_a_kind_with(new) {
            return None;
        }
        let parts = zip(self.children(), new.children()).map(|(old, new)| old.widening_to(new));
        let parts: Vec<_> = parts.collect::<Option<_>>()?;
        let is_same =
            self.bound() == new.bound() && parts.iter().all(|it| *it == Widening::Nowhere);
        Some(if is_same { Widening::Nowhere } else { Widening::Within })
    }

    /// Whether this shape and `other` have the same outermost type, ignoring maximum lengths and
    /// type arguments. For example, `list<u8, 4>` matches `list<u16>`, but not `set<u8>`. Arrays
    /// and tuples must also have the same length.
    fn is_of_a_kind_with(&self, other: &Self) -> bool {
        let own = self.unbounded();
        let other = other.unbounded();
        let is_same_word = std::mem::discriminant(own) == std::mem::discriminant(other);
        match (own.form(), other.form()) {
            (Form::Leaf(_) | Form::Named(_), _) => own == other,
            (Form::Product(own), Form::Product(other)) => {
                is_same_word && (own.shapes.len(), own.times) == (other.shapes.len(), other.times)
            }
            // `bytes` and `list<T>` are different `Shape` variants, but both count as lists.
            _ => is_same_word || own.list_entry().and(other.list_entry()).is_some(),
        }
    }
}

impl Value {
    /// Converts this value from the shape `old` to the wider shape `new`, as from `u8` to
    /// `option<i16>`. Every value of `old` must fit `new`.
    pub fn carried(self, old: &Shape, new: &Shape) -> Self {
        match (old.widening_to(new), self) {
            (Some(Widening::Integer { new, .. }), Self::Unsigned(number)) if new.signed => {
                Self::Signed(number.cast_signed())
            }
            (Some(Widening::IntoOption), value) => {
                Self::Option(Some(Box::new(value.carried(old, new.children()[0]))))
            }
            (Some(Widening::Within), value) => value.with_parts_carried(old, new),
            (_, value) => value,
        }
    }

    fn with_parts_carried(self, old: &Shape, new: &Shape) -> Self {
        let parts = match &self {
            Self::Bytes(_) if new.is_bytes() => return self,
            Self::Bytes(bytes) => bytes.iter().map(|byte| Self::Unsigned((*byte).into())).collect(),
            _ => self.children().cloned().collect::<Vec<_>>(),
        };
        // The child shapes of `result<T, E>` are `T` and `E`, but a value holds only one of the
        // two. For an `Err`, skip `T`.
        let skipped = if let Self::Variant(..) = self { self.case() } else { 0 };
        let shapes = zip(old.children(), new.children()).cycle().skip(skipped);
        let mut parts = zip(parts, shapes).map(|(part, (old, new))| part.carried(old, new));
        match self {
            Self::String(_) => self,
            Self::Option(_) => Self::Option(parts.next().map(Box::new)),
            Self::Variant(case, _) => Self::Variant(case, parts.collect::<Vec<_>>().into()),
            _ if new.key().is_some() => {
                let entry =
                    || Some((parts.next()?, if new.is_set() { None } else { parts.next() }));
                Self::keyed(new, std::iter::from_fn(entry).collect())
            }
            _ => Self::seq(parts.collect()),
        }
    }
}
