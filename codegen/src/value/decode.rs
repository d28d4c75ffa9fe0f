//! Reading bytes by a contract at run time, on the reader that generated crates use.

use std::ops::Range;

use super::AsJson;
use super::route::{Route, Turn};
use super::scalar_from_bytes::{fixed as read_fixed, read as read_scalar};
use crate::contract::{
    Body, Checked, Envelope, Fields, Form, Formats, RESULT_CASES, Row, Scalar, Schema, Shape,
    Trailing, TypeDef, Value, Variant,
};
use crate::runtime::wire::Error;
use crate::runtime::wire::Limits;
use crate::runtime::wire::fault;
use crate::runtime::wire::format::Numbered;
use crate::runtime::wire::memory::map_nodes;
use crate::runtime::wire::packed::whole_records;
use crate::runtime::wire::peek_version;

type Reader<'a> = crate::runtime::wire::Reader<'a, Numbered>;

/// One thing that was read.
#[derive(Debug)]
pub struct TraceEntry {
    pub bytes: Range<usize>,
    pub path: String,
    pub text: String,
    /// It is a variant's name or a remark, and not a value that survives renaming.
    pub is_name: bool,
}

/// Where some values lie in a message.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: usize,
    /// There is none if they do not decode.
    pub end: Option<usize>,
}

pub struct Decoder<'a> {
    contract: &'a Checked,
    message: &'a [u8],
    format: u16,
    /// Where to record each step, if anyone wants them.
    steps: Option<&'a mut Vec<TraceEntry>>,
    path: String,
}

impl<'a> Decoder<'a> {
    pub fn new(
        contract: &'a Checked,
        message: &'a [u8],
        steps: Option<&'a mut Vec<TraceEntry>>,
    ) -> Self {
        Self { contract, message, format: Formats::NEWEST, steps, path: String::new() }
    }

    pub fn schema(mut self, schema: &Schema) -> Result<Value, Error> {
        self.take_format(schema);
        let whole = schema.trailing == Trailing::Refuse;
        Reader::run(self.message, &Limits::DEFAULT, Numbered(self.format), whole, |r| {
            let value = self.value(r, &schema.shape)?;
            let count = r.rest().len();
            if !whole && count > 0 {
                let pass = |r: &mut Reader<'_>| (0..count).try_for_each(|_| r.byte().map(drop));
                self.step(r, true, pass, |()| "ignored".into())?;
            }
            Ok(value)
        })
    }

    /// Reads a value with no formats from the front of the message, and returns what follows too.
    pub fn front(mut self, shape: &Shape) -> Result<(Value, &'a [u8]), Error> {
        Reader::run(self.message, &Limits::DEFAULT, Numbered(self.format), false, |r| {
            Ok((self.value(r, shape)?, r.rest()))
        })
    }

    fn take_format(&mut self, schema: &Schema) {
        if let Some(Envelope { oldest, current }) = schema.envelope {
            let found = peek_version(self.message).ok();
            self.format =
                found.filter(|found| (oldest..current).contains(found)).unwrap_or(current);
        }
    }

    /// Finds `shapes` at the end of `route`, if the message takes it. A packed one has no `schema`.
    pub fn locate(
        mut self,
        schema: Option<&Schema>,
        route: &Route<'_>,
        shapes: &[&Shape],
    ) -> Option<Extent> {
        schema.into_iter().for_each(|schema| self.take_format(schema));
        let message = self.message;
        let format = Numbered(self.format);
        let read = if schema.is_some() { Self::value } else { Self::fixed };
        let mut pass = |r: &mut Reader<'_>, shapes: &[&Shape]| {
            shapes.iter().try_for_each(|shape| read(&mut self, r, shape).map(drop))?;
            Ok(message.len() - r.rest().len())
        };
        let found = Reader::run(message, &Limits::DEFAULT, format, false, |r| {
            for turn in route.turns() {
                match turn {
                    Turn::Tag(tag) if tag.to_bytes().iter().all(|it| r.byte() == Ok(*it)) => {}
                    Turn::OneEntry if r.byte()? == 1 => {}
                    Turn::Tag(_) | Turn::OneEntry => return Ok(None),
                    Turn::First(..) => {}
                    Turn::Among(row, entered) => _ = pass(r, &row[..entered.start])?,
                }
            }
            Ok(Some(Extent { start: pass(r, &[])?, end: pass(r, shapes).ok() }))
        });
        found.ok()?
    }

    /// A `Seq` of records.
    pub fn packed(mut self, fields: &Fields) -> Result<Value, Error> {
        let length = self.message.len();
        let size = fields.packed_size();
        let records =
            Reader::run(self.message, &Limits::DEFAULT, Numbered(self.format), false, |r| {
                self.entries(r, length / size, |this, r| {
                    let values = fields.list.iter().map(|field| {
                        this.member(r, &field.item.name, |this, r| this.fixed(r, &field.shape))
                    });
                    values.collect::<Result<_, _>>().map(Value::seq)
                })
            })?;
        whole_records(length, size).map(|()| Value::seq(records))
    }

    /// Reads a field of a packed record: a number, or an array of such fields.
    fn fixed(&mut self, r: &mut Reader<'_>, shape: &Shape) -> Result<Value, Error> {
        match shape.form() {
            Form::Product(Row { shapes, times }) => {
                self.array(r, shape, times, |this, r| this.fixed(r, shapes[0]))
            }
            _ if let Some(int) = shape.int() => self.leaf(r, shape, |r| read_fixed(r, int)),
            _ => self.value(r, shape),
        }
    }

    fn value(&mut self, r: &mut Reader<'_>, shape: &Shape) -> Result<Value, Error> {
        match shape {
            Shape::Scalar(scalar) => self.leaf(r, shape, |r| read_scalar(r, *scalar)),
            Shape::List(entry) if !shape.is_bytes() => {
                let count = self.count(r)?;
                self.entries(r, count, |this, r| this.value(r, entry)).map(Value::seq)
            }
            Shape::Bytes | Shape::List(_) => self.leaf(r, shape, |r| r.value().map(Value::Bytes)),
            Shape::Option(inner) => {
                let is_some = self.step(r, false, Reader::is_some, |is_some| {
                    if *is_some { "some" } else { "none" }.into()
                })?;
                r.charge(is_some.into(), size_of::<Value>())?;
                Ok(Value::Option(is_some.then(|| self.value(r, inner)).transpose()?.map(Box::new)))
            }
            Shape::Result(ok, err) => {
                let index = |r: &mut Reader<'_>| Ok(usize::from(!r.is_ok()?));
                let index = self.step(r, true, index, |index| RESULT_CASES[*index].into())?;
                r.charge(1, size_of::<Value>())?;
                let content = |this: &mut Self, r: &mut Reader<'_>| this.value(r, [ok, err][index]);
                Ok(Value::result(index, self.member(r, RESULT_CASES[index], content)?))
            }
            Shape::Set(_) | Shape::Map(..) => self.keyed(r, shape),
            Shape::Bounded(inner, bound) => {
                r.check_bound(bound.value)?;
                if inner.key().is_some() { self.keyed(r, shape) } else { self.value(r, inner) }
            }
            Shape::Unit => Ok(Value::seq(Vec::new())),
            Shape::Alias(_, shape) => self.value(r, shape),
            Shape::Array(entry, length) => {
                self.array(r, shape, length.value, |this, r| this.value(r, entry))
            }
            Shape::Tuple(elements) => {
                r.charge(elements.len(), size_of::<Value>())?;
                let elements = elements.iter().enumerate();
                let values = elements.map(|(index, shape)| {
                    self.member(r, &index.to_string(), |this, r| this.value(r, shape))
                });
                values.collect::<Result<_, _>>().map(Value::seq)
            }
            Shape::Pending(id) => {
                Err(r.pending(&self.contract[*id].item.name, &self.contract[*id].work))
            }
            Shape::Named(id) if self.contract[*id].facts.recursive => {
                self.named(&mut *r.nested()?, &self.contract[*id])
            }
            Shape::Named(id) => self.named(r, &self.contract[*id]),
        }
    }

    fn named(&mut self, r: &mut Reader<'_>, def: &TypeDef) -> Result<Value, Error> {
        let variants = match &def.body {
            Body::Record(fields) => return self.fields(r, fields, def.envelope).map(Value::seq),
            Body::Enum(variants) => variants,
        };
        let in_format = def.body.variants_in(self.format);
        let tag = |r: &mut Reader<'_>| read_tag(r, def, in_format);
        let index = self.step(r, true, tag, |index| variants[*index].item.name.clone())?;
        let variant = &variants[index];
        let values =
            self.member(r, &variant.item.name, |this, r| this.fields(r, &variant.fields, None));
        Ok(variant.holding(values?))
    }

    fn fields(
        &mut self,
        r: &mut Reader<'_>,
        fields: &Fields,
        mut envelope: Option<Envelope>,
    ) -> Result<Vec<Value>, Error> {
        r.charge(fields.list.len(), size_of::<Value>())?;
        let mut values = vec![None; fields.list.len()];
        for (at, revision) in fields.revisions_in_wire_order() {
            let field = &fields.list[at];
            let name = &revision.item.name;
            values[at] = Some(if let Some(Envelope { oldest, current }) = envelope.take() {
                let format = self.format;
                self.path.clone_from(name);
                self.step(r, false, |r| r.version(name, oldest, current), |_| format.to_string())?;
                self.path.clear();
                Value::Unsigned(current.into())
            } else if fields.newtype().is_some() {
                self.value(r, &field.shape)?
            } else if revision.formats.has(self.format) {
                self.member(r, name, |this, r| this.carried(r, &revision.shape, &field.shape))?
            } else if revision.is_superseded
                || field.revisions().any(|it| it.formats.has(self.format))
            {
                continue;
            } else {
                let default =
                    self.contract.default_of_field(field).expect("a marked field has a default");
                r.within(name, |r| r.charge(1, heap_size(&default)))?;
                default
            });
        }
        Ok(values.into_iter().flatten().collect())
    }

    /// Reads an `old` as a value of `new`.
    fn carried(&mut self, r: &mut Reader<'_>, old: &Shape, new: &Shape) -> Result<Value, Error> {
        let unread = r.rest().len();
        let value = self.value(r, old)?;
        if std::ptr::eq(old, new) {
            return Ok(value);
        }
        // Each of its bytes may become a value in an option.
        if old.parts().into_iter().any(Shape::is_bytes) {
            r.charge(unread - r.rest().len(), 2 * size_of::<Value>())?;
        }
        Ok(value.carried(old, new))
    }

    /// Reads a set or map.
    fn keyed(&mut self, r: &mut Reader<'_>, shape: &Shape) -> Result<Value, Error> {
        let parts = shape.children();
        let count = self.count(r)?;
        r.charge_map::<Value, Value>(count)?;
        let entries = self.entries(r, count, |this, r| {
            let [key, value] = parts[..] else { return Ok((this.value(r, parts[0])?, None)) };
            let key = this.member(r, "key", |this, r| this.value(r, key))?;
            Ok((key, Some(this.member(r, "value", |this, r| this.value(r, value))?)))
        })?;
        r.refund(count * size_of::<(Value, Option<Value>)>());
        Ok(Value::keyed(shape, entries))
    }

    fn count(&mut self, r: &mut Reader<'_>) -> Result<usize, Error> {
        self.step(r, false, Reader::entry_count, |count| format!("length {count}"))
    }

    /// An array of bytes is one step, as a list of them is.
    fn array(
        &mut self,
        r: &mut Reader<'_>,
        shape: &Shape,
        length: usize,
        read: impl FnMut(&mut Self, &mut Reader<'_>) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        if length == 0 || shape.children()[0].resolved() != Shape::BYTE {
            return self.entries(r, length, read).map(Value::seq);
        }
        let mut silent = Decoder::new(self.contract, self.message, None);
        let byte = |_: &mut Self, r: &mut Reader<'_>| read_scalar(r, Scalar::U8);
        self.leaf(r, shape, |r| silent.entries(r, length, byte).map(Value::seq))
    }

    fn entries<T>(
        &mut self,
        r: &mut Reader<'_>,
        count: usize,
        mut read: impl FnMut(&mut Self, &mut Reader<'_>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        r.charge(count, size_of::<T>())?;
        let mut entries = Vec::with_capacity(count);
        for index in 0..count {
            entries.push(self.member(r, &format!("[{index}]"), &mut read)?);
        }
        Ok(entries)
    }

    fn member<T>(
        &mut self,
        r: &mut Reader<'_>,
        name: &str,
        read: impl FnOnce(&mut Self, &mut Reader<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let length = self.path.len();
        self.path.extend([if length == 0 || name.starts_with('[') { "" } else { "." }, name]);
        let result = read(self, r).map_err(|error| error.in_member(name));
        self.path.truncate(length);
        result
    }

    fn leaf(
        &mut self,
        r: &mut Reader<'_>,
        shape: &Shape,
        read: impl FnOnce(&mut Reader<'_>) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let contract = self.contract;
        self.step(r, false, read, |value| AsJson { contract, shape, value }.to_string())
    }

    fn step<'r, T>(
        &mut self,
        r: &mut Reader<'r>,
        is_name: bool,
        read: impl FnOnce(&mut Reader<'r>) -> Result<T, Error>,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<T, Error> {
        let start = self.message.len() - r.rest().len();
        let value = read(r)?;
        if let Some(steps) = &mut self.steps {
            let bytes = start..self.message.len() - r.rest().len();
            let step =
                TraceEntry { bytes, path: self.path.clone(), text: describe(&value), is_name };
            r.charge(1, size_of::<TraceEntry>() + step.path.len() + step.text.len())?;
            steps.push(step);
        }
        Ok(value)
    }
}

/// The index of the variant whose tag is next, among `variants`, which are those of the format.
fn read_tag(r: &mut Reader<'_>, def: &TypeDef, variants: &[Variant]) -> Result<usize, Error> {
    let Some(int) = def.value_tag() else {
        return Ok(r.tag(&def.item.name, variants.len() as u32)? as usize);
    };
    let start = r.rest();
    let number = match read_scalar(r, Scalar::Int(int))? {
        Value::Signed(number) => number,
        Value::Unsigned(number) => number.cast_signed(),
        _ => unreachable!("an integer is read as one"),
    };
    let index = variants.iter().position(|variant| variant.value == number);
    index.ok_or_else(|| fault::unknown_value(start, &def.item.name, number))
}

/// The memory that `value` takes, besides its own size.
fn heap_size(value: &Value) -> usize {
    let own = match value {
        Value::String(text) => text.len(),
        Value::Bytes(bytes) => bytes.len(),
        Value::Map(map) => {
            let (nodes, size) = map_nodes(map.len(), 2 * size_of::<Value>());
            nodes * size
        }
        _ => value.children().count() * size_of::<Value>(),
    };
    own + value.children().map(heap_size).sum::<usize>()
}
