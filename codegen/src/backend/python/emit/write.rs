//! Generating the Python functions that encode each type and collection. They check every part of a
//! value, since Python does not enforce types.

use super::annotations::Annotations;
use super::file::File;
use super::inline::{inlined, short_length_limit};
use super::sort_keys;
use super::syntax::{self, TopLevel, block, boolean, braces, bytes, has_slot, if_else, string};
use super::write_primitives::{primitive, writer_method};
use crate::backend::python::names;
use crate::backend::scripting::{
    ErrorPath, FunctionTarget, Operand, Variables, bound, elements, is_short_array,
    uses_value_repeatedly,
};
use crate::codec_plan::{Count, Encoding, FieldsPlan, KeyedPlan, ShapePlan, SlotRole, TypePlan};
use crate::contract::{Body, Class, Fields, Payload, RESULT_CASES, Style, Variant};

/// Returns the Python function `name` that encodes `target`, followed by the lookup tables and
/// helper functions that only it uses.
pub fn function<'c>(file: &File<'_, 'c>, name: &str, target: &FunctionTarget<'c>) -> Vec<TopLevel> {
    let annotations = Annotations::new(file);
    let write = WriteEmitter { file, annotations, variables: Variables::default() };
    vec![match target {
        FunctionTarget::Type(id) => return write.named(name, TypePlan::new(file.contract, *id)),
        FunctionTarget::Shape(plan) => {
            write.function(name, &annotations.of(plan), &write.shape(plan))
        }
        FunctionTarget::Payload(position) => {
            let payload = &file.contract.payloads[*position];
            match &payload.class {
                Class::Packed(fields) => write.records(name, payload, fields),
                Class::Schema(_) | Class::Opaque { .. } => {
                    write.function(name, "bytes", &["out += w.as_bytes(value, at)".into()])
                }
            }
        }
    }]
}

/// Returns the Python statement that raises an error unless `value` is an instance of `class`, a
/// class in the generated `types` module. `at` is the expression for the error's path.
pub fn check_class(file: &File<'_, '_>, value: &str, class: &str, at: &str) -> String {
    block(
        &format!("if not isinstance({value}, {})", file.qualified("types", class)),
        &[format!("raise w.wrong_type({}, {value}, {at})", string(class))],
    )
}

struct WriteEmitter<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    annotations: Annotations<'f, 'a, 'c>,
    variables: Variables,
}

impl<'c> WriteEmitter<'_, '_, 'c> {
    fn function(&self, name: &str, value_type: &str, body: &[String]) -> TopLevel {
        let parameters = format!(
            "w: {}, out: bytearray, value: {value_type}, at: str",
            self.file.import("Writer")
        );
        syntax::function(name, &parameters, "None", body)
    }

    fn within(&self, body: &[String], entry: Option<&str>) -> String {
        syntax::within(body, self.file.import("Fault"), entry)
    }

    fn shape(&self, plan: &ShapePlan<'c>) -> Vec<String> {
        let root = ErrorPath::default();
        match &plan.encoding {
            Encoding::List { entry, count, holds_bytes } if !is_short_array(plan) => {
                let start = match count {
                    Count::Fixed(length) if *holds_bytes => {
                        format!("w.exactly(w.as_bytes(value, at), {length}, at)")
                    }
                    Count::Fixed(length) => format!("w.row(value, {length}, at)"),
                    Count::Prefixed(max) if *holds_bytes => {
                        format!("w.length(len(w.as_bytes(value, at)), at{})", bound(*max))
                    }
                    Count::Prefixed(max) => if_else(
                        &format!(
                            "type(value) is list and len(value) < {}",
                            short_length_limit(*max)
                        ),
                        &["out.append(len(value))".into()],
                        &[format!("w.length(w.sequence(value, at), at{})", bound(*max))],
                    ),
                };
                self.entries(start, &self.value(entry, &Operand::variable("entry"), &root))
            }
            Encoding::Keyed(keyed) => self.keyed(keyed),
            Encoding::Primitive(it) => vec![writer_method(*it, "value", "at")],
            _ => vec![self.within(&self.value(plan, &Operand::variable("value"), &root), None)],
        }
    }

    fn entries(&self, start: String, each: &[String]) -> Vec<String> {
        // Count by hand, since starting an `enumerate` takes longer than most short lists do.
        let each = block("for entry in value", &[each, &["index += 1".into()]].concat());
        vec![start, "index = 0".into(), self.within(&[each], Some("index"))]
    }

    fn keyed(&self, keyed: &KeyedPlan<'c>) -> Vec<String> {
        let file = self.file;
        let is_native = file.lowered.is_native(keyed);
        let root = ErrorPath::default();
        let entry = Operand::variable("entry");
        let mut body = vec!["starts.append(len(out))".into()];
        let (check, entries, key) = match &keyed.value {
            Some(value) => {
                body.extend((!is_native).then(|| format!("w.row(entry, 2, {root})")));
                body.extend(self.value(&keyed.key, &entry.part("[0]"), &root.member("key")));
                body.extend(self.value(value, &entry.part("[1]"), &root.member("value")));
                ("mapping", "value.items()", "entry[0]")
            }
            None => {
                body.extend(self.value(&keyed.key, &entry, &root));
                ("members", "value", "entry")
            }
        };
        let order =
            format!("lambda entry: {}", sort_keys::of(file, &keyed.key, key, "w.sort_keys"));
        let (check, entries) = if is_native { (check, entries) } else { ("sequence", "value") };
        let each = block(&format!("for entry in {entries}"), &body);
        let arrange = file.runtime("arrange");
        vec![
            format!("w.length(w.{check}(value, at), at{})", bound(keyed.bound)),
            "starts: list[int] = []".into(),
            self.within(&[each], Some("len(starts) - 1")),
            format!("{arrange}(w, starts, {entries}, {order}, at, sorts={})", boolean(keyed.sorts)),
        ]
    }

    fn records(&self, name: &str, payload: &Payload, fields: &'c Fields) -> TopLevel {
        let class = names::record_class(payload);
        let root = ErrorPath::default().to_string();
        let mut each = vec![check_class(self.file, "entry", &class, &root)];
        each.extend(self.attributes(
            &FieldsPlan::packed(self.file.contract, fields),
            "entry",
            &root,
        ));
        let list = format!("list[{}]", self.file.qualified("types", &class));
        self.function(name, &list, &self.entries("w.sequence(value, at)".into(), &each))
    }

    /// Returns the Python statements that check and write `value` as `plan` describes. `at` is the
    /// path to report in an error.
    fn value(&self, plan: &ShapePlan<'c>, value: &Operand, at: &ErrorPath) -> Vec<String> {
        let plan = &inlined(self.file.contract, plan);
        if !value.is_plain_access && uses_value_repeatedly(plan) {
            let name = self.variables.declare(names::variable(&value.origin));
            let assignment = format!("{name} = {value}");
            return [vec![assignment], self.value(plan, &value.stored_in(&name), at)].concat();
        }
        let call = || self.by_function(plan, value, at);
        match &plan.encoding {
            Encoding::Unit => vec![format!("w.unit({value}, {at})")],
            Encoding::Primitive(it) => vec![primitive(self.file, *it, value, at)],
            Encoding::Option { content, is_content_nullable, has_tag } => {
                let mut present = value.clone();
                if !has_tag {
                    present = present.computed(format!("w.present({present}, {at})"));
                }
                if *is_content_nullable {
                    present = present.computed(format!("w.unwrapped({present}, {at})"));
                }
                let content = self.value(content, &present, at);
                if !has_tag {
                    return content;
                }
                let present = [vec!["out.append(1)".into()], content].concat();
                vec![if_else(&format!("{value} is None"), &["out.append(0)".into()], &present)]
            }
            Encoding::Result(cases) => {
                let content = value.part(".value");
                let [ok, err] =
                    [0, 1].map(|it| self.value(&cases[it], &content, &at.member(RESULT_CASES[it])));
                let is_ok = format!("isinstance({value}, {})", self.file.runtime("Ok"));
                vec![format!("w.result({value}, {at})"), if_else(&is_ok, &ok, &err)]
            }
            Encoding::Keyed(_) | Encoding::Named(_) => vec![call()],
            Encoding::List { .. } if !is_short_array(plan) => vec![call()],
            Encoding::Tuple(_) | Encoding::List { .. } => {
                self.tuple(value, at, &elements(plan, at))
            }
            Encoding::Pending(id) => {
                let part = &self.file.contract[*id];
                let [name, work] = [&part.item.name, &part.work].map(|text| string(text));
                vec![format!("w.pending({value}, {name}, {work}, {at})")]
            }
        }
    }

    /// Returns the Python statement that calls the generated function for `plan`. To save that call,
    /// the statement itself writes an empty list, and looks up an enum's variant.
    fn by_function(&self, plan: &ShapePlan<'c>, value: &Operand, at: &ErrorPath) -> String {
        let function = self.file.writer(FunctionTarget::of(plan));
        let general = format!("{function}(w, out, {value}, {at})");
        let (condition, shortcut) = match plan.encoding {
            _ if !value.is_plain_access => return general,
            Encoding::List { count: Count::Prefixed(_), holds_bytes: false, .. } => {
                (format!("type({value}) is list and not {value}"), "out.append(0)".into())
            }
            Encoding::Named(id) if let Body::Enum(variants) = &self.file.contract[id].body => {
                let def = &self.file.contract[id];
                if !def.is_plain_enum() {
                    let write = format!("{function}_by_class.get(type({value}), {function})");
                    return format!("{write}(w, out, {value}, {at})");
                }
                if variants.iter().any(|variant| check_format(variant).is_some()) {
                    return general;
                }
                let class = self.annotations.named(&def.item);
                (
                    format!("type({value}) is {class}"),
                    write_tag(&function, variants, &value.to_string()),
                )
            }
            _ => return general,
        };
        if_else(&condition, &[shortcut], &[general])
    }

    fn tuple(
        &self,
        value: &Operand,
        at: &ErrorPath,
        elements: &[(&ShapePlan<'c>, ErrorPath)],
    ) -> Vec<String> {
        let length = elements.len();
        let may_not_fit = format!("if type({value}) is not tuple or len({value}) != {length}");
        let mut body = vec![block(&may_not_fit, &[format!("w.row({value}, {length}, {at})")])];
        for (index, (element, at)) in elements.iter().enumerate() {
            body.extend(self.value(element, &value.part(format!("[{index}]")), at));
        }
        body
    }

    fn named(&self, name: &str, plan: TypePlan<'c>) -> Vec<TopLevel> {
        let def = plan.def;
        let fields = match &def.body {
            Body::Enum(variants) if def.is_plain_enum() => {
                return self.plain_enum(name, plan, variants);
            }
            Body::Enum(variants) => return self.variants(name, plan, variants),
            Body::Record(fields) => plan.fields(fields),
        };
        let root = ErrorPath::default();
        let value = Operand::variable("value");
        let body = match (fields.fields.style, fields.newtype()) {
            (Style::Struct, _) => {
                let check = check_class(self.file, "value", &names::type_name(&def.item), "at");
                [check].into_iter().chain(self.attributes(&fields, "value", "at")).collect()
            }
            (Style::Tuple, Some(bits)) if def.flags.is_some() => self.shape(bits),
            (Style::Unit, _) => vec!["w.unit(value, at)".into()],
            (Style::Tuple, Some(only)) => vec![self.within(&self.value(only, &value, &root), None)],
            (Style::Tuple, None) => {
                let elements = fields.slots.iter().map(|slot| (&slot.value, root.slot(slot)));
                vec![self.within(&self.tuple(&value, &root, &elements.collect::<Vec<_>>()), None)]
            }
        };
        vec![self.function(name, &self.annotations.named(&def.item), &body)]
    }

    fn plain_enum(&self, name: &str, plan: TypePlan<'c>, variants: &[Variant]) -> Vec<TopLevel> {
        let item = &plan.def.item;
        let class = self.annotations.named(item);
        let mut body = vec![check_class(self.file, "value", &names::type_name(item), "at")];
        body.extend(variants.iter().filter_map(|variant| {
            let is_it = format!("if value is {class}.{}", names::type_name(&variant.item));
            Some(block(&is_it, &[check_format(variant)?]))
        }));
        body.push(write_tag(name, variants, "value"));
        let tags = braces(
            variants.iter().map(|it| format!("{}: {}", it.value, bytes(&it.tag.to_bytes()))),
        );
        let tags = format!("{name}_tags: dict[int, bytes] = {tags}");
        let tags = (!are_tags_values(variants)).then(|| tags.into());
        [self.function(name, &class, &body)].into_iter().chain(tags).collect()
    }

    fn variants(&self, name: &str, plan: TypePlan<'c>, variants: &'c [Variant]) -> Vec<TopLevel> {
        let item = &plan.def.item;
        let table = format!("{name}_by_class");
        let inherited =
            format!("w.inherited({table}, value, {}, at)", string(&names::type_name(item)));
        let body = [
            format!("write = {table}.get(type(value))"),
            format!("(write or {inherited})(w, out, value, at)"),
        ];
        let mut items = vec![self.function(name, &self.annotations.named(item), &body)];
        let mut entries = Vec::new();
        for variant in variants {
            let class = self.annotations.variant(item, variant);
            let name = names::variant_class(name, &variant.item);
            let at = format!("at, {}", string(&variant.item.name));
            let mut body = Vec::from_iter(check_format(variant));
            body.push(match variant.tag.to_bytes()[..] {
                [tag] => format!("out.append({tag})"),
                ref tag => format!("out += {}", bytes(tag)),
            });
            body.extend(self.attributes(&plan.fields(&variant.fields), "value", &at));
            items.push(self.function(&name, &class, &body));
            entries.push(format!("{class}: {name}"));
        }
        let annotation = self.file.runtime("VariantWriters");
        items.push(format!("{table}: {annotation} = {}", braces(entries)).into());
        items
    }

    /// Returns the Python `try` statement that writes each field of the object in the variable
    /// `holder`, or `None` if it has no fields. The statement reports a missing attribute as an
    /// encoding error at `at`, the object's error path.
    fn attributes(&self, plan: &FieldsPlan<'c>, holder: &str, at: &str) -> Option<String> {
        let mut body = Vec::new();
        for slot in &plan.slots {
            let attribute = names::attribute(plan.fields, slot.field);
            let value = Operand::variable(holder).field(&attribute, format!(".{attribute}"));
            let at = ErrorPath::default().slot(slot);
            let write = || self.value(&slot.value, &value, &at);
            let write = match slot.role {
                SlotRole::FormatNumber(_) => vec!["w.varint(w.format)".into()],
                SlotRole::Latest => write(),
                SlotRole::Earlier => vec![block(&format!("with w.earlier({at})"), &write())],
            };
            match has_slot("w", slot) {
                Some(condition) => body.push(block(&format!("if {condition}"), &write)),
                None => body.extend(write),
            }
        }
        (!body.is_empty()).then(|| {
            let head = format!("except ({}, AttributeError) as error", self.file.import("Fault"));
            let handler = block(&head, &[format!("raise w.located(error, {at}) from None")]);
            format!("{}\n{handler}", block("try", &body))
        })
    }
}

/// Returns the Python statement that writes `member`, a member of the `Enum` that has `variants` and
/// that `function` writes.
fn write_tag(function: &str, variants: &[Variant], member: &str) -> String {
    // Use the member's `_value_` attribute, because its public `value` is a property and so is slower.
    if are_tags_values(variants) {
        format!("out.append({member}._value_)")
    } else {
        format!("out += {function}_tags[{member}._value_]")
    }
}

/// Whether each variant is written as one byte, which is its `value`.
fn are_tags_values(variants: &[Variant]) -> bool {
    variants.iter().all(|it| u8::try_from(it.value).is_ok_and(|byte| it.tag.to_bytes() == [byte]))
}

/// Returns the Python statement that raises an error if the message is being written in a format
/// version older than the one that added `variant`. Returns `None` if every version has that
/// variant.
fn check_format(variant: &Variant) -> Option<String> {
    Some(format!("w.since({}, {}, at)", variant.formats.added_in?, string(&variant.item.name)))
}
