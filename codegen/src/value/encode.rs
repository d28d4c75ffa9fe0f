//! Writing a value as bytes, in the current format.

use std::borrow::Cow;

use crate::contract::{
    Checked, Fields, Form, Formats, Int, IntKind, Leaf, Scalar, Shape, TypeDef, Value,
};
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
            (Form::Leaf(Leaf::BoundedString(_)), _) => return self.scalar(Scalar::String, value),
            (Form::Named(id), _) => return self.named(&self.contract[id], value),
            (Form::Repetition(..), Value::Bytes(bytes)) => self.put(bytes),
            (Form::Repetition(entry, _), _) => {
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
        self.out.extend(variant.into_iter().flat_map(|variant| variant.tag.to_bytes()));
        let mut values = Cow::Borrowed(value.items());
        if let Some(envelope) = def.envelope {
            values.to_mut()[0] = Value::Unsigned(envelope.current.into());
        }
        self.fields(fields, &values);
    }

    fn scalar(&mut self, scalar: Scalar, value: &Value) {
        let fixed = scalar.as_int().filter(|int| self.is_packed || !int.is_varint());
        match value {
            Value::Unsigned(number) if let Some(int) = fixed => self.fixed(int, *number),
            Value::Signed(number) if let Some(int) = fixed => {
                self.fixed(int, number.cast_unsigned())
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

    fn fixed(&mut self, int: Int, bits: u128) {
        let bytes = &mut bits.to_le_bytes()[..int.bits as usize / 8];
        if int.kind == IntKind::BigEndian {
            bytes.reverse();
        }
        self.out.extend(&*bytes);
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
