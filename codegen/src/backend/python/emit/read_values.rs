//! Generating the Python statements that read one value, such as a field or a list's entry.
//!
//! A function call is slow in Python, so the statements have a shortcut for the common case, such
//! as a one-byte varint. Any other input goes to a method of the runtime's `Reader`, which checks it
//! fully. **No shortcut may apply to the byte 0xFF**: to read a message with no shortcuts, the
//! runtime sets the variable `data` to a buffer filled with 0xFF.

use super::annotations::Annotations;
use super::file::File;
use super::inline::{ONE_BYTE_LIMIT, inlined, is_one_byte_when_small, short_length_limit};
use super::syntax::{call, if_chain, if_else, int_method, string, tuple};
use crate::backend::python::names;
use crate::backend::scripting::{
    ErrorPath, FunctionTarget, Variables, bound, elements, is_short_array,
};
use crate::codec_plan::{Count, Encoding, Primitive, ShapePlan, Slot, SlotRole, TagPlan, TypePlan};
use crate::contract::{Body, RESULT_CASES};

/// Where the generated statements store the value that they read.
#[derive(Clone, Copy)]
pub struct Destination<'t> {
    /// A variable or an attribute, such as `value.speed`.
    pub target: &'t str,
    /// The name of the field, after which the variables for the value's parts are named.
    pub field: &'t str,
}

/// Generates the statements of one Python function. They read at the variable `offset`, and advance
/// it.
pub struct ValueEmitter<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    variables: Variables,
}

impl<'f, 'a, 'c> ValueEmitter<'f, 'a, 'c> {
    pub fn new(file: &'f File<'a, 'c>) -> Self {
        Self { file, variables: Variables::default() }
    }

    /// Returns the statements that read the field at `slot` into `to`. `root` is the start of the
    /// path to report in an error.
    pub fn slot(&self, slot: &Slot<'c>, to: Destination<'_>, root: &ErrorPath) -> Vec<String> {
        let at = root.slot(slot);
        match slot.role {
            SlotRole::FormatNumber(it) => {
                let read = format!("r.version(offset, {}, {}, {at})", it.oldest, it.current);
                vec![store(to.target, &read)]
            }
            SlotRole::Latest | SlotRole::Earlier => self.value(&slot.value, to, &at),
        }
    }

    /// Adds to `body` the statements that read a value into a new variable, which is named `name`
    /// if that is free. Returns the expression for the value.
    pub fn variable(
        &self,
        plan: &ShapePlan<'c>,
        name: &str,
        at: &ErrorPath,
        body: &mut Vec<String>,
    ) -> String {
        self.declare(plan, name.into(), name, at, body)
    }

    /// Like [`variable`](Self::variable), for a part of the field `field`.
    pub fn part(
        &self,
        plan: &ShapePlan<'c>,
        field: &str,
        at: &ErrorPath,
        body: &mut Vec<String>,
    ) -> String {
        self.declare(plan, names::variable(field), field, at, body)
    }

    fn declare(
        &self,
        plan: &ShapePlan<'c>,
        name: String,
        field: &str,
        at: &ErrorPath,
        body: &mut Vec<String>,
    ) -> String {
        let encoding = inlined(self.file.contract, plan).encoding;
        if encoding == Encoding::Unit {
            return "None".into();
        }
        let name = self.variables.declare(name);
        // Mypy takes a variable's type from its first assignment, which may be `None` or `[]`.
        if !matches!(encoding, Encoding::Primitive(_) | Encoding::Named(_)) {
            body.push(format!("{name}: {}", Annotations::new(self.file).of(plan)));
        }
        body.extend(self.value(plan, Destination { target: &name, field }, at));
        name
    }

    /// Returns the statements that read a value into `to`. `at` is the path to report in an error.
    fn value(&self, plan: &ShapePlan<'c>, to: Destination<'_>, at: &ErrorPath) -> Vec<String> {
        let plan = &inlined(self.file.contract, plan);
        let target = to.target;
        match &plan.encoding {
            Encoding::Unit => vec![format!("{target} = None")],
            Encoding::Primitive(it) => vec![primitive(self.file, *it, target, at)],
            Encoding::Option { content, is_content_nullable, has_tag } => {
                let present = match is_content_nullable {
                    true => self.wrapped("Some", content, to, at),
                    false => self.value(content, to, at),
                };
                if !has_tag {
                    return present;
                }
                let is_some =
                    format!("(tag := data[offset]) and (tag == 1 or r.is_some(offset, {at}))");
                let present = [vec!["offset += 1".into()], present].concat();
                vec![if_else(&is_some, &present, &[store_one_byte(target, "None")])]
            }
            Encoding::Result(cases) => {
                let [ok, err] = [0, 1].map(|index| {
                    let name = RESULT_CASES[index];
                    self.wrapped(name, &cases[index], to, &at.member(name))
                });
                vec![store("is_ok", &format!("r.is_ok(offset, {at})")), if_else("is_ok", &ok, &err)]
            }
            Encoding::Keyed(_) | Encoding::Named(_) => vec![self.by_function(plan, target, at)],
            Encoding::List { .. } if !is_short_array(plan) => {
                vec![self.by_function(plan, target, at)]
            }
            Encoding::Tuple(_) | Encoding::List { .. } => {
                let mut body = Vec::new();
                let elements = elements(plan, at);
                let parts = elements.iter().map(|(it, at)| self.part(it, to.field, at, &mut body));
                let value = tuple(parts);
                body.push(format!("{target} = {value}"));
                body
            }
            Encoding::Pending(id) => {
                let part = &self.file.contract[*id];
                let [name, work] = [&part.item.name, &part.work].map(|text| string(text));
                vec![format!("{target} = r.pending(offset, {name}, {work}, {at})")]
            }
        }
    }

    /// Returns the statements that read `content`, and store it in the runtime's class `wrapper`.
    fn wrapped(
        &self,
        wrapper: &str,
        content: &ShapePlan<'c>,
        to: Destination<'_>,
        at: &ErrorPath,
    ) -> Vec<String> {
        let mut body = Vec::new();
        let content = self.part(content, to.field, at, &mut body);
        body.push(format!("{} = {}", to.target, call(&self.file.runtime(wrapper), [content])));
        body
    }

    /// Returns the statement that calls the generated function for `plan`, unless a shortcut
    /// applies: to an empty collection, or to a variant whose tag is one byte.
    fn by_function(&self, plan: &ShapePlan<'c>, target: &str, at: &ErrorPath) -> String {
        let function = self.file.reader(FunctionTarget::of(plan));
        let general = store(target, &format!("{function}(r, data, offset, {at})"));
        let empty = |value| Some(("data[offset] == 0".into(), vec![store_one_byte(target, value)]));
        let shortcut = match &plan.encoding {
            Encoding::List { count: Count::Prefixed(_), holds_bytes: false, .. } => empty("[]"),
            Encoding::Keyed(keyed) if !self.file.lowered.is_native(keyed) => empty("[]"),
            Encoding::Keyed(keyed) => empty(if keyed.value.is_some() { "{}" } else { "set()" }),
            Encoding::Named(id) => {
                let plan = TypePlan::new(self.file.contract, *id);
                variant_shortcut(plan, &function).map(|(condition, read)| {
                    let read = vec![store(target, &read)];
                    match plan.counts_depth {
                        true => {
                            (format!("{condition} and r.levels_left > 0"), one_level_down(read))
                        }
                        false => (condition, read),
                    }
                })
            }
            _ => None,
        };
        if_chain(shortcut.as_slice(), &[general])
    }
}

/// Returns the statements that run `body` with one level less of the depth limit. An error ends the
/// whole read, so the level is not given back then.
fn one_level_down(body: Vec<String>) -> Vec<String> {
    [vec!["r.levels_left -= 1".into()], body, vec!["r.levels_left += 1".into()]].concat()
}

/// Returns the Python condition that an enum's tag is one byte and is valid in every format, and the
/// expression that then gives the value and the next offset. `function` reads that enum.
pub fn variant_shortcut(plan: TypePlan<'_>, function: &str) -> Option<(String, String)> {
    let (Body::Enum(variants), TagPlan::Index) = (&plan.def.body, plan.tag) else { return None };
    let count =
        variants.iter().take(ONE_BYTE_LIMIT).take_while(|it| !it.formats.is_marked()).count();
    let read = match plan.def.is_plain_enum() {
        true => format!("{function}_by_tag[tag], offset + 1"),
        false => format!("{function}_by_tag[tag](r, data, offset + 1)"),
    };
    (count > 0).then(|| (format!("(tag := data[offset]) < {count}"), read))
}

/// Returns the statement that stores what `read` returns: a value, and the offset after it.
pub fn store(target: &str, read: &str) -> String {
    format!("{target}, offset = {read}")
}

fn store_one_byte(target: &str, value: &str) -> String {
    store(target, &format!("{value}, offset + 1"))
}

fn primitive(file: &File<'_, '_>, primitive: Primitive, target: &str, at: &ErrorPath) -> String {
    let byte = "(byte := data[offset])";
    let one_byte = |condition, value| (condition, vec![store_one_byte(target, value)]);
    let float = |unpack, size| {
        let is_number = format!("not {}(real := {unpack}(data, offset)[0])", file.import("isnan"));
        vec![(is_number, vec![store(target, &format!("real, offset + {size}"))])]
    };
    let shortcuts = match primitive {
        Primitive::Bool => vec![one_byte(format!("{byte} < 2"), "byte == 1")],
        Primitive::Int { wire, .. } if wire.is_varint() && !wire.nonzero => {
            let short = format!("{byte} < {ONE_BYTE_LIMIT}");
            let two_bytes = format!("byte - {ONE_BYTE_LIMIT} + high * {ONE_BYTE_LIMIT}");
            let (value, longer) = match wire.signed {
                true => (
                    unzigzag("byte"),
                    vec![
                        format!("zigzag = {two_bytes}"),
                        store(target, &format!("{}, offset + 2", unzigzag("zigzag"))),
                    ],
                ),
                false => ("byte".into(), vec![store(target, &format!("{two_bytes}, offset + 2"))]),
            };
            vec![
                (short, vec![store_one_byte(target, &value)]),
                (format!("(high := data[offset + 1]) < {ONE_BYTE_LIMIT}"), longer),
            ]
        }
        Primitive::Int { wire, .. } if is_one_byte_when_small(wire) => {
            let above_zero = if wire.nonzero { "0 < " } else { "" };
            let limit = if wire.is_varint() { ONE_BYTE_LIMIT } else { 0xFF };
            vec![one_byte(format!("{above_zero}{byte} < {limit}"), "byte")]
        }
        Primitive::F32 => float(file.import("unpack_f32"), 4),
        Primitive::F64 => float(file.import("unpack_f64"), 8),
        Primitive::String(max) => vec![(
            format!("(length := data[offset]) < {}", short_length_limit(max)),
            vec![
                "start = offset + 1".into(),
                "offset = start + length".into(),
                format!("{target} = data[start:offset].decode()"),
            ],
        )],
        _ => Vec::new(),
    };
    if_chain(&shortcuts, &[store(target, &reader_method(primitive, &at.to_string()))])
}

/// Returns the expression for the signed integer whose zigzag encoding is in `variable`.
fn unzigzag(variable: &str) -> String {
    format!("({variable} >> 1) ^ -({variable} & 1)")
}

/// Returns the call of the `Reader` method that reads `primitive`, such as an integer or a string.
/// `at` is the expression for the path to report in an error.
pub fn reader_method(primitive: Primitive, at: &str) -> String {
    match primitive {
        Primitive::Bool => format!("r.boolean(offset, {at})"),
        Primitive::Int { wire, .. } => {
            let (method, arguments) = int_method(wire);
            let number = format!("r.{method}(offset, {arguments}{at})");
            if wire.nonzero { format!("r.nonzero(offset, {number}, {at})") } else { number }
        }
        Primitive::F32 => format!("r.f32(offset, {at})"),
        Primitive::F64 => format!("r.f64(offset, {at})"),
        Primitive::Char => format!("r.char(offset, {at})"),
        Primitive::String(max) => format!("r.string(offset, {at}{})", bound(max)),
        Primitive::Bytes(Count::Prefixed(max)) => {
            format!("r.byte_list(offset, {at}{})", bound(max))
        }
        Primitive::Bytes(Count::Fixed(length)) => format!("r.byte_array(offset, {length}, {at})"),
    }
}
