//! Generating the JavaScript functions that encode each type and collection. They check every part
//! of a value, since untyped JavaScript may call them.

use super::field_access::{content_of, field_of};
use super::file::File;
use super::sort_keys;
use super::syntax::{self, block, byte_order, has_slot, integer, is_bigint, string, typed};
use super::types::{TypeUse, Types, is_native_key, may_be_negative};
use crate::backend::scripting::{
    ErrorPath, FunctionTarget, Operand, Variables, bound, elements, is_short_array,
    uses_value_repeatedly,
};
use crate::backend::typescript::names::{self, TAG};
use crate::codec_plan::{
    Count, Encoding, FieldsPlan, KeyedPlan, Primitive, ShapePlan, SlotRole, TypePlan,
};
use crate::contract::{Body, Class, Fields, Int, RESULT_CASES, Style, Variant};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> String {
    let contract = file.contract;
    let write = WriteEmitter { file, variables: Variables::default() };
    let types = Types { file, type_use: TypeUse::Input };
    let (value, body) = match target {
        FunctionTarget::Type(id) => {
            (types.named(&contract[*id].item), write.named(TypePlan::new(contract, *id)))
        }
        FunctionTarget::Shape(plan) => (types.of(plan), write.shape(plan)),
        FunctionTarget::Payload(position) => {
            let payload = &contract.payloads[*position];
            let body = match &payload.class {
                Class::Packed(fields) => write.records(fields),
                Class::Schema(_) | Class::Opaque { .. } => {
                    vec!["w.raw(w.checkedBytes(value, at));".into()]
                }
            };
            (format!("{}.Input", file.import_payload(payload, true)), body)
        }
    };
    let signature = format!("(w: {}, value: {value}, at: string) => void", file.import("Writer"));
    syntax::function(name, "w, value, at", &signature, &body)
}

struct WriteEmitter<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    variables: Variables,
}

impl<'c> WriteEmitter<'_, '_, 'c> {
    fn within(&self, body: &[String]) -> Vec<String> {
        vec![syntax::within(body, self.file.import("within"), None)]
    }

    fn shape(&self, plan: &ShapePlan<'c>) -> Vec<String> {
        let root = ErrorPath::default();
        match &plan.encoding {
            Encoding::List { entry, count, holds_bytes } if !is_short_array(plan) => {
                let length = if *holds_bytes {
                    "w.checkedBytes(value, at).length"
                } else {
                    "w.lengthOf(value, at)"
                };
                let start = match count {
                    Count::Fixed(fixed) => format!("w.exactly({length}, {fixed}, at);"),
                    Count::Prefixed(max) => format!("w.length({length}, at{});", bound(*max)),
                };
                self.entries(start, self.value(entry, &Operand::variable("entry"), &root))
            }
            Encoding::Keyed(keyed) => self.keyed(keyed),
            Encoding::Primitive(it) => vec![primitive(*it, "value", "at")],
            _ => self.within(&self.value(plan, &Operand::variable("value"), &root)),
        }
    }

    fn entries(&self, start: String, write_entry: Vec<String>) -> Vec<String> {
        let body = [vec!["const entry = value[index];".into()], write_entry].concat();
        let each = block("for (; index < value.length; index++)", &body);
        vec![
            start,
            "let index = 0;".into(),
            syntax::within(&[each], self.file.import("within"), Some("index")),
        ]
    }

    fn keyed(&self, keyed: &KeyedPlan<'c>) -> Vec<String> {
        let file = self.file;
        let root = ErrorPath::default();
        let entry = Operand::variable("entry");
        let is_native = is_native_key(file.contract, &keyed.key);
        let mut body = vec!["starts.push(w.offset);".into()];
        let (class, key) = match &keyed.value {
            Some(value) => {
                body.extend((!is_native).then(|| format!("w.tuple(entry, 2, {root});")));
                body.extend(self.value(&keyed.key, &entry.part("[0]"), &root.member("key")));
                body.extend(self.value(value, &entry.part("[1]"), &root.member("value")));
                ("Map", "entry[0]")
            }
            None => {
                body.extend(self.value(&keyed.key, &entry, &root));
                ("Set", "entry")
            }
        };
        let keys = file.import("keys");
        let order = sort_keys::of(file, &keyed.key, key, "w");
        let length = if is_native {
            format!("w.sizeOf(value, \"{class}\", at)")
        } else {
            "w.lengthOf(value, at)".into()
        };
        let each = block("for (const entry of value)", &body);
        vec![
            format!("w.length({length}, at{});", bound(keyed.bound)),
            typed("starts", "number[]", "[]"),
            syntax::within(&[each], file.import("within"), Some("starts.length - 1")),
            format!("{keys}.arrange(w, starts, value, (entry) => {order}, {}, at);", keyed.sorts),
        ]
    }

    fn records(&self, fields: &'c Fields) -> Vec<String> {
        let plan = FieldsPlan::packed(self.file.contract, fields);
        let check = format!("w.object(entry, {});", ErrorPath::default());
        let body = [vec![check], self.fields(&plan, "entry", None)].concat();
        self.entries("w.lengthOf(value, at);".into(), body)
    }

    /// Returns the JavaScript statements that check and write `value` as `plan` describes. `at` is
    /// the path to report in an error.
    fn value(&self, plan: &ShapePlan<'c>, value: &Operand, at: &ErrorPath) -> Vec<String> {
        if !value.is_plain_access && uses_value_repeatedly(plan) {
            let name = self.variables.declare(names::variable(&value.origin));
            let annotation = Types { file: self.file, type_use: TypeUse::Input }.of(plan);
            let declaration = typed(&name, &annotation, &value.to_string());
            return [vec![declaration], self.value(plan, &value.stored_in(&name), at)].concat();
        }
        let call = || format!("{}(w, {value}, {at});", self.file.writer(FunctionTarget::of(plan)));
        match &plan.encoding {
            Encoding::Unit => vec![format!("w.unit({value}, {at});")],
            Encoding::Primitive(it) => vec![primitive(*it, &value.to_string(), &at.to_string())],
            Encoding::Option { content, is_content_nullable, has_tag } => {
                let mut present = value.clone();
                if !has_tag {
                    present = present.computed(format!("w.present({present}, {at})"));
                }
                if *is_content_nullable {
                    present = present.computed(format!("w.unwrapped({present}, {at})"));
                }
                let content = self.value(content, &present, at);
                if *has_tag {
                    vec![syntax::when(&format!("w.isSome({value}, {at})"), &content)]
                } else {
                    content
                }
            }
            Encoding::Result(cases) => {
                let content = value.part(".value");
                let [ok, err] =
                    [0, 1].map(|it| self.value(&cases[it], &content, &at.member(RESULT_CASES[it])));
                let ok = block(&format!("if (w.isOk({value}, {at}))"), &ok);
                vec![format!("{ok} {}", block("else", &err))]
            }
            Encoding::Keyed(_) | Encoding::Named(_) => vec![call()],
            Encoding::List { .. } if !is_short_array(plan) => vec![call()],
            Encoding::Tuple(_) | Encoding::List { .. } => {
                let elements = elements(plan, at);
                let mut body = vec![format!("w.tuple({value}, {}, {at});", elements.len())];
                for (index, (element, at)) in elements.iter().enumerate() {
                    body.extend(self.value(element, &value.part(format!("[{index}]")), at));
                }
                body
            }
            Encoding::Pending(id) => {
                let part = &self.file.contract[*id];
                let [name, work] = [&part.item.name, &part.work].map(|text| string(text));
                vec![format!("w.pending({value}, {name}, {work}, {at});")]
            }
        }
    }

    fn named(&self, plan: TypePlan<'c>) -> Vec<String> {
        let def = plan.def;
        let root = ErrorPath::default();
        let variants = match &def.body {
            Body::Enum(variants) => variants,
            Body::Record(fields) => return self.record(plan, &plan.fields(fields)),
        };
        let cases: Vec<_> = variants.iter().map(|variant| self.variant(plan, variant)).collect();
        let name = string(&def.item.name);
        self.within(&if def.is_plain_enum() {
            let cases = (!cases.is_empty()).then(|| block("switch (value)", &cases));
            let unknown = format!("throw w.unknownVariant({name}, value, {root});");
            cases.into_iter().chain([unknown]).collect()
        } else {
            vec![
                format!("w.object(value, {root});"),
                block(&format!("switch (value.{TAG})"), &cases),
                format!("throw w.unknownTag({name}, value, {root});"),
            ]
        })
    }

    fn record(&self, holder: TypePlan<'c>, plan: &FieldsPlan<'c>) -> Vec<String> {
        if let Some(flags) = holder.def.flags.as_ref().filter(|it| may_be_negative(it)) {
            return vec![primitive(Primitive::int(flags.int), "w.unsigned(value)", "at")];
        }
        if let Some(content) = plan.newtype().filter(|it| it.primitive().is_some()) {
            return self.shape(content);
        }
        let needs_a_field = plan.fields.list.iter().any(|field| !holder.def.may_leave_out(field));
        let check = match plan.fields.style {
            Style::Unit => Some("unit"),
            Style::Struct => Some(if needs_a_field { "object" } else { "plainObject" }),
            Style::Tuple => None,
        };
        let check = check.map(|check| format!("w.{check}(value, {});", ErrorPath::default()));
        self.within(&check.into_iter().chain(self.fields(plan, "value", None)).collect::<Vec<_>>())
    }

    fn variant(&self, holder: TypePlan<'c>, variant: &'c Variant) -> String {
        let name = string(&variant.item.name);
        let tag = variant.tag;
        let variables_before = self.variables.count();
        let since = variant.formats.added_in.map(|first| format!("w.since({first}, {name});"));
        let mut body = Vec::from_iter(since);
        body.push(match tag.to_bytes()[..] {
            [byte] => format!("w.byte({byte});"),
            _ => {
                let number = integer(tag.number, tag.int);
                primitive(Primitive::int(tag.int), &number, &ErrorPath::default().to_string())
            }
        });
        body.extend(self.fields(&holder.fields(&variant.fields), "value", Some(variant)));
        if let [only] = &body[..] {
            return syntax::case(&name, &[format!("return {only}")]);
        }
        body.push("return;".into());
        let has_variables = self.variables.count() > variables_before;
        if has_variables { syntax::scoped_case(&name, &body) } else { syntax::case(&name, &body) }
    }

    /// Returns the JavaScript statements that write the fields of the object in the variable
    /// `holder`. The object is a record, or an enum's `variant` if one is given.
    fn fields(
        &self,
        plan: &FieldsPlan<'c>,
        holder: &str,
        variant: Option<&Variant>,
    ) -> Vec<String> {
        let fields = plan.fields;
        let holder = Operand::variable(holder);
        let root = ErrorPath::of_variant(variant);
        let mut body = Vec::new();
        if fields.style == Style::Tuple && fields.newtype().is_none() {
            let content = content_of(&holder, variant.is_some());
            body.push(format!("w.tuple({content}, {}, {root});", fields.list.len()));
        }
        for slot in &plan.slots {
            let at = root.slot(slot);
            let write = || {
                let value = field_of(self.file, &holder, fields, slot.field, variant.is_some());
                self.value(&slot.value, &value, &at)
            };
            let write = match slot.role {
                SlotRole::FormatNumber(_) => vec!["w.varint(w.format);".into()],
                SlotRole::Latest => write(),
                SlotRole::Earlier => {
                    vec![block(&format!("w.earlier({at}, () =>"), &write()) + ");"]
                }
            };
            match has_slot("w", slot) {
                Some(condition) => body.push(syntax::when(&condition, &write)),
                None => body.extend(write),
            }
        }
        body
    }
}

/// Returns the JavaScript statement that writes the expression `value` as `primitive`, such as an
/// integer or a string. `at` is the expression for the path to report in an error.
fn primitive(primitive: Primitive, value: &str, at: &str) -> String {
    match primitive {
        Primitive::Bool => format!("w.bool({value}, {at});"),
        Primitive::Int { wire, held } => {
            let Int { signed, bits, .. } = wire;
            let mut value = value.to_owned();
            if is_bigint(held) && !is_bigint(wire) {
                value = format!("w.narrowed({value}, {at})");
            }
            if wire.nonzero {
                value = format!("w.nonzero({value}, {at})");
            }
            if !wire.is_fixed() {
                return format!("w.{}({value}, {at});", wire.usual());
            }
            let method = if is_bigint(wire) { "bigFixed" } else { "fixed" };
            format!("w.{method}({value}, {bits}, {signed}, {}, {at});", byte_order(wire))
        }
        Primitive::F32 => format!("w.f32({value}, {at});"),
        Primitive::F64 => format!("w.f64({value}, {at});"),
        Primitive::Char => format!("w.char({value}, {at});"),
        Primitive::String(max) => format!("w.string({value}, {at}{});", bound(max)),
        Primitive::Bytes(Count::Prefixed(max)) => format!("w.bytes({value}, {at}{});", bound(max)),
        Primitive::Bytes(Count::Fixed(length)) => format!("w.byteArray({value}, {length}, {at});"),
    }
}
