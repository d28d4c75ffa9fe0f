//! Generating the JavaScript functions that decode each type and collection. Each builds its value
//! in one expression, which lets the JavaScript engine give the object its final layout at once.

use super::file::File;
use super::literal::{literal, of_variant};
use super::sort_keys;
use super::syntax::{
    self, LAYOUT, array, block, byte_order, construct, has_slot, integer, is_bigint, object,
    string, typed,
};
use super::types::{TypeUse, Types, is_native_key};
use crate::backend::scripting::{
    ErrorPath, FunctionTarget, Variables, bound, elements, explain_charge, is_short_array,
};
use crate::backend::typescript::names;
use crate::codec_plan::{
    Count, Encoding, FieldsPlan, IfAbsent, KeyedPlan, Primitive, ShapePlan, Slot, SlotRole,
    TagPlan, TypePlan,
};
use crate::contract::{Body, Checked, Class, Fields, Int, RESULT_CASES, Variant};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> String {
    let contract = file.contract;
    let types = Types { file, type_use: TypeUse::Decoded };
    let needs_reader = needs_reader(contract, target);
    let read = ReadEmitter { file, types: &types, needs_reader };
    let (returns, body) = match target {
        FunctionTarget::Type(id) => {
            (types.named(&contract[*id].item), read.named(TypePlan::new(contract, *id)))
        }
        FunctionTarget::Shape(plan) => (types.of(plan), read.shape(plan)),
        FunctionTarget::Payload(position) => {
            let payload = &contract.payloads[*position];
            let value = format!("{}.Value", file.import_payload(payload, true));
            let body = match &payload.class {
                Class::Packed(fields) => read.records(&value, fields),
                Class::Schema(_) | Class::Opaque { .. } => vec!["return r.rest(at);".into()],
            };
            (value, body)
        }
    };
    let signature = format!("(r: {}, at: string) => {returns}", file.import("Reader"));
    syntax::function(name, if needs_reader { "r, at" } else { "" }, &signature, &body)
}

/// Whether the generated function that decodes `target` uses its reader parameter. For example, the
/// function for a struct with no fields does not.
fn needs_reader<'c>(contract: &'c Checked, target: &FunctionTarget<'c>) -> bool {
    fn is_constant(plan: &ShapePlan<'_>) -> bool {
        match &plan.encoding {
            Encoding::Tuple(parts) => parts.iter().all(is_constant),
            other => *other == Encoding::Unit,
        }
    }
    match target {
        FunctionTarget::Type(id) if let Body::Record(fields) = &contract[*id].body => {
            let slots = TypePlan::new(contract, *id).fields(fields).slots;
            slots.iter().any(|slot| slot.formats.is_marked() || !is_constant(&slot.value))
        }
        FunctionTarget::Shape(plan) => !is_constant(plan),
        FunctionTarget::Type(_) | FunctionTarget::Payload(_) => true,
    }
}

struct ReadEmitter<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    types: &'f Types<'f, 'a, 'c>,
    /// Whether the generated function uses its reader parameter. If not, it cannot throw, and
    /// linters would refuse a `try` in it.
    needs_reader: bool,
}

impl<'c> ReadEmitter<'_, '_, 'c> {
    fn within(&self, body: &[String]) -> String {
        if !self.needs_reader {
            return body.join("\n");
        }
        syntax::within(body, self.file.import("within"), None)
    }

    fn shape(&self, plan: &ShapePlan<'c>) -> Vec<String> {
        let root = ErrorPath::default();
        match &plan.encoding {
            Encoding::List { entry, count, holds_bytes } if !is_short_array(plan) => {
                let (comment, count) = match count {
                    Count::Fixed(length) => (None, length.to_string()),
                    Count::Prefixed(max) => count_of(self.file.context.footprints.of(entry), *max),
                };
                let list = match holds_bytes {
                    true => format!("new Uint8Array({count})"),
                    false => new_array(&self.types.list_or_array(plan, entry), &count),
                };
                self.entries(comment, &list, &self.value(entry, &root), "entries")
            }
            Encoding::Keyed(keyed) => self.keyed(keyed),
            Encoding::Primitive(it) => vec![format!("return {};", primitive(*it, "at"))],
            _ => vec![self.within(&[format!("return {};", self.value(plan, &root))])],
        }
    }

    /// Returns the JavaScript statements that read a collection. They set the array `entries` to
    /// the expression `list`, evaluate the expression `entry` for each of its elements, and return
    /// the expression `result`. `comment` goes above them.
    fn entries(
        &self,
        comment: Option<String>,
        list: &str,
        entry: &str,
        result: &str,
    ) -> Vec<String> {
        let each = block(
            "for (; index < entries.length; index++)",
            &[format!("entries[index] = {entry};")],
        );
        let statements = [
            format!("const entries = {list};"),
            "let index = 0;".into(),
            syntax::within(&[each], self.file.import("within"), Some("index")),
            format!("return {result};"),
        ];
        comment.into_iter().chain(statements).collect()
    }

    fn keyed(&self, keyed: &KeyedPlan<'c>) -> Vec<String> {
        let file = self.file;
        let root = ErrorPath::default();
        let (collect, entry, key) = match &keyed.value {
            Some(value) => {
                let pair = [(&keyed.key, "key"), (value, "value")];
                let pair = pair.map(|(plan, name)| self.value(plan, &root.member(name)));
                ("mapOf", array(pair), "entry[0]")
            }
            None => ("setOf", self.value(&keyed.key, &root), "entry"),
        };
        let keys = file.import("keys");
        let order = sort_keys::of(file, &keyed.key, key, "r");
        let mut result = format!("{keys}.distinct(entries, (entry) => {order}, {})", keyed.sorts);
        if is_native_key(file.contract, &keyed.key) {
            result = format!("{}(r, {result}, at)", file.import(collect));
        }
        let (comment, count) = count_of(file.context.footprints.of_entry(keyed), keyed.bound);
        self.entries(comment, &new_array(&self.types.entries(keyed), &count), &entry, &result)
    }

    fn records(&self, list: &str, fields: &'c Fields) -> Vec<String> {
        let contract = self.file.contract;
        let slots = FieldsPlan::packed(contract, fields).slots;
        let parts = slots.iter().map(|slot| self.slot(slot, &ErrorPath::default()));
        let record = construct(None, fields, parts.collect());
        let size = self.file.context.footprints.of_fields(contract, fields);
        let length = fields.packed_size();
        let comment = explain_charge(&format!("Each record of {length} bytes"), size);
        let list = new_array(list, &format!("r.records({length}, {size}, at)"));
        self.entries(Some(format!("// {comment}")), &list, &record, "entries")
    }

    /// Returns the JavaScript expression that reads one value as `plan` describes. `at` is the path
    /// to report in an error.
    fn value(&self, plan: &ShapePlan<'c>, at: &ErrorPath) -> String {
        let call = || format!("{}(r, {at})", self.file.reader(FunctionTarget::of(plan)));
        match &plan.encoding {
            Encoding::Unit => "null".into(),
            Encoding::Primitive(it) => primitive(*it, &at.to_string()),
            Encoding::Option { content, is_content_nullable, has_tag } => {
                let mut content = self.value(content, at);
                if *is_content_nullable {
                    content = object([format!("some: {content}")]);
                }
                if *has_tag { format!("r.isSome({at}) ? {content} : null") } else { content }
            }
            Encoding::Result(cases) => {
                let [ok, err] = [0, 1].map(|index| {
                    let name = RESULT_CASES[index];
                    let content = self.value(&cases[index], &at.member(name));
                    object([format!("tag: {}", string(name)), format!("value: {content}")])
                });
                LAYOUT.under(&format!("r.isOk({at})"), &[format!("? {ok}"), format!(": {err}")])
            }
            Encoding::Keyed(_) | Encoding::Named(_) => call(),
            Encoding::List { .. } if !is_short_array(plan) => call(),
            Encoding::Tuple(_) | Encoding::List { .. } => {
                array(elements(plan, at).iter().map(|(element, at)| self.value(element, at)))
            }
            Encoding::Pending(id) => {
                let part = &self.file.contract[*id];
                format!("r.pending({}, {}, {at})", string(&part.item.name), string(&part.work))
            }
        }
    }

    fn named(&self, plan: TypePlan<'c>) -> Vec<String> {
        let body = match &plan.def.body {
            Body::Record(fields) => {
                let fields = plan.fields(fields);
                if let Some(content) = fields.newtype().filter(|it| it.primitive().is_some()) {
                    return self.shape(content);
                }
                self.fields(plan, None, &fields)
            }
            Body::Enum(variants) => self.variants(plan, variants),
        };
        if !plan.counts_depth {
            return vec![self.within(&body)];
        }
        let leaving = block("finally", &["r.leave();".into()]);
        vec!["r.enter(at);".into(), format!("{} {leaving}", self.within(&body))]
    }

    fn variants(&self, plan: TypePlan<'c>, variants: &'c [Variant]) -> Vec<String> {
        let root = ErrorPath::default();
        let cases = variants.iter().map(|variant| {
            let fields = plan.fields(&variant.fields);
            let guard =
                variant.formats.added_in.map(|first| format!("if (r.format < {first}) break;"));
            let body = guard.into_iter().chain(self.fields(plan, Some(variant), &fields));
            let label = integer(variant.tag.number, plan.tag.int());
            let case =
                if fields.has_one_slot_per_field() { syntax::case } else { syntax::scoped_case };
            case(&label, &body.collect::<Vec<_>>())
        });
        let cases: Vec<_> = cases.collect();
        let tag = primitive(Primitive::int(plan.tag.int()), &root.to_string());
        if let Some(index) = plan.fallback {
            let fallback = of_variant(plan.def, &variants[index], Vec::new());
            return vec![block(&format!("switch ({tag})"), &cases), format!("return {fallback};")];
        }
        let unknown = match plan.tag {
            TagPlan::Index => "unknownVariant",
            TagPlan::Value(_) => "unknownValue",
        };
        let name = string(&plan.def.item.name);
        let mut body = vec!["const start = r.offset;".into(), format!("const tag = {tag};")];
        body.extend((!cases.is_empty()).then(|| block("switch (tag)", &cases)));
        body.push(format!("throw r.{unknown}(start, {name}, tag, {root});"));
        body
    }

    /// Returns the JavaScript statements that read the fields in `plan` and return the value built
    /// from them. The fields belong to the type `holder`, or to its `variant` if one is given.
    fn fields(
        &self,
        holder: TypePlan<'c>,
        variant: Option<&Variant>,
        plan: &FieldsPlan<'c>,
    ) -> Vec<String> {
        let root = ErrorPath::of_variant(variant);
        let footprints = self.file.context.footprints;
        let mut body = Vec::new();
        if let Some(size) = footprints.counted_by_reader(self.file.contract, holder.id, plan.fields)
        {
            body.push(format!("// {}", explain_charge("This value", size)));
            body.push(format!("r.charge({size}, {root});"));
        }
        let parts = if plan.has_one_slot_per_field() {
            plan.slots.iter().map(|slot| self.slot_or_default(slot, &root)).collect()
        } else {
            let variables = Variables::default();
            let fields = plan.fields.list.iter();
            let names: Vec<_> =
                fields.map(|field| variables.declare(names::variable(&field.item.name))).collect();
            body.extend(plan.slots.iter().map(|it| self.assign(&names[it.position], it, &root)));
            names
        };
        let value = match variant {
            Some(variant) => of_variant(holder.def, variant, parts),
            None => construct(None, plan.fields, parts),
        };
        body.push(format!("return {value};"));
        body
    }

    /// Returns the statement that reads a field into `variable` from `slot`, one position in the
    /// record's bytes.
    ///
    /// A field that is a `u8` in format version 1 and a `u16` in version 2 has two positions, and
    /// gets a statement for each. `variable` stays `undefined` until the statement for the
    /// message's version has run.
    fn assign(&self, variable: &str, slot: &Slot<'c>, root: &ErrorPath) -> String {
        let value = self.slot_or_default(slot, root);
        if !slot.previous.is_empty() {
            let is_unset = format!("{variable} === undefined");
            return syntax::when(&is_unset, &[format!("{variable} = {value};")]);
        }
        let annotation = self.types.of(&slot.value);
        match slot.if_absent {
            IfAbsent::AwaitLaterSlot => {
                format!("/** @type {{{annotation} | undefined}} */\nlet {variable} = {value};")
            }
            IfAbsent::AlreadyRead | IfAbsent::UseDefault(_) => typed(variable, &annotation, &value),
        }
    }

    /// Returns the expression that reads the field at `slot`, one position in the record's bytes.
    /// If the message's envelope format has no field there, the expression gives `undefined` when
    /// the field has a later position, and otherwise the field's default.
    fn slot_or_default(&self, slot: &Slot<'c>, root: &ErrorPath) -> String {
        let value = self.slot(slot, root);
        let Some(is_present) = has_slot("r", slot) else { return value };
        let otherwise = match &slot.if_absent {
            IfAbsent::AwaitLaterSlot => "undefined".into(),
            IfAbsent::AlreadyRead => return value,
            IfAbsent::UseDefault(default) => {
                let contract = self.file.contract;
                let shape = &slot.field.shape;
                let literal = literal(self.file, &ShapePlan::new(contract, shape), default);
                let at = root.slot(slot);
                match self.file.context.footprints.of_default(contract, shape, default) {
                    0 => literal,
                    size => format!("r.filled({literal}, /* bytes of memory */ {size}, {at})"),
                }
            }
        };
        format!("{is_present} ? {value} : {otherwise}")
    }

    fn slot(&self, slot: &Slot<'c>, root: &ErrorPath) -> String {
        let at = root.slot(slot);
        match slot.role {
            SlotRole::FormatNumber(it) => format!("r.version({}, {}, {at})", it.oldest, it.current),
            SlotRole::Latest | SlotRole::Earlier => self.value(&slot.value, &at),
        }
    }
}

/// Returns a comment, and the expression that reads a collection's length. The comment explains
/// `entry_size`: the bytes that each entry counts against the memory limit.
fn count_of(entry_size: usize, max: Option<usize>) -> (Option<String>, String) {
    let comment = format!("// {}", explain_charge("Each entry", entry_size));
    (Some(comment), format!("r.count({entry_size}, at{})", bound(max)))
}

fn new_array(list: &str, count: &str) -> String {
    format!("/** @type {{{list}}} */ (new Array({count}))")
}

/// Returns the JavaScript call that reads `primitive`, such as an integer or a string. `at` is the
/// expression for the path to report in an error.
fn primitive(primitive: Primitive, at: &str) -> String {
    match primitive {
        Primitive::Bool => format!("r.bool({at})"),
        Primitive::Int { wire, held } => {
            let Int { signed, bits, .. } = wire;
            let mut number = if wire.is_fixed() {
                let method = if is_bigint(wire) { "bigFixed" } else { "fixed" };
                format!("r.{method}({bits}, {signed}, {}, {at})", byte_order(wire))
            } else {
                format!("r.{}({at})", wire.usual())
            };
            if wire.nonzero {
                number = format!("r.nonzero(r.offset, {number}, {at})");
            }
            if is_bigint(held) && !is_bigint(wire) { format!("BigInt({number})") } else { number }
        }
        Primitive::F32 => format!("r.f32({at})"),
        Primitive::F64 => format!("r.f64({at})"),
        Primitive::Char => format!("r.char({at})"),
        Primitive::String(max) => format!("r.string({at}{})", bound(max)),
        Primitive::Bytes(Count::Prefixed(max)) => format!("r.bytes({at}{})", bound(max)),
        Primitive::Bytes(Count::Fixed(length)) => format!("r.byteArray({length}, {at})"),
    }
}
