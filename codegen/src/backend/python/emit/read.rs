//! Generating the Python functions that decode each type and collection. They set an object's
//! attributes directly, which is faster than calling `__init__`.

use super::annotations::Annotations;
use super::file::File;
use super::inline::inlined;
use super::literal::literal;
use super::sort_keys;
use super::syntax::{
    self, TopLevel, block, boolean, braces, call, has_slot, in_formats, int_method, string, tuple,
};
use crate::backend::python::names;
use crate::backend::scripting::{
    ErrorPath, FunctionTarget, bound, elements, explain_charge, is_short_array,
};
use crate::codec_plan::{
    Count, Encoding, FieldsPlan, IfAbsent, KeyedPlan, Primitive, ShapePlan, Slot, SlotRole,
    TagPlan, TypePlan,
};
use crate::contract::{Body, Class, Fields, Payload, RESULT_CASES, Shape, Style, Variant};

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

struct ReadEmitter<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    annotations: Annotations<'f, 'a, 'c>,
    /// The name of the Python function that is being generated.
    name: &'f str,
}

impl<'c> ReadEmitter<'_, '_, 'c> {
    fn function(&self, returns: &str, body: &[String]) -> TopLevel {
        let parameters = format!("r: {}, at: str", self.file.import("Reader"));
        syntax::function(self.name, &parameters, returns, body)
    }

    fn within(&self, body: &[String]) -> String {
        syntax::within(body, self.file.import("Fault"), None)
    }

    fn shape(&self, plan: &ShapePlan<'c>) -> Vec<String> {
        let root = ErrorPath::default();
        match &plan.encoding {
            Encoding::Unit => vec!["pass".into()],
            Encoding::List { entry, count, holds_bytes } if !is_short_array(plan) => {
                let (count, list) = match count {
                    Count::Fixed(length) => (format!("count = {length}"), "tuple(entries)"),
                    Count::Prefixed(max) => {
                        (read_count(self.file.lowered.footprints.of(entry), *max), "entries")
                    }
                };
                let append = format!("entries.append({})", self.value(entry, &root));
                let result = if *holds_bytes { "bytes(entries)" } else { list };
                self.entries(count, &self.annotations.of(entry), append, result)
            }
            Encoding::Keyed(keyed) => self.keyed(keyed),
            Encoding::Primitive(it) => vec![format!("return {}", primitive(*it, "at"))],
            _ => vec![self.within(&[format!("return {}", self.value(plan, &root))])],
        }
    }

    /// Returns the Python statements that read a collection. `set_count` sets the variable `count`,
    /// a loop then runs `append` that many times to fill the list `entries`, and the last statement
    /// returns the expression `result`.
    fn entries(
        &self,
        set_count: String,
        entry_type: &str,
        append: String,
        result: &str,
    ) -> Vec<String> {
        let each = block("for _ in range(count)", &[append]);
        vec![
            set_count,
            format!("entries: list[{entry_type}] = []"),
            syntax::within(&[each], self.file.import("Fault"), Some("len(entries)")),
            format!("return {result}"),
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
            call(&file.runtime(function), ["r".into(), entries, key_size.clone(), "at=at".into()])
        };
        let (entry_type, entry, result) = match &keyed.value {
            Some(value) => {
                let pair = [(&keyed.key, "key"), (value, "value")]
                    .map(|(plan, name)| self.value(plan, &root.member(name)));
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
                (self.annotations.of(&keyed.key), self.value(&keyed.key, &root), set)
            }
        };
        let count = read_count(file.lowered.footprints.of_entry(keyed), keyed.bound);
        self.entries(count, &entry_type, call("entries.append", [entry]), &result)
    }

    fn records(&self, payload: &Payload, fields: &'c Fields) -> TopLevel {
        let file = self.file;
        let class = file.qualified("types", &names::record_class(payload));
        let slots = FieldsPlan::packed(file.contract, fields).slots;
        let parts = slots.iter().map(|slot| self.slot(slot, &ErrorPath::default()));
        let append = call("entries.append", [call(&class, parts)]);
        let size = file.lowered.footprints.of_fields(file.contract, fields);
        let length = fields.packed_size();
        let comment = explain_charge(&format!("Each record of {length} bytes"), size);
        let count = format!("# {comment}\ncount = r.records({length}, {size}, at)");
        self.function(&format!("list[{class}]"), &self.entries(count, &class, append, "entries"))
    }

    /// Returns the Python expression that reads one value as `plan` describes. `at` is the path to
    /// report in an error.
    fn value(&self, plan: &ShapePlan<'c>, at: &ErrorPath) -> String {
        let plan = &inlined(self.file.contract, plan);
        let call_reader = || format!("{}(r, {at})", self.file.reader(FunctionTarget::of(plan)));
        match &plan.encoding {
            Encoding::Unit => "None".into(),
            Encoding::Primitive(it) => primitive(*it, &at.to_string()),
            Encoding::Option { content, is_content_nullable, has_tag } => {
                let mut value = self.value(content, at);
                if *is_content_nullable {
                    value = call(&self.file.runtime("Some"), [value]);
                }
                match content.encoding {
                    _ if !has_tag => value,
                    Encoding::Result(_) => format!("({value}) if r.is_some({at}) else None"),
                    _ => format!("{value} if r.is_some({at}) else None"),
                }
            }
            Encoding::Result(cases) => {
                let [ok, err] = [0, 1].map(|index| {
                    let name = RESULT_CASES[index];
                    call(&self.file.runtime(name), [self.value(&cases[index], &at.member(name))])
                });
                format!("{ok} if r.is_ok({at}) else {err}")
            }
            Encoding::Keyed(_) | Encoding::Named(_) => call_reader(),
            Encoding::List { .. } if !is_short_array(plan) => call_reader(),
            Encoding::Tuple(_) | Encoding::List { .. } => {
                tuple(elements(plan, at).iter().map(|(element, at)| self.value(element, at)))
            }
            Encoding::Pending(id) => {
                let part = &self.file.contract[*id];
                format!("r.pending({}, {}, {at})", string(&part.item.name), string(&part.work))
            }
        }
    }

    fn named(&self, plan: TypePlan<'c>) -> Vec<TopLevel> {
        let contract = self.file.contract;
        let returns = self.annotations.named(&plan.def.item);
        let shape = Shape::Named(plan.id);
        let content = inlined(contract, &ShapePlan::new(contract, &shape));
        let (mut items, body) = match (&plan.def.body, content.encoding) {
            (_, Encoding::Unit) => return vec![self.function(&returns, &["pass".into()])],
            (_, Encoding::Primitive(it)) => {
                return vec![self.function(&returns, &[format!("return {}", primitive(it, "at"))])];
            }
            (Body::Record(_), _) if let Some(flags) = &plan.def.flags => {
                let bits = primitive(Primitive::int(flags.int), "at");
                return vec![self.function(&returns, &[format!("return {returns}({bits})")])];
            }
            (Body::Enum(variants), _) => self.variants(plan, variants, &returns),
            (Body::Record(fields), _) => (Vec::new(), self.fields(plan, None, fields)),
        };
        let mut body = vec![self.within(&body)];
        if plan.counts_depth {
            body.insert(0, "r.enter(at)".into());
            body.push(block("finally", &["r.levels_left += 1".into()]));
        }
        items.insert(0, self.function(&returns, &body));
        items
    }

    /// Returns the Python code that reads an enum, in two parts: the module-level tables and
    /// functions for its variants, and the body of the function that reads the tag and selects the
    /// variant.
    fn variants(
        &self,
        plan: TypePlan<'c>,
        variants: &'c [Variant],
        returns: &str,
    ) -> (Vec<TopLevel>, Vec<String>) {
        let file = self.file;
        let def = plan.def;
        let root = ErrorPath::default();
        let mut items = Vec::new();
        let table = format!("{}_by_tag", self.name);
        let is_plain = def.is_plain_enum();
        let entries = variants.iter().map(|variant| {
            let found = if is_plain {
                format!("{returns}.{}", names::type_name(&variant.item))
            } else {
                let name = names::variant_class(self.name, &variant.item);
                let parameter = format!("r: {}", file.import("Reader"));
                let class = self.annotations.variant(&def.item, variant);
                let body = self.fields(plan, Some(variant), &variant.fields);
                items.push(syntax::function(&name, &parameter, &class, &body));
                name
            };
            format!("{}: {found}", variant.tag.number)
        });
        let entries = braces(entries.collect::<Vec<_>>());
        let entry = if is_plain {
            returns.into()
        } else {
            format!("{}[[Reader], {returns}]", file.import("Callable"))
        };
        items.push(format!("{table}: dict[int, {entry}] = {entries}").into());

        let mut is_unknown = format!("tag not in {table}");
        let first_formats: Vec<_> = (variants.iter())
            .filter_map(|it| Some(format!("{}: {}", it.tag.number, it.formats.added_in?)))
            .collect();
        if !first_formats.is_empty() {
            items.push(format!("{}_first_formats = {}", self.name, braces(first_formats)).into());
            is_unknown += &format!(" or r.format < {}_first_formats.get(tag, 0)", self.name);
        }
        let unknown = match plan.tag {
            TagPlan::Index => "unknown_variant",
            TagPlan::Value(_) => "unknown_value",
        };
        let if_unknown = match plan.fallback {
            Some(index) => format!("return {returns}.{}", names::type_name(&variants[index].item)),
            None => format!("raise r.{unknown}(start, {}, tag, {root})", string(&def.item.name)),
        };
        let mut body = Vec::from_iter(plan.fallback.is_none().then(|| "start = r.offset".into()));
        body.extend([
            format!("tag = {}", primitive(Primitive::int(plan.tag.int()), &root.to_string())),
            block(&format!("if {is_unknown}"), &[if_unknown]),
            format!("return {table}[tag]{}", if is_plain { "" } else { "(r)" }),
        ]);
        (items, body)
    }

    /// Returns the Python statements that read `fields` and return the value built from them. The
    /// fields belong to the type `holder`, or to its `variant` if one is given.
    fn fields(
        &self,
        holder: TypePlan<'c>,
        variant: Option<&Variant>,
        fields: &'c Fields,
    ) -> Vec<String> {
        let slots = holder.fields(fields).slots;
        let root = ErrorPath::of_variant(variant);
        let footprints = &self.file.lowered.footprints;
        let size = footprints.counted_by_reader(self.file.contract, holder.id, fields);
        let mut body = Vec::from_iter(size.map(|size| charge("This value", size, &root)));
        let class = match variant {
            Some(variant) => self.annotations.variant(&holder.def.item, variant),
            None if fields.style == Style::Struct => self.annotations.named(&holder.def.item),
            None => {
                let value = match &slots[..] {
                    [only] => self.slot(only, &root),
                    all => tuple(all.iter().map(|slot| self.slot(slot, &root))),
                };
                return [body, vec![format!("return {value}")]].concat();
            }
        };
        if slots.is_empty() {
            return [body, vec![format!("return object.__new__({class})")]].concat();
        }
        body.push(format!("value = object.__new__({class})"));
        body.extend(slots.iter().flat_map(|slot| self.assign(fields, slot, &root)));
        body.push("return value".into());
        body
    }

    /// Returns the Python statements that read the field at `slot` (one position in the record's
    /// bytes) into its attribute of the variable `value`. If the message's format version does not
    /// have the field at all, they assign the field's default. `root` is the start of the path to
    /// report in an error.
    fn assign(&self, fields: &Fields, slot: &Slot<'c>, root: &ErrorPath) -> Vec<String> {
        let attribute = names::attribute(fields, slot.field);
        let read = vec![format!("value.{attribute} = {}", self.slot(slot, root))];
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
            Vec::from_iter((size > 0).then(|| charge("The default", size, &root.slot(slot))));
        let default = literal(self.file, &ShapePlan::new(contract, shape), default);
        fill.push(format!("value.{attribute} = {default}"));
        vec![read, block(&head, &fill)]
    }

    fn slot(&self, slot: &Slot<'c>, root: &ErrorPath) -> String {
        let at = root.slot(slot);
        match slot.role {
            SlotRole::FormatNumber(it) => format!("r.version({}, {}, {at})", it.oldest, it.current),
            SlotRole::Latest | SlotRole::Earlier => self.value(&slot.value, &at),
        }
    }
}

/// Returns the Python statement that counts `size` bytes against the reader's memory limit, below a
/// comment that explains it. `what` is the subject of that comment, such as `The default`.
fn charge(what: &str, size: usize, at: &ErrorPath) -> String {
    format!("# {}\nr.charge({size}, {at})", explain_charge(what, size))
}

/// Returns the Python statement that reads a collection's length into `count`, below a comment that
/// explains `entry_size`: the bytes that each entry counts against the memory limit.
fn read_count(entry_size: usize, max: Option<usize>) -> String {
    let comment = explain_charge("Each entry", entry_size);
    format!("# {comment}\ncount = r.count({entry_size}, at{})", bound(max))
}

/// Returns the Python call that reads `primitive`, such as an integer or a string. `at` is the
/// expression for the path to report in an error.
fn primitive(primitive: Primitive, at: &str) -> String {
    match primitive {
        Primitive::Bool => format!("r.boolean({at})"),
        Primitive::Int { wire, .. } => {
            let (method, arguments) = int_method(wire);
            let number = format!("r.{method}({arguments}{at})");
            if wire.nonzero { format!("r.nonzero(r.offset, {number}, {at})") } else { number }
        }
        Primitive::F32 => format!("r.f32({at})"),
        Primitive::F64 => format!("r.f64({at})"),
        Primitive::Char => format!("r.char({at})"),
        Primitive::String(max) => format!("r.string({at}{})", bound(max)),
        Primitive::Bytes(Count::Prefixed(max)) => format!("r.byte_list({at}{})", bound(max)),
        Primitive::Bytes(Count::Fixed(length)) => format!("r.byte_array({length}, {at})"),
    }
}
