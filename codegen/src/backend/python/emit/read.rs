//! The functions that read. They fill an object's slots themselves, which is faster than `__init__`.

use super::annotations::Annotations;
use super::file::File;
use super::inline::inlined;
use super::literal::literal;
use super::order;
use super::syntax::{self, block, boolean, braces, call, in_formats, int_method, string, tuple};
use crate::backend::python::names;
use crate::backend::scripting::{Count, Job, Keyed, Kind, Path, Step, bound};
use crate::contract::{
    Body, Class, Field, Fields, Int, Payload, RESULT_CASES, Shape, Style, TypeId, Variant,
};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, job: &Job<'c>) -> String {
    let read = Read { file, name };
    let annotations = Annotations::new(file);
    match job {
        Job::Type(id) => read.named(*id),
        Job::Shape(step) => read.function(&annotations.of(step), &read.shape(step)),
        Job::Payload(position) => {
            let payload = &file.contract.payloads[*position];
            match &payload.class {
                Class::Packed(fields) => read.records(payload, fields),
                Class::Schema(_) | Class::Opaque { .. } => {
                    read.function("bytes", &["return r.rest(at)".into()])
                }
            }
        }
    }
}

struct Read<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    /// That of the function.
    name: &'f str,
}

impl<'c> Read<'_, '_, 'c> {
    fn function(&self, returns: &str, body: &[String]) -> String {
        syntax::function(
            self.name,
            &format!("r: {}, at: str", self.file.import("Reader")),
            returns,
            body,
        )
    }

    fn within(&self, body: &[String]) -> String {
        syntax::within(body, self.file.import("Fault"), None)
    }

    fn shape(&self, step: &Step<'c>) -> Vec<String> {
        let file = self.file;
        let root = Path::default();
        match &step.kind {
            Kind::Unit => vec!["pass".into()],
            Kind::List { entry, count, holds_bytes } => {
                let (count, list) = match count {
                    Count::Fixed(length) => (length.to_string(), "tuple(entries)"),
                    Count::Prefixed(most) => (
                        format!("r.count({}, at{})", file.plan.footprints.of(entry), bound(*most)),
                        "entries",
                    ),
                };
                let each = [format!("entries.append({})", self.value(entry, &root))];
                self.entries(
                    &Annotations::new(file).of(entry),
                    &count,
                    &each,
                    if *holds_bytes { "bytes(entries)" } else { list },
                )
            }
            Kind::Keyed(keyed) => self.keyed(keyed),
            _ if step.is_leaf() => vec![format!("return {}", leaf(&step.kind, "at"))],
            _ => vec![self.within(&[format!("return {}", self.value(step, &root))])],
        }
    }

    /// `each` appends one of the annotation `entry`.
    fn entries(&self, entry: &str, count: &str, each: &[String], result: &str) -> Vec<String> {
        let each = block("for _ in range(count)", each);
        vec![
            format!("count = {count}"),
            format!("entries: list[{entry}] = []"),
            syntax::within(&[each], self.file.import("Fault"), Some("len(entries)")),
            format!("return {result}"),
        ]
    }

    fn keyed(&self, keyed: &Keyed<'c>) -> Vec<String> {
        let file = self.file;
        let annotations = Annotations::new(self.file);
        let root = Path::default();
        let distinct = |key| {
            let order = format!("lambda entry: {}", order::of(file, &keyed.key, key));
            call(
                &file.runtime("distinct"),
                ["entries".into(), order, format!("sorts={}", boolean(keyed.sorts))],
            )
        };
        let (annotation, entry, result) = match &keyed.value {
            Some(value) => {
                let pair = [(&keyed.key, "key"), (value, "value")]
                    .map(|(it, name)| self.value(it, &root.member(name)));
                let pairs = distinct("entry[0]");
                let map = if file.plan.is_native(keyed) { call("dict", [pairs]) } else { pairs };
                (annotations.tuple([&keyed.key, value]), tuple(pair), map)
            }
            None => {
                let set = if file.plan.is_native(keyed) {
                    "set(entries)".into()
                } else {
                    distinct("entry")
                };
                (annotations.of(&keyed.key), self.value(&keyed.key, &root), set)
            }
        };
        let count =
            format!("r.count({}, at{})", file.plan.footprints.of_entry(keyed), bound(keyed.bound));
        self.entries(&annotation, &count, &[call("entries.append", [entry])], &result)
    }

    fn records(&self, payload: &Payload, fields: &'c Fields) -> String {
        let file = self.file;
        let root = Path::default();
        let class = file.qualified("types", &names::record_class(payload));
        let part = |field: &'c Field| {
            self.value(&Step::packed(file.contract, &field.shape), &root.member(&field.item.name))
        };
        let each = call("entries.append", [call(&class, fields.list.iter().map(part))]);
        let count = format!(
            "r.records({}, {}, at)",
            fields.packed_size(),
            file.plan.footprints.of_fields(file.contract, fields)
        );
        self.function(&format!("list[{class}]"), &self.entries(&class, &count, &[each], "entries"))
    }

    fn value(&self, step: &Step<'c>, at: &Path) -> String {
        let step = &inlined(self.file.contract, step);
        match &step.kind {
            Kind::Unit => "None".into(),
            Kind::Option { content, is_wrapped, has_tag } => {
                let value = self.value(content, at);
                let value =
                    if *is_wrapped { call(&self.file.runtime("Some"), [value]) } else { value };
                match content.kind {
                    _ if !has_tag => value,
                    Kind::Result(_) => format!("({value}) if r.is_some({at}) else None"),
                    _ => format!("{value} if r.is_some({at}) else None"),
                }
            }
            Kind::Result(cases) => {
                let [ok, err] = [0, 1].map(|index| {
                    let name = RESULT_CASES[index];
                    call(&self.file.runtime(name), [self.value(&cases[index], &at.member(name))])
                });
                format!("{ok} if r.is_ok({at}) else {err}")
            }
            Kind::Tuple(_) | Kind::ShortArray(..) => {
                tuple(step.elements(at).iter().map(|(element, at)| self.value(element, at)))
            }
            Kind::List { .. } | Kind::Keyed(_) | Kind::Named(_) => {
                format!("{}(r, {at})", self.file.reader(Job::of(step)))
            }
            Kind::Pending(id) => {
                let part = &self.file.contract[*id];
                format!("r.pending({}, {}, {at})", string(&part.item.name), string(&part.work))
            }
            kind => leaf(kind, &at.to_string()),
        }
    }

    fn named(&self, id: TypeId) -> String {
        let contract = self.file.contract;
        let def = &self.file.contract[id];
        let shape = Shape::Named(id);
        let returns = Annotations::new(self.file).named(&def.item);
        let (mut items, body) =
            match (&def.body, inlined(contract, &Step::of(contract, &shape)).kind) {
                (Body::Enum(variants), _) => self.variants(id, variants, &returns),
                (Body::Record(fields), Kind::Named(_)) => {
                    (Vec::new(), self.fields(id, None, fields))
                }
                (_, Kind::Unit) => return self.function(&returns, &["pass".into()]),
                (_, kind) => {
                    return self.function(&returns, &[format!("return {}", leaf(&kind, "at"))]);
                }
            };
        let mut body = vec![self.within(&body)];
        if def.facts.recursive {
            body.insert(0, "r.enter(at)".into());
            body.push(block("finally", &["r.levels_left += 1".into()]));
        }
        items.insert(0, self.function(&returns, &body));
        items.join("\n\n\n")
    }

    /// The tables and functions for an enum's variants, and the body of its own function.
    fn variants(
        &self,
        id: TypeId,
        variants: &'c [Variant],
        returns: &str,
    ) -> (Vec<String>, Vec<String>) {
        let file = self.file;
        let def = &self.file.contract[id];
        let root = Path::default();
        let mut items = Vec::new();
        let table = format!("{}_by_tag", self.name);
        let is_plain = def.is_plain_enum();
        let entries = variants.iter().map(|variant| {
            let found = if is_plain {
                format!("{returns}.{}", names::type_name(&variant.item))
            } else {
                let name = names::variant_class(self.name, &variant.item);
                let body = self.fields(id, Some(variant), &variant.fields);
                items.push(syntax::function(
                    &name,
                    &format!("r: {}", file.import("Reader")),
                    &Annotations::new(file).variant(&def.item, variant),
                    &body,
                ));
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
        items.push(format!("{table}: dict[int, {entry}] = {entries}"));

        let mut is_unknown = format!("tag not in {table}");
        let firsts = variants
            .iter()
            .filter_map(|it| Some(format!("{}: {}", it.tag.number, it.formats.added_in?)));
        if let firsts @ [_, ..] = &firsts.collect::<Vec<_>>()[..] {
            items.push(format!("{}_first_formats = {}", self.name, braces(firsts.to_vec())));
            is_unknown += &format!(" or r.format < {}_first_formats.get(tag, 0)", self.name);
        }
        let int = def.value_tag().unwrap_or(Int::U32);
        let unknown = if def.value_tag().is_some() { "unknown_value" } else { "unknown_variant" };
        let body = vec![
            "start = r.offset".into(),
            format!("tag = {}", leaf(&Kind::Int { wire: int, held: int }, &root.to_string())),
            block(
                &format!("if {is_unknown}"),
                &[format!("raise r.{unknown}(start, {}, tag, {root})", string(&def.item.name))],
            ),
            format!("return {table}[tag]{}", if is_plain { "" } else { "(r)" }),
        ];
        (items, body)
    }

    /// The statements that read and return a record or variant.
    fn fields(&self, id: TypeId, variant: Option<&Variant>, fields: &'c Fields) -> Vec<String> {
        let contract = self.file.contract;
        let def = &self.file.contract[id];
        let annotations = Annotations::new(self.file);
        let root = Path::of_group(variant);
        let read = |revision: &Field, field: &'c Field| {
            let at = root.of_field(fields, field);
            match def.envelope_at(field) {
                Some(formats) => {
                    format!("r.version({}, {}, {at})", formats.oldest, formats.current)
                }
                None => self.value(&Step::of_revision(contract, revision, field), &at),
            }
        };
        let own = self.file.plan.footprints.own(contract, id, fields);
        let mut body: Vec<_> =
            own.map(|size| format!("r.charge({size}, {root})")).into_iter().collect();
        let class = match variant {
            Some(variant) => annotations.variant(&def.item, variant),
            None if fields.style == Style::Struct => annotations.named(&def.item),
            None => {
                let value = fields.newtype().map(|only| read(only, only));
                let value =
                    value.unwrap_or_else(|| tuple(fields.list.iter().map(|it| read(it, it))));
                return [body, vec![format!("return {value}")]].concat();
            }
        };
        if fields.list.is_empty() {
            return [body, vec![format!("return object.__new__({class})")]].concat();
        }
        body.push(format!("value = object.__new__({class})"));
        for (position, revision) in fields.revisions_in_wire_order() {
            let field = &fields.list[position];
            let assign =
                |value: String| [format!("value.{} = {value}", names::attribute(fields, field))];
            let Some(condition) = in_formats("r", revision.formats) else {
                body.extend(assign(read(revision, field)));
                continue;
            };
            body.push(block(&format!("if {condition}"), &assign(read(revision, field))));
            if !revision.is_superseded && field.is_absent_in_some_format() {
                let earlier =
                    field.earlier.iter().filter_map(|revision| in_formats("r", revision.formats));
                let head = earlier
                    .reduce(|all, next| all + " or " + &next)
                    .map_or("else".into(), |it| format!("elif not ({it})"));
                let (default, size) = self.file.plan.footprints.filled(contract, field);
                let charge = (size > 0)
                    .then(|| format!("r.charge({size}, {})", root.of_field(fields, field)));
                let fill = assign(literal(self.file, &Step::of(contract, &field.shape), &default));
                body.push(block(&head, &charge.into_iter().chain(fill).collect::<Vec<_>>()));
            }
        }
        [body, vec!["return value".into()]].concat()
    }
}

/// `at` is an expression.
fn leaf(kind: &Kind<'_>, at: &str) -> String {
    match *kind {
        Kind::Int { wire, .. } => {
            let (method, arguments) = int_method(wire);
            let number = format!("r.{method}({arguments}{at})");
            if wire.nonzero { format!("r.nonzero(r.offset, {number}, {at})") } else { number }
        }
        Kind::String(most) => format!("r.string({at}{})", bound(most)),
        Kind::Bytes(Count::Prefixed(most)) => format!("r.byte_list({at}{})", bound(most)),
        Kind::Bytes(Count::Fixed(length)) => format!("r.byte_array({length}, {at})"),
        Kind::F32 => format!("r.f32({at})"),
        Kind::F64 => format!("r.f64({at})"),
        Kind::Char => format!("r.char({at})"),
        _ => format!("r.boolean({at})"),
    }
}
