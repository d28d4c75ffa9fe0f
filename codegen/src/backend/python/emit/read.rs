//! Generating the Python functions that decode each type and collection. They set an object's
//! attributes directly, which is faster than calling `__init__`.

use super::annotations::Annotations;
use super::file::File;
use super::inline::{inlined, short_length_limit};
use super::literal::literal;
use super::read_values::{Destination, ValueEmitter, reader_method, store, variant_shortcut};
use super::sort_keys;
use super::syntax::{
    self, TopLevel, block, boolean, braces, call, has_slot, if_else, in_formats, string, tuple,
};
use crate::backend::python::names;
use crate::backend::scripting::{ErrorPath, FunctionTarget, bound, explain_charge, is_short_array};
use crate::codec_plan::{
    Count, Encoding, FieldsPlan, IfAbsent, KeyedPlan, Primitive, ShapePlan, Slot, TagPlan, TypePlan,
};
use crate::contract::{Body, Class, Fields, Payload, Shape, Style, Variant};

/// Returns the Python function `name` that decodes `target`, followed by the lookup tables and
/// helper functions that only it uses.
pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> Vec<TopLevel> {
    let read = ReadEmitter { file, annotations: Annotations::new(file), name };
    vec![match target {
        FunctionTarget::Type(id) => return read.named(TypePlan::new(file.contract, *id)),
        FunctionTarget::Shape(plan) => read.function(&read.annotations.of(plan), &read.shape(plan)),
        FunctionTarget::Payload(position) => {
            let payload = &file.contract.payloads[*position];
            match &payload.class {
                Class::Packed(fields) => read.records(payload, fields),
                Class::Schema(_) | Class::Opaque { .. } => {
                    read.function("bytes", &["return r.rest(at)".into()])
                }
            }
        }
    }]
}

/// Returns the definition of a Python function with the signature that the runtime calls `Read`.
/// `value_type` is the type of the value that it reads.
pub fn definition(file: &File<'_, '_>, name: &str, value_type: &str, body: &[String]) -> TopLevel {
    let parameters = format!("r: {}, data: bytes, offset: int, at: str", file.import("Reader"));
    syntax::function(name, &parameters, &format!("tuple[{value_type}, int]"), body)
}

struct ReadEmitter<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    annotations: Annotations<'f, 'a, 'c>,
    /// The name of the Python function that is being generated.
    name: &'f str,
}

impl<'c> ReadEmitter<'_, '_, 'c> {
    fn function(&self, value_type: &str, body: &[String]) -> TopLevel {
        definition(self.file, self.name, value_type, body)
    }

    /// Returns the statements that run `body`, add the function's path to its errors, and return
    /// the expression `value`.
    fn returning(&self, body: &[String], value: &str) -> Vec<String> {
        let body =
            (!body.is_empty()).then(|| syntax::within(body, self.file.import("Fault"), None));
        body.into_iter().chain([format!("return {value}, offset")]).collect()
    }

    fn shape(&self, plan: &ShapePlan<'c>) -> Vec<String> {
        let root = ErrorPath::default();
        let values = ValueEmitter::new(self.file);
        let mut body = Vec::new();
        match &plan.encoding {
            Encoding::List { entry, count, holds_bytes } if !is_short_array(plan) => {
                let (count, list) = match count {
                    Count::Fixed(length) => (format!("count = {length}"), "tuple(entries)"),
                    Count::Prefixed(max) => {
                        (read_count(self.file.lowered.footprints.of(entry), *max), "entries")
                    }
                };
                let value = values.variable(entry, "entry", &root, &mut body);
                let result = if *holds_bytes { "bytes(entries)" } else { list };
                self.entries(count, &self.annotations.of(entry), body, value, result)
            }
            Encoding::Keyed(keyed) => self.keyed(keyed),
            Encoding::Primitive(it) => vec![format!("return {}", reader_method(*it, "at"))],
            _ => {
                let value = values.variable(plan, "value", &root, &mut body);
                self.returning(&body, &value)
            }
        }
    }

    /// Returns the Python statements that read a collection. `set_count` sets the variable `count`.
    /// A loop then runs `read_entry` that many times, and appends the expression `entry` to the list
    /// `entries`. The last statement returns the expression `result`.
    fn entries(
        &self,
        set_count: String,
        entry_type: &str,
        mut read_entry: Vec<String>,
        entry: String,
        result: &str,
    ) -> Vec<String> {
        read_entry.push(call("entries.append", [entry]));
        let each = block("while len(entries) < count", &read_entry);
        vec![
            set_count,
            format!("entries: list[{entry_type}] = []"),
            syntax::within(&[each], self.file.import("Fault"), Some("len(entries)")),
            format!("return {result}, offset"),
        ]
    }

    fn keyed(&self, keyed: &KeyedPlan<'c>) -> Vec<String> {
        let file = self.file;
        let root = ErrorPath::default();
        let is_native = file.lowered.is_native(keyed);
        let distinct = |key| {
            let order =
                format!("lambda entry: {}", sort_keys::of(file, &keyed.key, key, "r.sort_keys"));
            let sorts = format!("sorts={}", boolean(keyed.sorts));
            call(&file.runtime("distinct"), ["entries".into(), order, sorts])
        };
        let is_guarded = is_native && file.lowered.may_collide(keyed.key.shape);
        let key_size = format!("key_size={}", file.lowered.footprints.of(&keyed.key));
        let guarded = |function, entries| {
            let arguments =
                ["r".into(), "offset".into(), entries, key_size.clone(), "at=at".into()];
            call(&file.runtime(function), arguments)
        };
        let values = ValueEmitter::new(file);
        let mut body = Vec::new();
        let (entry_type, entry, result) = match &keyed.value {
            Some(value) => {
                let pair = [(&keyed.key, "key"), (value, "value")]
                    .map(|(plan, name)| values.variable(plan, name, &root.member(name), &mut body));
                let pairs = distinct("entry[0]");
                let map = match is_native {
                    true if is_guarded => guarded("dict_of", pairs),
                    true => call("dict", [pairs]),
                    false => pairs,
                };
                (self.annotations.tuple([&keyed.key, value]), tuple(pair), map)
            }
            None => {
                let set = match is_native {
                    true if is_guarded => guarded("set_of", "entries".into()),
                    true => "set(entries)".into(),
                    false => distinct("entry"),
                };
                let key = values.variable(&keyed.key, "key", &root, &mut body);
                (self.annotations.of(&keyed.key), key, set)
            }
        };
        let count = read_count(file.lowered.footprints.of_entry(keyed), keyed.bound);
        self.entries(count, &entry_type, body, entry, &result)
    }

    fn records(&self, payload: &Payload, fields: &'c Fields) -> TopLevel {
        let file = self.file;
        let class = file.qualified("types", &names::record_class(payload));
        let slots = FieldsPlan::packed(file.contract, fields).slots;
        let mut body = Vec::new();
        let record = call(&class, self.parts(fields, &slots, &mut body));
        let size = file.lowered.footprints.of_fields(file.contract, fields);
        let length = fields.packed_size();
        let comment = explain_charge(&format!("Each record of {length} bytes"), size);
        let count = format!("# {comment}\ncount = r.records({length}, {size}, at)");
        let body = self.entries(count, &class, body, record, "entries");
        self.function(&format!("list[{class}]"), &body)
    }

    /// Adds to `body` the statements that read each of `slots` into a variable, and returns the
    /// expressions for their values.
    fn parts(&self, fields: &Fields, slots: &[Slot<'c>], body: &mut Vec<String>) -> Vec<String> {
        let values = ValueEmitter::new(self.file);
        let part = |slot: &Slot<'c>| {
            let name = names::attribute(fields, slot.field);
            values.part(&slot.value, &name, &ErrorPath::default().slot(slot), body)
        };
        slots.iter().map(part).collect()
    }

    fn named(&self, plan: TypePlan<'c>) -> Vec<TopLevel> {
        let contract = self.file.contract;
        let returns = self.annotations.named(&plan.def.item);
        let shape = Shape::Named(plan.id);
        let content = inlined(contract, &ShapePlan::new(contract, &shape));
        let (mut items, mut body) = match (&plan.def.body, &content.encoding) {
            (_, Encoding::Unit) => (Vec::new(), self.returning(&[], "None")),
            (_, Encoding::Primitive(it)) => {
                (Vec::new(), vec![format!("return {}", reader_method(*it, "at"))])
            }
            (Body::Record(_), _) if let Some(flags) = &plan.def.flags => {
                let read = store("bits", &reader_method(Primitive::int(flags.int), "at"));
                (Vec::new(), vec![read, format!("return {returns}(bits), offset")])
            }
            (Body::Enum(variants), _) => (
                self.variant_tables(plan, variants, &returns),
                self.select(plan, variants, &returns),
            ),
            (Body::Record(fields), _) => {
                let (body, value) = self.fields(plan, None, fields);
                (Vec::new(), self.returning(&body, &value))
            }
        };
        if plan.counts_depth {
            let too_deep = format!("raise {}(offset, at)", self.file.runtime("too_deep"));
            body = vec![
                block("if r.levels_left <= 0", &[too_deep]),
                "r.levels_left -= 1".into(),
                block("try", &body),
                block("finally", &["r.levels_left += 1".into()]),
            ];
        }
        items.insert(0, self.function(&returns, &body));
        items
    }

    /// Returns the function that reads each variant of an enum with fields, and the tables in which
    /// the enum's function looks up a tag.
    fn variant_tables(
        &self,
        plan: TypePlan<'c>,
        variants: &'c [Variant],
        returns: &str,
    ) -> Vec<TopLevel> {
        let is_plain = plan.def.is_plain_enum();
        let mut items = Vec::new();
        let entries = variants.iter().map(|variant| {
            if is_plain {
                return format!("{returns}.{}", names::type_name(&variant.item));
            }
            let name = names::variant_class(self.name, &variant.item);
            let class = self.annotations.variant(&plan.def.item, variant);
            let (mut body, value) = self.fields(plan, Some(variant), &variant.fields);
            body.push(format!("return {value}, offset"));
            let parameters = format!("r: {}, data: bytes, offset: int", self.file.import("Reader"));
            items.push(syntax::function(
                &name,
                &parameters,
                &format!("tuple[{class}, int]"),
                &body,
            ));
            name
        });
        let entry_type = if is_plain {
            returns.into()
        } else {
            format!("{}[{returns}]", self.file.runtime("ReadVariant"))
        };
        let table = match plan.tag {
            TagPlan::Index => format!("tuple[{entry_type}, ...] = {}", tuple(entries)),
            TagPlan::Value(_) => {
                let pairs = variants.iter().zip(entries);
                let pairs =
                    pairs.map(|(variant, entry)| format!("{}: {entry}", variant.tag.number));
                format!("dict[int, {entry_type}] = {}", braces(pairs))
            }
        };
        items.push(format!("{}_by_tag: {table}", self.name).into());
        let first_formats: Vec<_> = (variants.iter())
            .filter_map(|it| Some(format!("{}: {}", it.tag.number, it.formats.added_in?)))
            .collect();
        if !first_formats.is_empty() {
            items.push(format!("{}_first_formats = {}", self.name, braces(first_formats)).into());
        }
        items
    }

    /// Returns the Python statements that read an enum's tag, and return the variant that it selects.
    fn select(&self, plan: TypePlan<'c>, variants: &[Variant], returns: &str) -> Vec<String> {
        let table = format!("{}_by_tag", self.name);
        let (mut is_unknown, unknown) = match plan.tag {
            TagPlan::Index => (format!("tag >= len({table})"), "unknown_variant"),
            TagPlan::Value(_) => (format!("tag not in {table}"), "unknown_value"),
        };
        if variants.iter().any(|variant| variant.formats.added_in.is_some()) {
            is_unknown += &format!(" or r.format < {}_first_formats.get(tag, 0)", self.name);
        }
        let if_unknown = match plan.fallback {
            Some(it) => format!("return {returns}.{}, end", names::type_name(&variants[it].item)),
            None => format!("raise r.{unknown}(offset, {}, tag, at)", string(&plan.def.item.name)),
        };
        let shortcut = variant_shortcut(plan, self.name).map(|(condition, read)| {
            block(&format!("if {condition}"), &[format!("return {read}")])
        });
        let variant = if plan.def.is_plain_enum() {
            format!("return {table}[tag], end")
        } else {
            let read = format!("return {table}[tag](r, data, end)");
            syntax::within(&[read], self.file.import("Fault"), None)
        };
        let general = [
            format!("tag, end = {}", reader_method(Primitive::int(plan.tag.int()), "at")),
            block(&format!("if {is_unknown}"), &[if_unknown]),
            variant,
        ];
        shortcut.into_iter().chain(general).collect()
    }

    /// Returns the Python statements that read `fields`, and the expression for the value built from
    /// them. The fields belong to the type `holder`, or to its `variant` if one is given.
    fn fields(
        &self,
        holder: TypePlan<'c>,
        variant: Option<&Variant>,
        fields: &'c Fields,
    ) -> (Vec<String>, String) {
        let slots = holder.fields(fields).slots;
        let root = ErrorPath::of_variant(variant);
        let footprints = &self.file.lowered.footprints;
        let size = footprints.counted_by_reader(self.file.contract, holder.id, fields);
        let mut body = Vec::from_iter(size.map(|size| self.charge("This value", size, &root)));
        let class = match variant {
            Some(variant) => self.annotations.variant(&holder.def.item, variant),
            None if fields.style == Style::Struct => self.annotations.named(&holder.def.item),
            None => {
                let parts = self.parts(fields, &slots, &mut body);
                let value = if let [only] = &parts[..] { only.clone() } else { tuple(parts) };
                return (body, value);
            }
        };
        let new = format!("{}({class})", self.file.import("new"));
        if slots.is_empty() {
            return (body, new);
        }
        body.push(format!("value = {new}"));
        let values = ValueEmitter::new(self.file);
        body.extend(slots.iter().flat_map(|slot| self.assign(&values, fields, slot, &root)));
        (body, "value".into())
    }

    /// Returns the Python statements that count `size` bytes against the reader's memory limit, below
    /// a comment that explains them. `what` is the subject of that comment, such as `The default`.
    fn charge(&self, what: &str, size: usize, at: &ErrorPath) -> String {
        let fail = format!("raise {}(offset, {at})", self.file.runtime("out_of_memory"));
        let check = block("if r.memory_left < 0", &[fail]);
        format!("# {}\nr.memory_left -= {size}\n{check}", explain_charge(what, size))
    }

    /// Returns the Python statements that read the field at `slot` (one position in the record's
    /// bytes) into its attribute of the variable `value`. If the message's format version does not
    /// have the field at all, they assign the field's default. `root` is the start of the path to
    /// report in an error.
    fn assign(
        &self,
        values: &ValueEmitter<'_, '_, 'c>,
        fields: &Fields,
        slot: &Slot<'c>,
        root: &ErrorPath,
    ) -> Vec<String> {
        let attribute = names::attribute(fields, slot.field);
        let target = format!("value.{attribute}");
        let read = values.slot(slot, Destination { target: &target, field: &attribute }, root);
        let Some(is_present) = has_slot("r", slot) else { return read };
        let read = block(&format!("if {is_present}"), &read);
        let default = match &slot.if_absent {
            IfAbsent::AwaitLaterSlot | IfAbsent::AlreadyRead => return vec![read],
            IfAbsent::UseDefault(default) => default,
        };
        let previous = slot.previous.iter().filter_map(|formats| in_formats("r", *formats));
        let head = match previous.reduce(|all, next| all + " or " + &next) {
            Some(was_read) => format!("elif not ({was_read})"),
            None => "else".into(),
        };
        let contract = self.file.contract;
        let shape = &slot.field.shape;
        let size = self.file.lowered.footprints.of_default(contract, shape, default);
        let mut fill =
            Vec::from_iter((size > 0).then(|| self.charge("The default", size, &root.slot(slot))));
        let default = literal(self.file, &ShapePlan::new(contract, shape), default);
        fill.push(format!("{target} = {default}"));
        vec![read, block(&head, &fill)]
    }
}

/// Returns the Python statement that reads a collection's length into `count`, below a comment that
/// explains `entry_size`: the bytes that each entry counts against the memory limit.
fn read_count(entry_size: usize, max: Option<usize>) -> String {
    let size = format!("count * {entry_size}");
    let limit = short_length_limit(max);
    let read = if_else(
        &format!("(count := data[offset]) < {limit} and {size} <= r.memory_left"),
        &[format!("r.memory_left -= {size}"), "offset += 1".into()],
        &[store("count", &format!("r.count(offset, {entry_size}, at{})", bound(max)))],
    );
    format!("# {}\n{read}", explain_charge("Each entry", entry_size))
}
