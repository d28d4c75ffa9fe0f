//! The functions that write. They trust nothing of a value, since annotations bind no one.

use std::cell::Cell;

use super::annotations::Annotations;
use super::file::File;
use super::inline::inlined;
use super::order;
use super::syntax::{self, block, boolean, braces, bytes, in_formats, int_method, string};
use crate::backend::python::names;
use crate::backend::scripting::{Count, Job, Keyed, Kind, Path, Step, bound};
use crate::contract::{Body, Class, Fields, Payload, RESULT_CASES, Style, TypeDef, Variant};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, job: &Job<'c>) -> String {
    let write = Write { file, annotations: Annotations::new(file), variables: Cell::new(0) };
    match job {
        Job::Type(id) => write.named(name, &file.contract[*id]),
        Job::Shape(step) => write.function(name, &write.annotations.of(step), &write.shape(step)),
        Job::Payload(position) => {
            let payload = &file.contract.payloads[*position];
            match &payload.class {
                Class::Packed(fields) => write.records(name, payload, fields),
                Class::Schema(_) | Class::Opaque { .. } => {
                    write.function(name, "bytes", &["w.out += w.as_bytes(value, at)".into()])
                }
            }
        }
    }
}

/// The statement that refuses `value` unless it is of `class`.
pub fn expect(value: &str, class: &str, at: &str) -> String {
    let name = string(class.trim_start_matches("types."));
    block(
        &format!("if not isinstance({value}, {class})"),
        &[format!("raise w.wrong_type({name}, {value}, {at})")],
    )
}

struct Write<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    annotations: Annotations<'f, 'a, 'c>,
    /// How many the function has.
    variables: Cell<usize>,
}

impl<'c> Write<'_, '_, 'c> {
    fn function(&self, name: &str, value: &str, body: &[String]) -> String {
        syntax::function(
            name,
            &format!("w: {}, value: {value}, at: str", self.file.import("Writer")),
            "None",
            body,
        )
    }

    fn within(&self, body: &[String], entry: Option<&str>) -> String {
        syntax::within(body, self.file.import("Fault"), entry)
    }

    /// The same for the statements that write an object's fields, which it may lack.
    fn within_object(&self, body: &[String], place: &str) -> Option<String> {
        let head = || format!("except ({}, AttributeError) as error", self.file.import("Fault"));
        let handler = || block(&head(), &[format!("raise w.located(error, {place}) from None")]);
        (!body.is_empty()).then(|| format!("{}\n{}", block("try", body), handler()))
    }

    fn shape(&self, step: &Step<'c>) -> Vec<String> {
        let root = Path::default();
        match &step.kind {
            Kind::List { entry, count, holds_bytes } => {
                let length = if *holds_bytes {
                    "len(w.as_bytes(value, at))"
                } else {
                    "w.sequence(value, at)"
                };
                let start = match count {
                    Count::Fixed(length) if *holds_bytes => {
                        format!("w.exactly(w.as_bytes(value, at), {length}, at)")
                    }
                    Count::Fixed(length) => format!("w.row(value, {length}, at)"),
                    Count::Prefixed(most) => format!("w.length({length}, at{})", bound(*most)),
                };
                self.entries(start, &self.value(entry, "entry", &root))
            }
            Kind::Keyed(keyed) => self.keyed(keyed),
            _ if step.is_leaf() => vec![leaf(&step.kind, "value", "at")],
            _ => vec![self.within(&self.value(step, "value", &root), None)],
        }
    }

    fn entries(&self, start: String, each: &[String]) -> Vec<String> {
        vec![
            start,
            block("for index, entry in enumerate(value)", &[self.within(each, Some("index"))]),
        ]
    }

    fn keyed(&self, keyed: &Keyed<'c>) -> Vec<String> {
        let file = self.file;
        let is_native = self.file.plan.is_native(keyed);
        let root = Path::default();
        let mut entry = vec!["starts.append(len(w.out))".into()];
        let (check, entries, key) = match &keyed.value {
            Some(value) => {
                entry.extend((!is_native).then(|| format!("w.row(entry, 2, {root})")));
                entry.extend(self.value(&keyed.key, "entry[0]", &root.member("key")));
                entry.extend(self.value(value, "entry[1]", &root.member("value")));
                ("mapping", "value.items()", "entry[0]")
            }
            None => {
                entry.extend(self.value(&keyed.key, "entry", &root));
                ("members", "value", "entry")
            }
        };
        let order = format!("lambda entry: {}", order::of(file, &keyed.key, key));
        let (check, entries) = if is_native { (check, entries) } else { ("sequence", "value") };
        vec![
            format!("w.length(w.{check}(value, at), at{})", bound(keyed.bound)),
            "starts: list[int] = []".into(),
            self.within(
                &[block(&format!("for entry in {entries}"), &entry)],
                Some("len(starts) - 1"),
            ),
            format!(
                "{}(w, starts, {entries}, {order}, at, sorts={})",
                file.runtime("arrange"),
                boolean(keyed.sorts)
            ),
        ]
    }

    fn records(&self, name: &str, payload: &Payload, fields: &'c Fields) -> String {
        let class = self.file.qualified("types", &names::record_class(payload));
        let root = Path::default();
        let parts = fields.list.iter().flat_map(|field| {
            let value = format!("entry.{}", names::attribute(fields, field));
            self.value(
                &Step::packed(self.file.contract, &field.shape),
                &value,
                &root.member(&field.item.name),
            )
        });
        let parts = self.within_object(&parts.collect::<Vec<_>>(), &root.to_string());
        let each: Vec<_> =
            [expect("entry", &class, &root.to_string())].into_iter().chain(parts).collect();
        self.function(
            name,
            &format!("list[{class}]"),
            &self.entries("w.sequence(value, at)".into(), &each),
        )
    }

    /// The statements that write the expression `value`.
    fn value(&self, step: &Step<'c>, value: &str, at: &Path) -> Vec<String> {
        let step = &inlined(self.file.contract, step);
        match &step.kind {
            Kind::Unit => vec![format!("w.unit({value}, {at})")],
            Kind::Option { .. } | Kind::Result(_) | Kind::Tuple(_) | Kind::ShortArray(..)
                if value.contains('(') =>
            {
                // It is used more than once, and is more than a way down from a variable.
                let name = format!("part{}", self.variables.replace(self.variables.get() + 1));
                [vec![format!("{name} = {value}")], self.value(step, &name, at)].concat()
            }
            Kind::Option { content, is_wrapped, has_tag } => {
                let present =
                    if *has_tag { value.into() } else { format!("w.present({value}, {at})") };
                let present =
                    if *is_wrapped { format!("w.unwrapped({present}, {at})") } else { present };
                let content = self.value(content, &present, at);
                let is_some = format!("{value} is not None");
                if *has_tag {
                    vec![
                        format!("w.out.append({is_some})"),
                        block(&format!("if {is_some}"), &content),
                    ]
                } else {
                    content
                }
            }
            Kind::Result(cases) => {
                let content = format!("{value}.value");
                let [ok, err] =
                    [0, 1].map(|it| self.value(&cases[it], &content, &at.member(RESULT_CASES[it])));
                let is_ok = format!("if isinstance({value}, {})", self.file.runtime("Ok"));
                vec![format!("w.result({value}, {at})"), block(&is_ok, &ok), block("else", &err)]
            }
            Kind::Tuple(_) | Kind::ShortArray(..) => self.row(value, at, &step.elements(at)),
            Kind::List { .. } | Kind::Keyed(_) | Kind::Named(_) => {
                vec![format!("{}(w, {value}, {at})", self.file.writer(Job::of(step)))]
            }
            Kind::Pending(id) => {
                let part = &self.file.contract[*id];
                vec![format!(
                    "w.pending({value}, {}, {}, {at})",
                    string(&part.item.name),
                    string(&part.work)
                )]
            }
            kind => vec![leaf(kind, value, &at.to_string())],
        }
    }

    fn row(&self, value: &str, at: &Path, elements: &[(&Step<'c>, Path)]) -> Vec<String> {
        let check = format!("w.row({value}, {}, {at})", elements.len());
        let elements = elements.iter().enumerate();
        let parts = elements
            .flat_map(|(index, (step, at))| self.value(step, &format!("{value}[{index}]"), at));
        [check].into_iter().chain(parts).collect()
    }

    fn named(&self, name: &str, def: &'c TypeDef) -> String {
        let class = self.annotations.named(&def.item);
        let root = Path::default();
        let fields = match &def.body {
            Body::Enum(variants) if def.is_plain_enum() => {
                return self.plain_enum(name, &class, variants);
            }
            Body::Enum(variants) => return self.variants(name, def, variants),
            Body::Record(fields) => fields,
        };
        let parts: Vec<_> =
            fields.list.iter().map(|it| Step::of(self.file.contract, &it.shape)).collect();
        let body = match (fields.style, &parts[..]) {
            (Style::Struct, _) => [expect("value", &class, "at")]
                .into_iter()
                .chain(self.within_object(&self.fields(def, fields), "at"))
                .collect(),
            (Style::Unit, _) => vec!["w.unit(value, at)".into()],
            (Style::Tuple, [only]) => vec![self.within(&self.value(only, "value", &root), None)],
            (Style::Tuple, _) => {
                let parts = parts.iter().enumerate().map(|(index, it)| (it, root.member(index)));
                vec![self.within(&self.row("value", &root, &parts.collect::<Vec<_>>()), None)]
            }
        };
        self.function(name, &class, &body)
    }

    fn plain_enum(&self, name: &str, class: &str, variants: &[Variant]) -> String {
        let mut body = vec![expect("value", class, "at")];
        body.extend(variants.iter().filter_map(|variant| {
            let is_it = format!("if value is {class}.{}", names::type_name(&variant.item));
            Some(block(&is_it, &[since(variant)?]))
        }));
        // `value.value` is a property, and so a call.
        body.push(format!("w.out += {name}_tags[value._value_]"));
        let tags = braces(
            variants.iter().map(|it| format!("{}: {}", it.value, bytes(&it.tag.to_bytes()))),
        );
        format!("{}\n\n\n{name}_tags: dict[int, bytes] = {tags}", self.function(name, class, &body))
    }

    fn variants(&self, name: &str, def: &TypeDef, variants: &'c [Variant]) -> String {
        let table = format!("{name}_by_class");
        let inherited =
            format!("w.inherited({table}, value, {}, at)", string(&names::type_name(&def.item)));
        let body = [
            format!("write = {table}.get(type(value))"),
            format!("(write or {inherited})(w, value, at)"),
        ];
        let mut items = vec![self.function(name, &self.annotations.named(&def.item), &body)];
        let mut entries = Vec::new();
        for variant in variants {
            let class = self.annotations.variant(&def.item, variant);
            let name = names::variant_class(name, &variant.item);
            let fields = self.within_object(
                &self.fields(def, &variant.fields),
                &format!("at, {}", string(&variant.item.name)),
            );
            let tag = format!("w.out += {}", bytes(&variant.tag.to_bytes()));
            items.push(self.function(
                &name,
                &class,
                &since(variant).into_iter().chain([tag]).chain(fields).collect::<Vec<_>>(),
            ));
            entries.push(format!("{class}: {name}"));
        }
        items.push(format!(
            "{table}: {} = {}",
            self.file.runtime("VariantWriters"),
            braces(entries)
        ));
        items.join("\n\n\n")
    }

    fn fields(&self, def: &TypeDef, fields: &'c Fields) -> Vec<String> {
        let mut body = Vec::new();
        for (position, revision) in fields.revisions_in_wire_order() {
            let field = &fields.list[position];
            if def.is_version(field) {
                body.push("w.varint(w.format)".into());
                continue;
            }
            let value = format!("value.{}", names::attribute(fields, field));
            let at = Path::default().of_field(fields, field);
            let mut write =
                self.value(&Step::of_revision(self.file.contract, revision, field), &value, &at);
            if revision.is_superseded {
                write = vec![block(&format!("with w.earlier({at})"), &write)];
            }
            match in_formats("w", revision.formats) {
                Some(condition) => body.push(block(&format!("if {condition}"), &write)),
                None => body.extend(write),
            }
        }
        body
    }
}

/// The check that the format has `variant`, unless all do.
fn since(variant: &Variant) -> Option<String> {
    Some(format!("w.since({}, {}, at)", variant.formats.added_in?, string(&variant.item.name)))
}

/// `at` is an expression.
fn leaf(kind: &Kind<'_>, value: &str, at: &str) -> String {
    match *kind {
        Kind::Int { wire, .. } => {
            let value =
                if wire.nonzero { format!("w.nonzero({value}, {at})") } else { value.into() };
            let (method, arguments) = int_method(wire);
            format!("w.{method}({value}, {arguments}{at})")
        }
        Kind::String(most) => format!("w.string({value}, {at}{})", bound(most)),
        Kind::Bytes(Count::Prefixed(most)) => format!("w.byte_list({value}, {at}{})", bound(most)),
        Kind::Bytes(Count::Fixed(length)) => format!("w.byte_array({value}, {length}, {at})"),
        Kind::F32 => format!("w.f32({value}, {at})"),
        Kind::F64 => format!("w.f64({value}, {at})"),
        Kind::Char => format!("w.char({value}, {at})"),
        _ => format!("w.boolean({value}, {at})"),
    }
}
