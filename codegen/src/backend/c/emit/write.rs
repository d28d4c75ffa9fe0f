//! Generating the statements and functions that check and write each type and collection.

use super::context::Context;
use super::functions::Functions;
use super::places::{self, Part, held_bound};
use super::syntax::{Place, block, count_up, if_else};
use super::walk::Walk;
use crate::backend::c::c_type::CType;
use crate::codec_plan::{
    Count, Encoding, KeyedPlan, Primitive, ShapePlan, Slot, SlotRole, TypePlan,
};
use crate::contract::Fields;

pub struct Writers<'a, 'c> {
    context: &'a Context<'c>,
    functions: Functions<'a, 'c>,
}

impl<'c> Walk<'c> for Writers<'_, 'c> {
    const VERB: &'static str = "write";
    const CURSOR: &'static str = "writer";

    fn context(&self) -> &Context<'c> {
        self.context
    }

    fn functions(&self) -> &Functions<'_, 'c> {
        &self.functions
    }

    fn value_parameter(&self, c_type: &CType) -> String {
        self.context.declare_const(c_type, "*value")
    }

    /// Returns the body of the function for a string, list, set or map.
    fn shape_function(&self, encoding: &Encoding<'c>, c_type: &CType) -> Vec<String> {
        let context = self.context;
        let whole = |what, bound| {
            vec![self.write(what, &[&"value->data", &"count", &context.bound(bound)])]
        };
        let write_count = |bound| {
            let count = context.call("write_count", &[&"writer", &"count", &context.bound(bound)]);
            vec![format!("count = {count};")]
        };
        let body = match encoding {
            Encoding::Primitive(Primitive::String(bound)) => whole("utf8", *bound),
            Encoding::Primitive(Primitive::Bytes(Count::Prefixed(bound))) => {
                whole("byte_list", *bound)
            }
            Encoding::List { entry, count: Count::Prefixed(bound), .. } => {
                [write_count(*bound), vec![each_entry(c_type, |part| self.value(entry, part))]]
                    .concat()
            }
            Encoding::Keyed(keyed) => {
                [write_count(keyed.bound), self.keyed(keyed, c_type)].concat()
            }
            _ => unreachable!("`value` writes every other shape in place"),
        };
        [vec![self.checked_count(c_type)], body].concat()
    }

    fn value(&self, plan: &ShapePlan<'c>, (c_type, place): &Part) -> Vec<String> {
        let call = |function: String| vec![format!("{function}(writer, {});", place.address())];
        let inner = || places::parts(c_type, place);
        vec![match &plan.encoding {
            Encoding::Unit
            | Encoding::Primitive(Primitive::Bytes(Count::Fixed(0)))
            | Encoding::List { count: Count::Fixed(0), .. } => self.unit(place),
            Encoding::Pending(_) => self.write("pending", &[&place.address()]),
            Encoding::Primitive(Primitive::Int { wire, held }) => {
                return self.context.write_int(*wire, *held, place);
            }
            Encoding::Primitive(Primitive::Bool) => self.write("bool", &[place]),
            Encoding::Primitive(Primitive::Char) => self.write("char", &[place]),
            Encoding::Primitive(Primitive::F32) => self.write("f32", &[&place.address()]),
            Encoding::Primitive(Primitive::F64) => self.write("f64", &[&place.address()]),
            Encoding::Primitive(Primitive::Bytes(Count::Fixed(length))) => {
                self.write("byte_array", &[&places::array(c_type, place), length])
            }
            Encoding::Option { content, has_tag, .. } => {
                let is_some = place.member("is_some").to_string();
                let content = self.value(content, &inner()[0]);
                if !has_tag {
                    return vec![self.if_required(&is_some, "VALUE_NOT_IN_FORMAT", &content)];
                }
                return vec![
                    self.write("bool", &[&is_some]),
                    block(&format!("if ({is_some})"), &content),
                ];
            }
            Encoding::Result(cases) => {
                let is_ok = place.member("is_ok").to_string();
                let [ok, err] = [0, 1].map(|case| self.value(&cases[case], &inner()[case]));
                return vec![
                    self.write("bool", &[&format!("!{is_ok}")]),
                    if_else(&is_ok, &ok, &err),
                ];
            }
            Encoding::Tuple(elements) => return self.each(elements, &inner()),
            Encoding::List { entry, count: Count::Fixed(length), .. } => {
                self.array(entry, *length, c_type, place)
            }
            Encoding::Named(id) if *c_type == CType::Pointer(*id) => {
                let write = format!("{}(writer, {place});", self.functions.of_type(*id));
                self.if_required(&format!("{place} != NULL"), "NULL_POINTER", &[write])
            }
            Encoding::Named(id) => return call(self.functions.of_type(*id)),
            Encoding::Primitive(Primitive::String(_) | Primitive::Bytes(_))
            | Encoding::List { .. }
            | Encoding::Keyed(_) => return call(self.functions.of_shape(plan, c_type)),
        }]
    }

    fn slot(&self, slot: &Slot<'c>, part: &Part) -> Vec<String> {
        if let SlotRole::FormatNumber(envelope) = slot.role {
            // The value's own format number is ignored, even if the envelope has no other field.
            return vec![format!("(void){};", part.1), self.write("format", &[&envelope.current])];
        }
        let write = self.value(&slot.value, part);
        match self.context.has_format("writer", slot.formats) {
            Some(has_slot) => vec![block(&format!("if ({has_slot})"), &write)],
            None => write,
        }
    }

    fn tag(&self, plan: TypePlan<'c>, _: &str, place: &Place) -> Vec<String> {
        self.context.write_tag(plan, place)
    }

    fn unit(&self, place: &Place) -> String {
        self.write("unit", &[&place.address()])
    }
}

impl<'a, 'c> Writers<'a, 'c> {
    pub fn new(context: &'a Context<'c>) -> Self {
        Self { context, functions: Functions::new(context, Self::VERB) }
    }

    /// Returns a statement that calls the runtime's `write_<what>`, with the writer and `arguments`.
    fn write(&self, what: &str, arguments: &[&dyn std::fmt::Display]) -> String {
        self.call(what, arguments) + ";"
    }

    /// Returns the statement that runs `body` if `condition` holds, and otherwise fails with `error`.
    fn if_required(&self, condition: &str, error: &str, body: &[String]) -> String {
        let error = self.context.error(error);
        let check = self.context.call("writer_require", &[&"writer", &condition, &error]);
        block(&format!("if ({check})"), body)
    }

    /// Returns the statement that declares `count`, the length of the string or list `*value`. It is
    /// 0 if the value does not have that many entries.
    fn checked_count(&self, c_type: &CType) -> String {
        let count = match held_bound(c_type) {
            Some(bound) => {
                self.context.call("writer_bounded", &[&"writer", &"value->length", &bound])
            }
            None => {
                self.context.call("writer_entries", &[&"writer", &"value->data", &"value->length"])
            }
        };
        format!("size_t count = {count};")
    }

    fn keyed(&self, keyed: &KeyedPlan<'c>, c_type: &CType) -> Vec<String> {
        let context = self.context;
        let entry = &c_type.parts()[0];
        let write = |part: &Part| self.keyed_entry(keyed, part);
        let all: [&dyn std::fmt::Display; 4] = [&"writer", &"entry_type", &"value->data", &"count"];
        let entry_type = context.describe_entries(entry);
        if !keyed.sorts {
            let check = context.statement("refuse_repeated_entries", &all);
            return vec![entry_type, check, each_entry(c_type, write)];
        }
        let next = context.call("next_entry", &[&all[..], &[&"entry"]].concat());
        let step = [
            format!("entry = is_sorted ? &value->data[i] : {next};"),
            "if (entry == NULL) return;".into(),
        ];
        let entry_place = Place::behind("entry").inside_a_loop();
        vec![
            entry_type,
            format!("const bool is_sorted = {};", context.call("are_entries_sorted", &all[1..])),
            format!("{} = NULL;", context.declare_const(entry, "*entry")),
            count_up("i", "count", &[&step[..], &write(&(entry.clone(), entry_place))].concat()),
        ]
    }

    /// Returns the statements that write all the records of `*value`, a packed payload.
    pub fn records(&self, fields: &'c Fields, c_type: &CType) -> Vec<String> {
        let each = |part: &Part| self.record(fields, part);
        vec![self.checked_count(c_type), each_entry(c_type, each)]
    }

    /// Returns the statements that write `*value`, the bytes of an opaque payload.
    pub fn opaque(&self, c_type: &CType) -> Vec<String> {
        vec![self.checked_count(c_type), self.write("byte_array", &[&"value->data", &"count"])]
    }
}

/// Returns a loop over the first `count` entries of the list `*value`.
fn each_entry(c_type: &CType, write: impl Fn(&Part) -> Vec<String>) -> String {
    let array = Place::behind("value").member("data");
    count_up(&array.index(), "count", &write(&(c_type.parts()[0].clone(), array.entry())))
}
