//! Which shapes are numbers, and which [`Measure`] applies to the numbers in a field or shape.

use super::{Alias, Checked, Field, Leaf, Measure, Scalar, Shape};

impl Checked {
    /// The measure of the numbers in `field`: its own, that of its alias, or that which it had in an
    /// older format.
    pub fn measure_of<'c>(&'c self, field: &'c Field) -> Option<&'c Measure> {
        let mut revisions = field.revisions();
        revisions.find_map(|it| it.measure.as_ref().or_else(|| self.measure_of_shape(&it.shape)))
    }

    /// The measure of the numbers in `alias`: its own, or that of an alias inside it.
    pub fn measure_of_alias<'c>(&'c self, alias: &'c Alias) -> Option<&'c Measure> {
        alias.measure.as_ref().or_else(|| self.measure_of_shape(&alias.shape))
    }

    /// The measure that an alias gives the numbers in `shape`, such as `Celsius` in `list<Celsius>`.
    pub fn measure_of_shape(&self, shape: &Shape) -> Option<&Measure> {
        self.toward_number(shape).find_map(|shape| self[shape.aliased()?.0].measure.as_ref())
    }

    /// Whether `shape` may have a measure. It may if it is an integer or a float, or an option,
    /// list, set, array or newtype of such a shape.
    pub fn is_numeric(&self, shape: &Shape) -> bool {
        let leaf = self.toward_number(shape).last().and_then(Shape::leaf);
        let Some(Leaf::Scalar(scalar)) = leaf else { return false };
        match scalar {
            Scalar::Int(_) | Scalar::F32 | Scalar::F64 => true,
            Scalar::Bool | Scalar::Char | Scalar::String => false,
        }
    }

    /// Yields `shape`, and then the shape inside each alias, container or newtype that holds only one.
    fn toward_number<'c>(&'c self, shape: &'c Shape) -> impl Iterator<Item = &'c Shape> {
        std::iter::successors(Some(shape), |shape| match shape {
            Shape::Alias(_, inner) => Some(&**inner),
            Shape::Option(inner) | Shape::List(inner) | Shape::Set(inner) => Some(&**inner),
            Shape::Array(inner, _) | Shape::Bounded(inner, _) => Some(&**inner),
            Shape::Bytes => Some(Shape::BYTE),
            Shape::Named(id) if self[*id].facts.recursive || self[*id].flags.is_some() => None,
            Shape::Named(id) => self[*id].body.newtype().map(|field| &field.shape),
            Shape::Scalar(_) | Shape::Unit | Shape::Pending(_) => None,
            Shape::Result(..) | Shape::Map(..) | Shape::Tuple(_) => None,
        })
    }
}
