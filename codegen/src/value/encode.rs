//! Writing a value as bytes, in the current format.

use crate::contract::{Body, Checked, Fields, Formats, Scalar, Shape, Value};
use crate::runtime::wire::Encode;

pub struct Encoder<'a> {
    pub contract: &'a Checked,
    /// Whether integers have their full width, as in a packed record, or are varints.
    pub is_packed: bool,
    pub out: &'a mut Vec<u8>,
}

impl Encoder<'_> {
    pub fn value(&mut self, shape: &Shape, value: &Value) {
        let fixed_width = match shape {
            Shape::Scalar(Scalar::Int(int)) if self.is_packed || int.bits == 8 => {
                Some(int.bits as usize / 8)
            }
            _ => None,
        };
        match value {
            _ if let Shape::Named(id) = shape => {
                let def = &self.contract[*id];
                match (&def.body, def.envelope, value) {
                    (Body::Record(fields), None, _) => self.fields(fields, value.items()),
                    (Body::Record(fields), Some(envelope), _) => {
                        let mut values = value.items().to_vec();
                        values[0] = Value::Unsigned(envelope.current.into());
                        self.fields(fields, &values);
                    }
                    (Body::Enum(variants), _, Value::Variant(index, values)) => {
                        self.put(&(*index as u64));
                        self.fields(&variants[*index].fields, values);
                    }
                    (Body::Enum(_), ..) => unreachable!("an enum's value is a variant"),
                }
            }
            Value::Unsigned(number) if let Some(width) = fixed_width => {
                self.out.extend(&number.to_le_bytes()[..width])
            }
            Value::Signed(number) if let Some(width) = fixed_width => {
                self.out.extend(&number.to_le_bytes()[..width])
            }
            // A number's varint is the same whatever the width of its type.
            Value::Unsigned(number) => self.put(number),
            Value::Signed(number) => self.put(number),
            Value::Bool(value) => self.put(value),
            Value::F32(bits) => self.put(&f32::from_bits(*bits)),
            Value::F64(bits) => self.put(&f64::from_bits(*bits)),
            Value::Char(character) => self.put(character),
            Value::String(text) => self.put(text),
            Value::Bytes(bytes) => self.put(bytes),
            Value::Option(content) => {
                self.put(&content.is_some());
                self.all(shape, content.as_deref());
            }
            Value::Map(map) => {
                self.put(&(map.len() as u64));
                self.all(shape, map.iter().flat_map(|(key, value)| [key, value]));
            }
            Value::Seq(items) | Value::Variant(_, items) => {
                if matches!(shape, Shape::List(_)) {
                    self.put(&(items.len() as u64));
                }
                self.all(shape, items);
            }
        }
    }

    pub fn fields(&mut self, fields: &Fields, values: &[Value]) {
        for (field, value) in fields.list.iter().zip(values) {
            if field.formats.has(Formats::NEWEST) {
                self.value(&field.shape, value);
            }
        }
    }

    /// Writes what a container holds, whose shapes come round in turn.
    fn all<'v>(&mut self, container: &Shape, values: impl IntoIterator<Item = &'v Value>) {
        for (shape, value) in container.children().into_iter().cycle().zip(values) {
            self.value(shape, value);
        }
    }

    fn put(&mut self, value: &impl Encode) {
        value.encode_into(self.out);
    }
}
