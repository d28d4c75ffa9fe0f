//! When every value of one shape is a value of another, and carrying it across.

use std::iter::zip;

use super::{Form, Int, IntKind, Shape, Value};

/// How the outermost level of a shape differs from that of a narrower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Widening {
    /// No level differs.
    Nowhere,
    Integer {
        old: Int,
        new: Int,
    },
    /// The new shape is an option, whose content the old one widens to.
    IntoOption,
    /// They are of one kind. The new one has a larger bound, or wider parts.
    Within,
}

impl Shape {
    /// `None` if some value of this shape is none of `new`.
    pub fn widening_to(&self, new: &Self) -> Option<Widening> {
        if let Some(content) =
            new.option_content().filter(|_| new.option_depth() > self.option_depth())
        {
            return self.widening_to(content).map(|_| Widening::IntoOption);
        }
        if let Some((old, new)) = self.int().zip(new.int()) {
            // A `usize` may have 32 bits, and then so has one that it widens.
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

    /// Whether they differ in no more than a bound and their parts.
    fn is_of_a_kind_with(&self, other: &Self) -> bool {
        let own = self.unbounded();
        let other = other.unbounded();
        let is_same_word = std::mem::discriminant(own) == std::mem::discriminant(other);
        match (own.form(), other.form()) {
            (Form::Leaf(_) | Form::Named(_), _) => own == other,
            (Form::Product(own), Form::Product(other)) => {
                is_same_word && (own.shapes.len(), own.times) == (other.shapes.len(), other.times)
            }
            // `bytes` is a list too.
            _ => is_same_word || own.list_entry().and(other.list_entry()).is_some(),
        }
    }
}

impl Value {
    /// This value of the shape `old` as one of `new`, which `old` widens to.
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
        // The shapes of a result's content are those of its case.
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
