//! Decoding bytes into a [`Value`], with no generated code. The decoder follows the same steps for
//! each type that code generation does (the codec plan), and reads with the same `Reader` as
//! generated crates.

use super::AsJson;
use super::int_from_bytes::read_int;
use super::notes;
use super::plan_cache::PlanCache;
use super::route::{Route, Turn};
use super::trace::{Numeric, TraceEntry, push_member};
use crate::codec_plan::{
    Count, Encoding, FieldsPlan, KeyedPlan, Primitive, ShapePlan, Slot, SlotRole, TagPlan, TypePlan,
};
use crate::contract::{
    Body, Checked, Envelope, Fields, Formats, Measure, RESULT_CASES, Schema, Shape, Trailing,
    TypeId, Value,
};
use crate::runtime::wire::Error;
use crate::runtime::wire::Limits;
use crate::runtime::wire::format::Numbered;
use crate::runtime::wire::memory_limit::map_nodes;
use crate::runtime::wire::packed::whole_records;
use crate::runtime::wire::peek_version;
use crate::runtime::wire::read_error;

type Reader<'a> = crate::runtime::wire::Reader<'a, Numbered>;

/// The byte offsets at which a run of consecutive values starts and ends in a message.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: usize,
    /// The offset after the last value, or `None` if the bytes from `start` on do not decode.
    pub end: Option<usize>,
}

pub struct Decoder<'a, 'c> {
    plans: &'a PlanCache<'c>,
    message: &'a [u8],
    format: u16,
    /// The list that gets an entry for each value, tag and length that is read, as
    /// `decode --explain` prints them. `None` turns this off.
    trace: Option<&'a mut Vec<TraceEntry>>,
    /// If given, the trace leaves out each member that does not lead to one of these paths.
    only: Option<&'a [&'a str]>,
    path: String,
    /// The measure of the field or alias that is being read, while tracing.
    measure: Option<&'c Measure>,
}

impl<'a, 'c> Decoder<'a, 'c> {
    pub fn new(
        plans: &'a PlanCache<'c>,
        message: &'a [u8],
        trace: Option<&'a mut Vec<TraceEntry>>,
    ) -> Self {
        Self {
            plans,
            message,
            format: Formats::NEWEST,
            trace,
            only: None,
            path: String::new(),
            measure: None,
        }
    }

    /// Traces only the values at the paths in `only`, if that is given, which is much faster.
    pub fn tracing_only(self, only: Option<&'a [&'a str]>) -> Self {
        Self { only, ..self }
    }

    pub fn schema(mut self, schema: &Schema) -> Result<Value, Error> {
        self.take_format(schema);
        let whole = schema.trailing == Trailing::Refuse;
        Reader::run(self.message, &Limits::DEFAULT, Numbered(self.format), whole, |r| {
            let value = self.value(r, &ShapePlan::new(self.plans.contract, &schema.shape))?;
            let count = r.rest().len();
            if !whole && count > 0 {
                let skip = |r: &mut Reader<'_>| (0..count).try_for_each(|_| r.byte().map(drop));
                self.traced(r, true, skip, |()| "ignored".into())?;
            }
            Ok(value)
        })
    }

    /// Reads a frame's header, of the type `id`. It returns the header and the bytes after it.
    pub fn header(mut self, id: TypeId) -> Result<(Value, &'a [u8]), Error> {
        Reader::run(self.message, &Limits::DEFAULT, Numbered(self.format), false, |r| {
            Ok((self.named(r, id)?, r.rest()))
        })
    }

    fn take_format(&mut self, schema: &Schema) {
        if let Some(Envelope { oldest, current }) = schema.envelope {
            let found = peek_version(self.message).ok();
            self.format =
                found.filter(|found| (oldest..current).contains(found)).unwrap_or(current);
        }
    }

    /// Finds where some values lie in the message's bytes. `route` is the path from the message's
    /// root to the first value, and `shapes` are the values' types, in order. Returns `None` if the
    /// message lacks that path. Pass `None` as `schema` for a payload of fixed-width records.
    pub fn locate<'s>(
        mut self,
        schema: Option<&Schema>,
        route: &Route<'s>,
        shapes: &[&'s Shape],
    ) -> Option<Extent> {
        schema.into_iter().for_each(|schema| self.take_format(schema));
        let message = self.message;
        let format = Numbered(self.format);
        let contract = self.plans.contract;
        let plan = |shape| match schema {
            Some(_) => ShapePlan::new(contract, shape),
            None => ShapePlan::packed(contract, shape),
        };
        let mut skip = |r: &mut Reader<'_>, shapes: &[&'s Shape]| {
            shapes.iter().try_for_each(|shape| self.value(r, &plan(shape)).map(drop))?;
            Ok(message.len() - r.rest().len())
        };
        let found = Reader::run(message, &Limits::DEFAULT, format, false, |r| {
            for turn in route.turns() {
                match turn {
                    Turn::Tag(tag) if tag.to_bytes().iter().all(|it| r.byte() == Ok(*it)) => {}
                    Turn::OneEntry if r.byte()? == 1 => {}
                    Turn::Tag(_) | Turn::OneEntry => return Ok(None),
                    _ => _ = skip(r, &turn.shapes_before(format.0))?,
                }
            }
            Ok(Some(Extent { start: skip(r, &[])?, end: skip(r, shapes).ok() }))
        });
        found.ok()?
    }

    /// Reads the whole message as back-to-back fixed-width records with the given `fields`. Returns
    /// a `Value::Seq` with one entry for each record.
    pub fn packed(mut self, fields: &'c Fields) -> Result<Value, Error> {
        let length = self.message.len();
        let size = fields.packed_size();
        let slots = FieldsPlan::packed(self.plans.contract, fields).slots;
        let record = |this: &mut Self, r: &mut Reader<'_>| {
            let values = slots
                .iter()
                .map(|slot| this.member(r, &slot.field.item.name, |this, r| this.slot(r, slot)));
            values.collect::<Result<_, _>>().map(Value::seq)
        };
        let records =
            Reader::run(self.message, &Limits::DEFAULT, Numbered(self.format), false, |r| {
                self.entries(r, length / size, record)
            })?;
        whole_records(length, size).map(|()| Value::seq(records))
    }

    fn slot(&mut self, r: &mut Reader<'_>, slot: &Slot<'c>) -> Result<Value, Error> {
        self.measured(r, &slot.value, |contract| contract.measure_of(slot.field))
    }

    fn value(&mut self, r: &mut Reader<'_>, plan: &ShapePlan<'_>) -> Result<Value, Error> {
        self.measured(r, plan, |contract| contract.measure_of_shape(plan.shape))
    }

    /// Reads a value. While tracing, its numbers are shown in the measure that `find` gives, if any.
    fn measured(
        &mut self,
        r: &mut Reader<'_>,
        plan: &ShapePlan<'_>,
        find: impl FnOnce(&'c Checked) -> Option<&'c Measure>,
    ) -> Result<Value, Error> {
        let outer = self.measure;
        if self.trace.is_some() {
            self.measure = outer.or_else(|| find(self.plans.contract));
        }
        let value = self.content(r, plan);
        self.measure = outer;
        value
    }

    fn content(&mut self, r: &mut Reader<'_>, plan: &ShapePlan<'_>) -> Result<Value, Error> {
        match &plan.encoding {
            Encoding::Unit => Ok(Value::seq(Vec::new())),
            // An empty array takes no bytes, so `decode --explain` gets no line for it.
            Encoding::Primitive(Primitive::Bytes(Count::Fixed(0))) => Ok(Value::seq(Vec::new())),
            Encoding::Primitive(primitive) => {
                self.traced_as_json(r, plan.shape, |r| read_primitive(r, *primitive))
            }
            Encoding::Option { content, has_tag, .. } => {
                let describe = |is_some: &bool| if *is_some { "some" } else { "none" }.into();
                let is_some = !has_tag || self.traced(r, false, Reader::is_some, describe)?;
                r.charge(is_some.into(), size_of::<Value>())?;
                Ok(Value::Option(
                    is_some.then(|| self.value(r, content)).transpose()?.map(Box::new),
                ))
            }
            Encoding::Result(cases) => {
                let index = |r: &mut Reader<'_>| Ok(usize::from(!r.is_ok()?));
                let index = self.traced(r, true, index, |index| RESULT_CASES[*index].into())?;
                r.charge(1, size_of::<Value>())?;
                let content = |this: &mut Self, r: &mut Reader<'_>| this.value(r, &cases[index]);
                Ok(Value::result(index, self.member(r, RESULT_CASES[index], content)?))
            }
            Encoding::Tuple(elements) => {
                r.charge(elements.len(), size_of::<Value>())?;
                let values = elements.iter().enumerate().map(|(index, element)| {
                    self.member(r, &index.to_string(), |this, r| this.value(r, element))
                });
                values.collect::<Result<_, _>>().map(Value::seq)
            }
            // Give a list of `u8` one line in the output of `decode --explain`, instead of one line
            // for each byte. This also covers a list that is `u8` on the wire, but whose entries a
            // later envelope format widened to a larger integer.
            Encoding::List { entry, count, .. }
                if entry.wire.resolved() == Shape::BYTE && *count != Count::Fixed(0) =>
            {
                let mut untraced = Decoder::new(self.plans, self.message, None);
                self.traced_as_json(r, plan.shape, |r| untraced.list(r, plan.shape, entry, *count))
            }
            Encoding::List { entry, count, .. } => self.list(r, plan.shape, entry, *count),
            Encoding::Keyed(keyed) => self.keyed(r, plan.shape, keyed),
            Encoding::Pending(id) => {
                let part = &self.plans.contract[*id];
                Err(r.pending(&part.item.name, &part.work))
            }
            Encoding::Named(id) => self.named(r, *id),
        }
    }

    fn named(&mut self, r: &mut Reader<'_>, id: TypeId) -> Result<Value, Error> {
        let plan = TypePlan::new(self.plans.contract, id);
        if plan.counts_depth { self.body(&mut *r.nested()?, plan) } else { self.body(r, plan) }
    }

    fn body(&mut self, r: &mut Reader<'_>, plan: TypePlan<'_>) -> Result<Value, Error> {
        let Body::Enum(variants) = &plan.def.body else {
            let value = Value::seq(self.fields(r, &self.plans.fields(plan.id, 0))?);
            if let Some(flags) = &plan.def.flags {
                self.note(r, || notes::of_flags(flags, &value))?;
            }
            return Ok(value);
        };
        let format = self.format;
        let tag = |r: &mut Reader<'_>| read_tag(r, plan, format);
        let (index, unknown) = self.traced(r, true, tag, |it| variants[it.0].item.name.clone())?;
        if let Some(number) = unknown {
            self.note(r, || notes::of_fallback(plan.tag, number))?;
        }
        let fields = self.plans.fields(plan.id, index);
        let values =
            self.member(r, &variants[index].item.name, |this, r| this.fields(r, &fields))?;
        Ok(variants[index].holding(values))
    }

    fn fields(&mut self, r: &mut Reader<'_>, plan: &FieldsPlan<'c>) -> Result<Vec<Value>, Error> {
        let format = self.format;
        r.charge(plan.fields.list.len(), size_of::<Value>())?;
        let mut values = vec![None; plan.fields.list.len()];
        for slot in &plan.slots {
            let name = &slot.field.item.name;
            values[slot.position] = Some(match slot.role {
                SlotRole::FormatNumber(Envelope { oldest, current }) => {
                    self.path.clone_from(name);
                    self.traced(
                        r,
                        false,
                        |r| r.version(name, oldest, current),
                        |_| format.to_string(),
                    )?;
                    self.path.clear();
                    Value::Unsigned(current.into())
                }
                _ if slot.formats.has(format) => match slot.name {
                    Some(name) => self.member(r, name, |this, r| this.slot(r, slot))?,
                    None => self.slot(r, slot)?,
                },
                _ if let Some(default) = slot.default_in(format) => {
                    r.within(name, |r| r.charge(1, heap_size(default)))?;
                    default.clone()
                }
                _ => continue,
            });
        }
        Ok(values.into_iter().flatten().collect())
    }

    /// Reads a list or array as a value of `shape`.
    fn list(
        &mut self,
        r: &mut Reader<'_>,
        shape: &Shape,
        entry: &ShapePlan<'_>,
        count: Count,
    ) -> Result<Value, Error> {
        let length = match count {
            Count::Fixed(length) => length,
            Count::Prefixed(bound) => self.count(r, bound)?,
        };
        Ok(Value::list(shape, self.entries(r, length, |this, r| this.value(r, entry))?))
    }

    /// Reads a set or map as a value of `shape`.
    fn keyed(
        &mut self,
        r: &mut Reader<'_>,
        shape: &Shape,
        plan: &KeyedPlan<'_>,
    ) -> Result<Value, Error> {
        let count = self.count(r, plan.bound)?;
        r.charge_map::<Value, Value>(count)?;
        let entries = self.entries(r, count, |this, r| {
            let Some(value) = &plan.value else { return Ok((this.value(r, &plan.key)?, None)) };
            let key = this.member(r, "key", |this, r| this.value(r, &plan.key))?;
            Ok((key, Some(this.member(r, "value", |this, r| this.value(r, value))?)))
        })?;
        r.refund(count * size_of::<(Value, Option<Value>)>());
        Ok(Value::keyed(shape, entries))
    }

    fn count(&mut self, r: &mut Reader<'_>, bound: Option<usize>) -> Result<usize, Error> {
        check_bound(r, bound)?;
        self.traced(r, false, Reader::entry_count, |count| format!("length {count}"))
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
        if self.trace.is_some() {
            push_member(&mut self.path, name);
        }
        let is_unwanted = |only: &[&str]| !only.iter().any(|path| path.starts_with(&self.path));
        let suspended = self.trace.take_if(|_| self.only.is_some_and(is_unwanted));
        let result = read(self, r).map_err(|error| error.in_member(name));
        self.trace = self.trace.take().or(suspended);
        self.path.truncate(length);
        result
    }

    fn traced_as_json(
        &mut self,
        r: &mut Reader<'_>,
        shape: &Shape,
        read: impl FnOnce(&mut Reader<'_>) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let contract = self.plans.contract;
        let value =
            self.traced(r, false, read, |value| AsJson { contract, shape, value }.to_string())?;
        if let Some(entry) = self.trace.as_mut().and_then(|trace| trace.last_mut()) {
            entry.numeric = Numeric::of(&value);
            entry.measure = self.measure.cloned().map(Box::new);
        }
        if let Some(measure) = self.measure {
            self.note(r, || notes::of_measure(measure, &value))?;
        }
        Ok(value)
    }

    /// If tracing is on, gives the latest [`TraceEntry`] a note.
    fn note(&mut self, r: &mut Reader<'_>, note: impl FnOnce() -> String) -> Result<(), Error> {
        let Some(entry) = self.trace.as_mut().and_then(|trace| trace.last_mut()) else {
            return Ok(());
        };
        entry.note = note();
        r.charge(entry.note.len(), 1)
    }

    /// Runs `read`. If tracing is on, it also adds a [`TraceEntry`] with the bytes that were
    /// consumed and the text that `describe` gives.
    fn traced<'r, T>(
        &mut self,
        r: &mut Reader<'r>,
        is_name: bool,
        read: impl FnOnce(&mut Reader<'r>) -> Result<T, Error>,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<T, Error> {
        let start = self.message.len() - r.rest().len();
        let value = read(r)?;
        if let Some(trace) = &mut self.trace {
            let bytes = start..self.message.len() - r.rest().len();
            let entry =
                TraceEntry { is_name, ..TraceEntry::new(bytes, &self.path, describe(&value)) };
            r.charge(1, size_of::<TraceEntry>() + entry.path.len() + entry.text.len())?;
            trace.push(entry);
        }
        Ok(value)
    }
}

fn read_primitive(r: &mut Reader<'_>, primitive: Primitive) -> Result<Value, Error> {
    Ok(match primitive {
        Primitive::Bool => Value::Bool(r.value()?),
        Primitive::Int { wire, held } => read_int(r, wire, held)?,
        Primitive::F32 => Value::F32(r.value::<f32>()?.to_bits()),
        Primitive::F64 => Value::F64(r.value::<f64>()?.to_bits()),
        Primitive::Char => Value::Char(r.value()?),
        Primitive::String(bound) => Value::String(check_bound(r, bound).and_then(|()| r.value())?),
        Primitive::Bytes(Count::Prefixed(bound)) => {
            Value::Bytes(check_bound(r, bound).and_then(|()| r.value())?)
        }
        Primitive::Bytes(Count::Fixed(length)) => {
            r.charge(length, size_of::<Value>())?;
            let bytes = (0..length).map(|index| match r.byte() {
                Ok(byte) => Ok(Value::Unsigned(byte.into())),
                Err(error) => Err(error.in_member(&format!("[{index}]"))),
            });
            Value::seq(bytes.collect::<Result<_, _>>()?)
        }
    })
}

fn check_bound(r: &mut Reader<'_>, bound: Option<usize>) -> Result<(), Error> {
    bound.map_or(Ok(()), |bound| r.check_bound(bound))
}

/// Reads an enum's tag, and returns the index of the variant that it selects. If the envelope format
/// numbered `format` has no such variant, it returns the fallback and the tag, or else fails.
fn read_tag(
    r: &mut Reader<'_>,
    plan: TypePlan<'_>,
    format: u16,
) -> Result<(usize, Option<i128>), Error> {
    let def = plan.def;
    let variants = def.body.variants_in(format);
    if plan.tag == TagPlan::Index && plan.fallback.is_none() {
        return Ok((r.tag(&def.item.name, variants.len() as u32)? as usize, None));
    }
    let start = r.rest();
    let number = match read_int(r, plan.tag.int(), plan.tag.int())? {
        Value::Signed(number) => number,
        Value::Unsigned(number) => number.cast_signed(),
        _ => unreachable!("an integer is read as one"),
    };
    let known = variants.iter().position(|variant| variant.tag.number == number);
    let found = known.map(|index| (index, None)).or(plan.fallback.map(|it| (it, Some(number))));
    found.ok_or_else(|| read_error::unknown_value(start, &def.item.name, number))
}

/// The heap memory that `value` owns, not counting `size_of::<Value>()` itself.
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
