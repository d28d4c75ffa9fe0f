//! The value that a shape or field has when none is given.

use super::{Checked, Field, Form, Shape, Value};

impl Checked {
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

    /// Whether the field has a default that is not its shape's.
    pub fn has_own_default(&self, field: &Field) -> bool {
        field.default.as_ref().is_some_and(|own| !self.is_default_of(&field.shape, own))
    }

    fn is_default_of(&self, shape: &Shape, value: &Value) -> bool {
        match shape.form() {
            Form::Named(id) => self[id].default.as_ref() == Some(value),
            Form::Product(_) => {
                self.children_of(shape, value).all(|(shape, part)| self.is_default_of(shape, part))
            }
            Form::Leaf(_) | Form::Sum(_) | Form::Repetition(_) => {
                self.default_of(shape).as_ref() == Some(value)
            }
        }
    }
}
