//! Generating the statements and functions that read each type and collection into its place.

use super::context::Context;
use super::functions::Functions;
use super::places::{self, Part, held_bound};
use super::syntax::{Place, block, count_up, if_else};
use super::walk::Walk;
use crate::backend::c::c_type::CType;
use crate::codec_plan::{
    Count, Encoding, IfAbsent, KeyedPlan, Primitive, ShapePlan, Slot, SlotRole, TypePlan,
};
use crate::contract::{Envelope, Fields, Value};

pub struct Readers<'a, 'c> {
    context: &'a Context<'c>,
    functions: Functions<'a, 'c>,
}

impl<'c> Walk<'c> for Readers<'_, 'c> {
    const VERB: &'static str = "read";
    const CURSOR: &'static str = "reader";

    fn context(&self) -> &Context<'c> {
        self.context
    }

    fn functions(&self) -> &Functions<'_, 'c> {
        &self.functions
    }

    fn value_parameter(&self, c_type: &CType) -> String {
        self.context.declare(c_type, "*value")
    }

    /// Returns the body of the function for a list, set, map or pointer, which may use the arena.
    fn shape_function(&self, encoding: &Encoding<'c>, c_type: &CType) -> Vec<String> {
        let count = |bound| self.call("count", &[&self.context.bound(bound)]);
        match encoding {
            Encoding::List { entry, count: Count::Prefixed(bound), holds_bytes } => {
                if *holds_bytes && held_bound(c_type).is_none() {
                    return self.checked_bytes(entry, &count(*bound));
                }
                let each = |part: &Part| self.value(entry, part);
                [self.entries(c_type, &count(*bound), each), vec!["value->length = count;".into()]]
                    .concat()
            }
            Encoding::Keyed(keyed) => self.keyed(keyed, c_type, &count(keyed.bound)),
            Encoding::Named(id) => {
                let content = self.context.declare(&CType::Named(*id), "*content");
                let room =
                    self.context.call("reader_allocate", &[&"reader", &1, &"sizeof *content"]);
                let read = format!("{}(reader, content);", self.functions.of_type(*id));
                vec![
                    format!("{content} = {room};"),
                    "*value = content;".into(),
                    format!("if (content != NULL) {read}"),
                ]
            }
            _ => unreachable!("`value` reads every other shape in place"),
        }
    }

    fn value(&self, plan: &ShapePlan<'c>, (c_type, place): &Part) -> Vec<String> {
        let call = |function: String| vec![format!("{function}(reader, {});", place.address())];
        let inner = || places::parts(c_type, place);
        match &plan.encoding {
            Encoding::Unit
            | Encoding::Primitive(Primitive::Bytes(Count::Fixed(0)))
            | Encoding::List { count: Count::Fixed(0), .. } => {
                vec![self.unit(place)]
            }
            Encoding::Pending(_) => vec![format!("{place} = {};", self.call("pending", &[]))],
            Encoding::Primitive(primitive) => self.primitive(*primitive, c_type, place),
            Encoding::Option { content, has_tag, .. } => {
                let is_some = place.member("is_some");
                let content = self.value(content, &inner()[0]);
                if !has_tag {
                    return [vec![format!("{is_some} = true;")], content].concat();
                }
                let tag = format!("{is_some} = {};", self.call("is_some", &[]));
                vec![tag, block(&format!("if ({is_some})"), &content)]
            }
            Encoding::Result(cases) => {
                let is_ok = place.member("is_ok").to_string();
                let [ok, err] = [0, 1].map(|case| self.value(&cases[case], &inner()[case]));
                let tag = format!("{is_ok} = {} == 0;", self.call("index", &[&2]));
                vec![tag, if_else(&is_ok, &ok, &err)]
            }
            Encoding::Tuple(elements) => self.each(elements, &inner()),
            Encoding::List { entry, count: Count::Fixed(length), .. } => {
                vec![self.array(entry, *length, c_type, place)]
            }
            Encoding::Named(id) if *c_type == CType::Named(*id) => {
                call(self.functions.of_type(*id))
            }
            Encoding::List { .. } | Encoding::Keyed(_) | Encoding::Named(_) => {
                call(self.functions.of_shape(plan, c_type))
            }
        }
    }

    fn slot(&self, slot: &Slot<'c>, part: &Part) -> Vec<String> {
        if let SlotRole::FormatNumber(Envelope { oldest, current }) = slot.role {
            return vec![format!("{} = {};", part.1, self.call("format", &[&oldest, &current]))];
        }
        let read = self.value(&slot.value, part);
        let Some(has_slot) = self.context.has_format("reader", slot.formats) else { return read };
        let read = block(&format!("if ({has_slot})"), &read);
        let IfAbsent::UseDefault(default) = &slot.if_absent else { return vec![read] };
        let earlier = slot.previous.iter().filter_map(|it| self.context.has_format("reader", *it));
        let lacks_earlier = Vec::from_iter(earlier.map(|has_slot| format!("!({has_slot})")));
        let head = match lacks_earlier.is_empty() {
            true => "else".into(),
            false => format!("else if ({})", lacks_earlier.join(" && ")),
        };
        vec![format!("{read} {}", block(&head, &self.assign_default(default, part)))]
    }

    fn tag(&self, plan: TypePlan<'c>, tag_type: &str, place: &Place) -> Vec<String> {
        self.context.read_tag(plan, tag_type, place)
    }

    fn unit(&self, place: &Place) -> String {
        format!("{place} = {};", self.call("unit", &[]))
    }
}

impl<'a, 'c> Readers<'a, 'c> {
    pub fn new(context: &'a Context<'c>) -> Self {
        Self { context, functions: Functions::new(context, Self::VERB) }
    }

    fn primitive(&self, primitive: Primitive, c_type: &CType, place: &Place) -> Vec<String> {
        let sequence = |what: &str, bound| {
            let bound = self.context.bound(bound);
            if held_bound(c_type).is_none() {
                return format!("{place} = {};", self.call(what, &[&bound]));
            }
            let length = self.call(&format!("{what}_into"), &[&place.member("data"), &bound]);
            format!("{} = {length};", place.member("length"))
        };
        vec![match primitive {
            Primitive::Int { wire, held } => return self.context.read_int(wire, held, place),
            Primitive::Bool => format!("{place} = {};", self.call("bool", &[])),
            Primitive::Char => format!("{place} = {};", self.call("char", &[])),
            Primitive::F32 => self.call("f32", &[&place.address()]) + ";",
            Primitive::F64 => self.call("f64", &[&place.address()]) + ";",
            Primitive::String(bound) => sequence("string", bound),
            Primitive::Bytes(Count::Prefixed(bound)) => sequence("bytes", bound),
            Primitive::Bytes(Count::Fixed(length)) => {
                self.call("byte_array", &[&places::array(c_type, place), &length]) + ";"
            }
        }]
    }

    /// Returns the statements that read the number of entries with the expression `count`, find room
    /// for them at `entries`, and read each with the statements that `each` gives.
    fn entries(
        &self,
        c_type: &CType,
        count: &str,
        each: impl Fn(&Part) -> Vec<String>,
    ) -> Vec<String> {
        let entry = &c_type.parts()[0];
        let entries = self.context.declare(entry, "*entries");
        let mut body = vec![format!("size_t count = {count};")];
        if held_bound(c_type).is_some() {
            body.push(format!("{entries} = value->data;"));
        } else {
            let room =
                self.context.call("reader_allocate", &[&"reader", &"count", &"sizeof *entries"]);
            body.push(format!("{entries} = {room};"));
            body.extend(
                ["if (entries == NULL) count = 0;", "value->data = entries;"].map(Into::into),
            );
        }
        let array = Place::variable("entries");
        body.push(count_up(&array.index(), "count", &each(&(entry.clone(), array.entry()))));
        body
    }

    fn keyed(&self, keyed: &KeyedPlan<'c>, c_type: &CType, count: &str) -> Vec<String> {
        let each = |part: &Part| self.keyed_entry(keyed, part);
        let function = if keyed.sorts { "sort_entries" } else { "merge_repeated_entries" };
        let length = self.context.call(function, &[&"reader", &"entry_type", &"entries", &"count"]);
        let entry_type = self.context.describe_entries(&c_type.parts()[0]);
        [self.entries(c_type, count, each), vec![entry_type, format!("value->length = {length};")]]
            .concat()
    }

    /// Returns the statements that read bytes which an older format restricts, as in
    /// `list<nonzero<u8>>`. Each is checked, and the value points into the message.
    fn checked_bytes(&self, entry: &ShapePlan<'c>, count: &str) -> Vec<String> {
        let check = self.value(entry, &(CType::BYTE, Place::variable("byte")));
        vec![
            format!("value->length = {count};"),
            "value->data = reader->next;".into(),
            count_up("i", "value->length", &[vec!["uint8_t byte;".into()], check].concat()),
        ]
    }

    /// Returns the statements that read all the records of a packed payload into `*value`.
    pub fn records(&self, fields: &'c Fields, c_type: &CType) -> Vec<String> {
        let count = self.call("record_count", &[&fields.packed_size()]);
        let each = |part: &Part| self.record(fields, part);
        [self.entries(c_type, &count, each), vec!["value->length = count;".into()]].concat()
    }

    fn assign_default(&self, default: &Value, (c_type, place): &Part) -> Vec<String> {
        let context = self.context;
        let literal = context.literal(c_type, default);
        if c_type.is_built_in() {
            return vec![format!("{place} = {literal};")];
        }
        let copy = context.macro_name("CONTRACT_MEMCPY");
        vec![
            format!("static {} = {literal};", context.declare_const(c_type, "default_value")),
            format!("{copy}({}, &default_value, sizeof default_value);", place.address()),
        ]
    }
}
