//! Writing a value as bytes, in the current format.

use std::borrow::Cow;

use crate::contract::{Checked, Fields, Form, Formats, Leaf, Scalar, Shape, TypeDef, Value};
use crate::runtime::wire::Encode;

pub struct Encoder<'a> {
    pub contract: &'a Checked,
    /// Whether integers have their full width, as in a packed record, or are varints.
    pub is_packed: bool,
    pub out: &'a mut Vec<u8>,
}

impl Encoder<'_> {
    pub fn value(&mut self, shape: &Shape, value: &Value) {
        match (shape.form(), value) {
            (Form::Leaf(Leaf::Scalar(scalar)), _) => return self.scalar(scalar, value),
            (Form::Named(id), _) => return self.named(&self.contract[id], value),
            (Form::Repetition(_), Value::Bytes(bytes)) => self.put(bytes),
            (Form::Repetition(entry), _) => {
                self.put(&((value.children().count() / entry.shapes.len()) as u64));
            }
            (Form::Sum(_), _) => self.put(&(value.case() as u64)),
            (Form::Product(_) | Form::Leaf(Leaf::Pending(_)), _) => {}
        }
        for (shape, child) in self.contract.children_of(shape, value) {
            self.value(shape, child);
        }
    }

    fn named(&mut self, def: &TypeDef, value: &Value) {
        let (variant, fields) = def.body.group_of(value);
        if variant.is_some() {
            self.put(&(value.case() as u64));
        }
        let mut values = Cow::Borrowed(value.items());
        if let Some(envelope) = def.envelope {
            values.to_mut()[0] = Value::Unsigned(envelope.current.into());
        }
        self.fields(fields, &values);
    }

    fn scalar(&mut self, scalar: Scalar, value: &Value) {
        let fixed_width = match scalar {
            Scalar::Int(int) if self.is_packed || !int.is_varint() => scalar.width(),
            Scalar::Int(_) | Scalar::Bool | Scalar::F32 | Scalar::F64 => None,
            Scalar::Char | Scalar::String => None,
        };
        match value {
            Value::Unsigned(number) if let Some(width) = fixed_width => {
                self.out.extend(&number.to_le_bytes()[..width]);
            }
            Value::Signed(number) if let Some(width) = fixed_width => {
                self.out.extend(&number.to_le_bytes()[..width]);
            }
            // A number's varint is the same whatever the width of its type.
            Value::Unsigned(number) => self.put(number),
            Value::Signed(number) => self.put(number),
            Value::Bool(value) => self.put(value),
            Value::F32(bits) => self.put(&f32::from_bits(*bits)),
            Value::F64(bits) => self.put(&f64::from_bits(*bits)),
            Value::Char(character) => self.put(character),
            Value::String(text) => self.put(text),
            Value::Bytes(_) | Value::Option(_) | Value::Seq(_) => {}
            Value::Map(_) | Value::Variant(..) => {}
        }
    }

    pub fn fields(&mut self, fields: &Fields, values: &[Value]) {
        for (field, value) in fields.list.iter().zip(values) {
            if field.formats.has(Formats::NEWEST) {
                self.value(&field.shape, value);
            }
        }
    }

    fn put(&mut self, value: &impl Encode) {
        value.encode_into(self.out);
    }
}
