//! The functions that write. They trust nothing of a value, since JavaScript may call them.

use std::cell::Cell;

use super::file::File;
use super::members::{content_of, field_of};
use super::order;
use super::syntax::{
    self, block, byte_order, case, in_formats, integer, is_bigint, member, string, typed,
};
use super::types::{Side, Types, is_native_key};
use crate::backend::scripting::{Count, Job, Keyed, Kind, Path, Step, bound};
use crate::backend::typescript::names::TAG;
use crate::contract::{Body, Class, Fields, Int, RESULT_CASES, Style, TypeDef, Variant};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, job: &Job<'c>) -> String {
    let write = Write { file, variables: Cell::new(0) };
    let types = Types { file, side: Side::Input };
    let (value, body) = match job {
        Job::Type(id) => (types.named(&file.contract[*id].item), write.named(&file.contract[*id])),
        Job::Shape(step) => (types.of(step), write.shape(step)),
        Job::Payload(position) => {
            let payload = &file.contract.payloads[*position];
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

struct Write<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    /// How many the function has.
    variables: Cell<usize>,
}

impl<'c> Write<'_, '_, 'c> {
    fn within(&self, body: &[String]) -> Vec<String> {
        vec![syntax::within(body, self.file.import("within"), None)]
    }

    fn shape(&self, step: &Step<'c>) -> Vec<String> {
        let root = Path::default();
        match &step.kind {
            Kind::List { entry, count, holds_bytes } => {
                let length = if *holds_bytes {
                    "w.checkedBytes(value, at).length"
                } else {
                    "w.lengthOf(value, at)"
                };
                let start = match count {
                    Count::Fixed(fixed) => format!("w.exactly({length}, {fixed}, at);"),
                    Count::Prefixed(most) => format!("w.length({length}, at{});", bound(*most)),
                };
                self.entries(start, self.value(entry, "entry", &root))
            }
            Kind::Keyed(keyed) => self.keyed(keyed),
            _ if step.is_leaf() => vec![leaf(&step.kind, "value", "at")],
            _ => self.within(&self.value(step, "value", &root)),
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

    fn keyed(&self, keyed: &Keyed<'c>) -> Vec<String> {
        let file = self.file;
        let root = Path::default();
        let is_native = is_native_key(file.contract, &keyed.key);
        let mut entry = vec!["starts.push(w.offset);".into()];
        let (kind, key) = match &keyed.value {
            Some(value) => {
                entry.extend((!is_native).then(|| format!("w.tuple(entry, 2, {root});")));
                entry.extend(self.value(&keyed.key, "entry[0]", &root.member("key")));
                entry.extend(self.value(value, "entry[1]", &root.member("value")));
                ("Map", "entry[0]")
            }
            None => {
                entry.extend(self.value(&keyed.key, "entry", &root));
                ("Set", "entry")
            }
        };
        let keys = file.import("keys");
        let order = order::of(file, &keyed.key, key);
        let length = if is_native {
            format!("w.sizeOf(value, \"{kind}\", at)")
        } else {
            "w.lengthOf(value, at)".into()
        };
        let each = block("for (const entry of value)", &entry);
        vec![
            format!("w.length({length}, at{});", bound(keyed.bound)),
            typed("starts", "number[]", "[]"),
            syntax::within(&[each], file.import("within"), Some("starts.length - 1")),
            format!("{keys}.arrange(w, starts, value, (entry) => {order}, {}, at);", keyed.sorts),
        ]
    }

    fn records(&self, fields: &'c Fields) -> Vec<String> {
        let root = Path::default();
        let parts = fields.list.iter().flat_map(|field| {
            let step = Step::packed(self.file.contract, &field.shape);
            self.value(&step, &member("entry", field, false), &root.member(&field.item.name))
        });
        self.entries(
            "w.lengthOf(value, at);".into(),
            [format!("w.object(entry, {root});")].into_iter().chain(parts).collect(),
        )
    }

    /// The statements that write the expression `value`.
    fn value(&self, step: &Step<'c>, value: &str, at: &Path) -> Vec<String> {
        match &step.kind {
            Kind::Unit => vec![format!("w.unit({value}, {at});")],
            Kind::Option { .. } | Kind::Result(_) | Kind::Tuple(_) | Kind::ShortArray(..)
                if value.contains([' ', '(']) =>
            {
                // It is used more than once, and is more than a way down from a variable.
                let name = format!("part{}", self.variables.replace(self.variables.get() + 1));
                let kind = Types { file: self.file, side: Side::Input }.of(step);
                [vec![typed(&name, &kind, value)], self.value(step, &name, at)].concat()
            }
            Kind::Option { content, is_wrapped, has_tag } => {
                let present =
                    if *has_tag { value.into() } else { format!("w.present({value}, {at})") };
                let present =
                    if *is_wrapped { format!("w.unwrapped({present}, {at})") } else { present };
                let content = self.value(content, &present, at);
                if *has_tag {
                    vec![syntax::when(&format!("w.isSome({value}, {at})"), &content)]
                } else {
                    content
                }
            }
            Kind::Result(cases) => {
                let content = format!("{value}.value");
                let [ok, err] =
                    [0, 1].map(|it| self.value(&cases[it], &content, &at.member(RESULT_CASES[it])));
                vec![format!(
                    "{} {}",
                    block(&format!("if (w.isOk({value}, {at}))"), &ok),
                    block("else", &err)
                )]
            }
            Kind::Tuple(_) | Kind::ShortArray(..) => {
                let elements = step.elements(at);
                let check = format!("w.tuple({value}, {}, {at});", elements.len());
                let write = |(index, (step, at)): (usize, &(&Step<'c>, Path))| {
                    self.value(step, &format!("{value}[{index}]"), at)
                };
                [check].into_iter().chain(elements.iter().enumerate().flat_map(write)).collect()
            }
            Kind::List { .. } | Kind::Keyed(_) | Kind::Named(_) => {
                vec![format!("{}(w, {value}, {at});", self.file.writer(Job::of(step)))]
            }
            Kind::Pending(id) => {
                let part = &self.file.contract[*id];
                vec![format!(
                    "w.pending({value}, {}, {}, {at});",
                    string(&part.item.name),
                    string(&part.work)
                )]
            }
            kind => vec![leaf(kind, value, &at.to_string())],
        }
    }

    fn named(&self, def: &'c TypeDef) -> Vec<String> {
        let root = Path::default();
        let variants = match &def.body {
            Body::Enum(variants) => variants,
            Body::Record(fields) => {
                let content =
                    fields.newtype().map(|field| Step::of(self.file.contract, &field.shape));
                if let Some(content) = content.filter(Step::is_leaf) {
                    return self.shape(&content);
                }
                let needs_a_field = fields.list.iter().any(|field| !def.may_leave_out(field));
                let check = match fields.style {
                    Style::Unit => Some("unit"),
                    Style::Struct => Some(if needs_a_field { "object" } else { "plainObject" }),
                    Style::Tuple => None,
                };
                let check = check.map(|check| format!("w.{check}(value, {root});"));
                return self.within(
                    &check.into_iter().chain(self.fields(def, fields, &root)).collect::<Vec<_>>(),
                );
            }
        };
        let cases: Vec<_> = variants.iter().map(|variant| self.variant(def, variant)).collect();
        let name = string(&def.item.name);
        self.within(&if def.is_plain_enum() {
            let cases = (!cases.is_empty()).then(|| block("switch (value)", &cases));
            cases
                .into_iter()
                .chain([format!("throw w.unknownVariant({name}, value, {root});")])
                .collect()
        } else {
            let cases = block(&format!("switch (value.{TAG})"), &cases);
            vec![
                format!("w.object(value, {root});"),
                cases,
                format!("throw w.unknownTag({name}, value, {root});"),
            ]
        })
    }

    fn variant(&self, def: &TypeDef, variant: &'c Variant) -> String {
        let name = string(&variant.item.name);
        let tag = variant.tag;
        let root = Path::default();
        let mut body: Vec<_> = variant
            .formats
            .added_in
            .map(|first| format!("w.since({first}, {name});"))
            .into_iter()
            .collect();
        body.push(match tag.to_bytes()[..] {
            [byte] => format!("w.byte({byte});"),
            _ => leaf(
                &Kind::Int { wire: tag.int, held: tag.int },
                &integer(tag.number, tag.int),
                &root.to_string(),
            ),
        });
        body.extend(self.fields(def, &variant.fields, &root.member(&variant.item.name)));
        match &body[..] {
            [only] => case(&name, &[format!("return {only}")]),
            _ => case(&name, &[body, vec!["return;".into()]].concat()),
        }
    }

    fn fields(&self, def: &TypeDef, fields: &'c Fields, root: &Path) -> Vec<String> {
        let mut body = Vec::new();
        let is_variant = def.body.is_enum();
        if fields.style == Style::Tuple && fields.newtype().is_none() {
            body.push(format!(
                "w.tuple({}, {}, {root});",
                content_of("value", is_variant),
                fields.list.len()
            ));
        }
        for (position, revision) in fields.revisions_in_wire_order() {
            let field = &fields.list[position];
            if def.is_version(field) {
                body.push("w.varint(w.format);".into());
                continue;
            }
            let at = root.of_field(fields, field);
            let value = field_of(self.file, "value", fields, field, is_variant);
            let mut write =
                self.value(&Step::of_revision(self.file.contract, revision, field), &value, &at);
            if revision.is_superseded {
                write = vec![block(&format!("w.earlier({at}, () =>"), &write) + ");"];
            }
            match in_formats("w", revision.formats) {
                Some(condition) => body.push(syntax::when(&condition, &write)),
                None => body.extend(write),
            }
        }
        body
    }
}

/// `at` is an expression.
fn leaf(kind: &Kind<'_>, value: &str, at: &str) -> String {
    match *kind {
        Kind::Int { wire, held } => {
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
        Kind::String(most) => format!("w.string({value}, {at}{});", bound(most)),
        Kind::Bytes(Count::Prefixed(most)) => format!("w.bytes({value}, {at}{});", bound(most)),
        Kind::Bytes(Count::Fixed(length)) => format!("w.byteArray({value}, {length}, {at});"),
        Kind::F32 => format!("w.f32({value}, {at});"),
        Kind::F64 => format!("w.f64({value}, {at});"),
        Kind::Char => format!("w.char({value}, {at});"),
        _ => format!("w.bool({value}, {at});"),
    }
}
