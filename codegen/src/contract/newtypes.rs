//! Unwrapping newtypes. JSON, TypeScript and Python represent a newtype as just its content.

use super::{Checked, Shape};

impl Checked {
    /// The shape inside any newtypes and aliases, such as `u32` for `Id` with `"tuple": ["u32"]`.
    /// For flags it is their integer.
    pub fn unwrapped<'c>(&'c self, shape: &'c Shape) -> &'c Shape {
        self.newtype_chain(shape).last().unwrap_or(shape).resolved()
    }

    /// Yields `shape`, and then the content of each newtype that it leads through.
    pub(super) fn newtype_chain<'c>(&'c self, shape: &'c Shape) -> impl Iterator<Item = &'c Shape> {
        let inner = |shape: &&Shape| Some(&self[shape.type_id()?].body.newtype()?.shape);
        // In an invalid contract a newtype may hold itself, so limit the number of steps to avoid
        // looping for ever.
        std::iter::successors(Some(shape), inner).take(self.types.len() + 1)
    }

    /// Whether a value of `shape` can be `null` in JSON. That is so for an option, `unit` or a unit
    /// struct, and for a newtype or alias of one.
    pub fn is_nullable(&self, shape: &Shape) -> bool {
        match self.unwrapped(shape) {
            Shape::Option(_) | Shape::Unit => true,
            Shape::Named(id) => self[*id].is_unit_struct(),
            Shape::Alias(_, shape) => self.is_nullable(shape),
            Shape::Scalar(_) | Shape::Bytes | Shape::List(_) | Shape::Set(_) => false,
            Shape::Map(..) | Shape::Result(..) | Shape::Bounded(..) | Shape::Array(..) => false,
            Shape::Tuple(_) | Shape::Pending(_) => false,
        }
    }
}
