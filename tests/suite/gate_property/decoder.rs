//! A postcard decoder over the model, which lists each value that it reads with its path of names.

use std::fmt;

use serde_json::{Map, Value, json};

use super::model::{
    Channel, Contract, Definition, Field, Flag, Flags, Measure, Members, Payload, Shape,
};

/// One element of a value's path.
#[derive(Clone, Copy, PartialEq)]
pub enum Step<'a> {
    /// The name of a field or variant.
    Member(&'a str),
    /// The name of a type or alias.
    Type(&'a str),
    /// An entry of an array.
    Entry { index: usize, length: usize },
}

/// The smallest thing that a reader takes from the bytes.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Bool(bool),
    Integer(usize),
    Text(String),
    IsSome(bool),
    Count(usize),
    VariantIndex(usize),
}

/// A value and its path, which starts at the shape of the payload or header.
pub struct Reading<'a> {
    pub datum: Datum,
    pub path: Vec<Step<'a>>,
    /// What the value measures, and the names of its bits, if it is an integer.
    pub measure: Option<Measure>,
    pub flags: &'a [Flag],
}

/// Everything that a reader makes of one message.
#[derive(Default)]
pub struct Decoded<'a> {
    /// The values that came from the bytes, in order.
    pub read: Vec<Reading<'a>>,
    /// The default values of the fields that the message's format lacks and another format has.
    pub filled: Vec<Reading<'a>>,
    /// The payload, as the `decode` command prints it.
    pub json: Value,
}

/// Decodes a whole message of `payload`. Returns `None` if a reader would refuse it.
pub fn decode_payload<'a>(
    contract: &'a Contract,
    payload: &'a Payload,
    bytes: &[u8],
) -> Option<Decoded<'a>> {
    Decoder::new(contract, bytes).payload(payload)
}

/// Decodes the content of a frame, and returns it after the name of its message. Returns `None` if
/// a reader would refuse it.
pub fn decode_frame<'a>(
    contract: &'a Contract,
    channel: &'a Channel,
    bytes: &[u8],
) -> Option<(String, Decoded<'a>)> {
    let mut decoder = Decoder::new(contract, bytes);
    let message = match &channel.header {
        None => &channel.messages[0],
        Some(header) => {
            let id = decoder.named(&header.type_name)?[&header.select].take();
            channel.messages.iter().find(|message| id == message.id)?
        }
    };
    let decoded = decoder.payload(contract.payload(&message.payload)?)?;
    (bytes.len() <= channel.max_frame).then(|| (channel.name_of(message), decoded))
}

struct Decoder<'a, 'b> {
    contract: &'a Contract,
    bytes: &'b [u8],
    /// The format of this message, and the envelope's current format. Both are 0 with no envelope.
    format: u16,
    current_format: u16,
    /// The formats that have every field on the path.
    formats: Vec<u16>,
    /// Set while the decoder makes a default value, to the `default` byte that it reads next, if
    /// one is stated. It reads zeros otherwise, so no other code has to build a default.
    filler: Option<Option<u8>>,
    /// Those of the field, alias or type that is being read.
    measure: Option<Measure>,
    flags: &'a [Flag],
    path: Vec<Step<'a>>,
    decoded: Decoded<'a>,
}

impl<'a, 'b> Decoder<'a, 'b> {
    fn new(contract: &'a Contract, bytes: &'b [u8]) -> Self {
        let (path, decoded) = Default::default();
        let formats = vec![0];
        Self {
            contract,
            bytes,
            format: 0,
            current_format: 0,
            formats,
            filler: None,
            measure: None,
            flags: &[],
            path,
            decoded,
        }
    }

    fn payload(mut self, payload: &'a Payload) -> Option<Decoded<'a>> {
        if let Some(envelope) = payload.envelope {
            let start = self.bytes;
            let is_read = |format: &u16| (envelope.oldest..=envelope.current).contains(format);
            self.format = Some(self.varint()? as u16).filter(is_read)?;
            self.current_format = envelope.current;
            self.formats = (envelope.oldest..=envelope.current).collect();
            self.bytes = start;
        }
        self.decoded.json = self.shape(&payload.shape)?;
        if let (Some(envelope), Shape::Named(name)) = (payload.envelope, &payload.shape) {
            // `decode` shows the current format's number, whichever format the message is in.
            let format_field = &self.contract.types[name].fields()?[0];
            self.decoded.json[&format_field.name] = envelope.current.into();
        }
        self.bytes.is_empty().then_some(self.decoded)
    }

    fn byte(&mut self) -> Option<u8> {
        match &mut self.filler {
            Some(filler) => Some(filler.take().unwrap_or(0)),
            None => self.bytes.split_off_first().copied(),
        }
    }

    /// A varint of up to 16 bits. No sample has a longer count or index.
    fn varint(&mut self) -> Option<usize> {
        let mut number = 0;
        for shift in [0, 7, 14] {
            let byte = self.byte()?;
            number |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return (number <= 0xffff).then_some(number);
            }
        }
        None
    }

    fn flag(&mut self) -> Option<bool> {
        self.byte().filter(|byte| *byte < 2).map(|byte| byte == 1)
    }

    fn length(&mut self, bound: Option<usize>) -> Option<usize> {
        self.varint().filter(|length| bound.is_none_or(|bound| *length <= bound))
    }

    fn record<T: Clone>(&mut self, datum: fn(T) -> Datum, value: T) -> T {
        let Decoded { read, filled, .. } = &mut self.decoded;
        let list = if self.filler.is_some() { filled } else { read };
        // No message can hold a value for a field that is in no format.
        if !self.formats.is_empty() {
            let datum = datum(value.clone());
            let measure = self.measure.filter(|_| matches!(datum, Datum::Integer(_)));
            list.push(Reading { datum, path: self.path.clone(), measure, flags: self.flags });
        }
        value
    }

    fn under<T>(&mut self, step: Step<'a>, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let value = read(self);
        self.path.pop();
        value
    }

    fn shape(&mut self, shape: &'a Shape) -> Option<Value> {
        match shape {
            Shape::Unit => Some(Value::Null),
            Shape::Bool => self.flag().map(|flag| self.record(Datum::Bool, flag).into()),
            Shape::U8 => self.byte().map(|byte| self.record(Datum::Integer, byte.into()).into()),
            Shape::U16 => self.varint().map(|number| self.record(Datum::Integer, number).into()),
            Shape::Text(bound) => {
                let bytes = (0..self.length(*bound)?).map(|_| self.byte());
                let text = String::from_utf8(bytes.collect::<Option<_>>()?).ok()?;
                Some(self.record(Datum::Text, text).into())
            }
            Shape::Option(inner) => {
                let is_some = self.flag()?;
                if !self.record(Datum::IsSome, is_some) {
                    return Some(Value::Null);
                }
                let value = self.shape(inner)?;
                let is_ambiguous = value.is_null() || value.get("Some").is_some();
                Some(if is_ambiguous { json!({ "Some": value }) } else { value })
            }
            Shape::List(entry, bound) => {
                let count = self.length(*bound)?;
                (0..self.record(Datum::Count, count)).map(|_| self.shape(entry)).collect()
            }
            Shape::Map(key, value) => {
                let count = self.length(None)?;
                let entries = (0..self.record(Datum::Count, count)).map(|_| {
                    let key = self.shape(key)?;
                    let key = key.as_str().map_or_else(|| key.to_string(), String::from);
                    Some((key, self.shape(value)?))
                });
                entries.collect()
            }
            Shape::Result(ok, error) => {
                let index = self.varint()?;
                let (name, inner) = *[("Ok", ok), ("Err", error)].get(index)?;
                self.under(Step::Member(name), |this| {
                    this.record(Datum::VariantIndex, index);
                    Some(json!({ name: this.shape(inner)? }))
                })
            }
            Shape::Tuple(elements) => elements.iter().map(|each| self.shape(each)).collect(),
            Shape::Array(entry, length) => {
                let steps = (0..*length).map(|index| Step::Entry { index, length: *length });
                steps.map(|step| self.under(step, |this| this.shape(entry))).collect()
            }
            Shape::Named(name) => self.named(name),
        }
    }

    fn named(&mut self, name: &'a str) -> Option<Value> {
        self.under(Step::Type(name), |this| match &this.contract.types[name] {
            Definition::Alias(shape, measure) => this.measured(*measure, shape),
            Definition::Preset(shape, default) => {
                this.offer_default(Some(*default));
                this.shape(shape)
            }
            Definition::Flags(flags) => this.flags(flags),
            Definition::Record(members) => this.members(members),
            Definition::Enum(variants) => {
                let index = this.varint()?;
                let variant =
                    variants.get(index).or(variants.iter().find(|each| each.is_fallback))?;
                this.under(Step::Member(&variant.name), |this| {
                    this.record(Datum::VariantIndex, index);
                    Some(match &variant.members {
                        Members::Positional(shapes) if shapes.is_empty() => json!(variant.name),
                        members => json!({ &variant.name: this.members(members)? }),
                    })
                })
            }
        })
    }

    fn measured(&mut self, measure: Option<Measure>, shape: &'a Shape) -> Option<Value> {
        let outer = self.measure;
        self.measure = outer.or(measure);
        let value = self.shape(shape);
        self.measure = outer;
        value
    }

    /// Uses a type's `default`, if a default is being made and its field states none.
    fn offer_default(&mut self, default: Option<u8>) {
        self.filler = self.filler.map(|stated| stated.or(default));
    }

    fn flags(&mut self, flags: &'a Flags) -> Option<Value> {
        self.offer_default(flags.default);
        self.flags = &flags.list;
        let bits = self.shape(&flags.repr)?.as_u64()?;
        self.flags = &[];
        let set = flags.list.iter().filter(|flag| bits >> flag.bit & 1 == 1);
        let unnamed = bits - set.clone().map(|flag| 1 << flag.bit).sum::<u64>();
        let names = set.map(|flag| json!(flag.name));
        Some(names.chain((unnamed > 0).then(|| json!(unnamed))).collect())
    }

    fn members(&mut self, members: &'a Members) -> Option<Value> {
        match members {
            Members::Named(fields) => self.fields(fields),
            Members::Positional(shapes) => match &shapes[..] {
                [] => Some(Value::Null),
                [only] => self.shape(only),
                _ => shapes.iter().map(|shape| self.shape(shape)).collect(),
            },
        }
    }

    fn fields(&mut self, fields: &'a [Field]) -> Option<Value> {
        let mut object = Map::new();
        for field in fields {
            // Fields that share a name are revisions of one field, the latest of which comes last.
            let revisions = || fields.iter().filter(|other| other.name == field.name);
            let is_on_wire = |field: &Field| self.filler.is_none() && field.is_in(self.format);
            let chosen = revisions().find(|other| is_on_wire(other)).or(revisions().next_back());
            if chosen != Some(field) {
                continue;
            }
            let default = revisions().filter_map(|other| other.default).next_back();
            let measure = revisions().find_map(|other| other.measure);
            let filler = (!is_on_wire(field)).then_some(default);
            let outer_formats = self.formats.clone();
            self.formats.retain(|format| revisions().any(|other| other.is_in(*format)));
            let value = self.field(field, filler, measure)?;
            self.formats = outer_formats;
            // `decode` leaves out a removed field that has its default value.
            let is_removed = !revisions().any(|other| other.is_in(self.current_format));
            if !is_removed || value != self.default_json(field, default)? {
                object.insert(field.name.clone(), value);
            }
        }
        Some(object.into())
    }

    fn field(
        &mut self,
        field: &'a Field,
        filler: Option<Option<u8>>,
        measure: Option<Measure>,
    ) -> Option<Value> {
        let outer = std::mem::replace(&mut self.filler, filler);
        let value =
            self.under(Step::Member(&field.name), |this| this.measured(measure, &field.shape));
        self.filler = outer;
        value
    }

    fn default_json(&self, field: &'a Field, default: Option<u8>) -> Option<Value> {
        let mut decoder = Self::new(self.contract, &[]);
        decoder.current_format = self.current_format;
        decoder.field(field, Some(default), None)
    }
}

impl fmt::Display for Reading<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?} in {:?} with {:?} at", self.datum, self.measure, self.flags)?;
        self.path.iter().try_for_each(|step| match step {
            Step::Member(name) | Step::Type(name) => write!(out, " {name}"),
            Step::Entry { index, length } => write!(out, " [{index} of {length}]"),
        })
    }
}
