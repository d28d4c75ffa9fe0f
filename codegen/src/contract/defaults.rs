//! The value that a shape or field has when none is given.

use super::value::Items;
use super::{Checked, Field, Length, Shape, Value};

impl Checked {
    pub fn default_of(&self, shape: &Shape) -> Option<Value> {
        Some(match shape {
            Shape::Scalar(scalar) if scalar.as_int().is_some_and(|int| int.nonzero) => return None,
            Shape::Scalar(scalar) => Value::minimal(*scalar),
            Shape::Bytes | Shape::List(_) => Value::list(shape, Vec::new()),
            Shape::Option(_) => Value::Option(None),
            Shape::Set(_) | Shape::Map(..) => Value::keyed(shape, Vec::new()),
            Shape::Bounded(inner, _) if inner.key().is_some() => Value::keyed(shape, Vec::new()),
            Shape::Bounded(inner, _) => self.default_of(inner)?,
            Shape::Unit | Shape::Array(_, Length { value: 0, .. }) => Value::seq(Vec::new()),
            Shape::Array(entry, length) => {
                Value::Seq(Items::repeated(vec![self.default_of(entry)?], length.value))
            }
            Shape::Tuple(elements) => {
                let defaults = elements.iter().map(|element| self.default_of(element));
                Value::seq(defaults.collect::<Option<_>>()?)
            }
            Shape::Result(..) | Shape::Pending(_) => return None,
            Shape::Alias(_, shape) => self.default_of(shape)?,
            Shape::Named(id) => self[*id].default.clone()?,
        })
    }

    pub fn default_of_field(&self, field: &Field) -> Option<Value> {
        let own = field.default.clone();
        own.or_else(|| self.default_of(&field.shape))
    }

    pub fn is_default_of_field(&self, field: &Field, value: &Value) -> bool {
        match &field.default {
            Some(default) => default == value,
            None => self.default_of(&field.shape).as_ref() == Some(value),
        }
    }

    /// Whether the field states a default that differs from the default of its shape.
    pub fn has_own_default(&self, field: &Field) -> bool {
        field.default.is_some() && field.default != self.default_of(&field.shape)
    }
}
