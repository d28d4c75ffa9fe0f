//! The functions that read. A value is one expression, so the engine sees each object whole.

use super::file::File;
use super::literal::{literal, of_variant};
use super::order;
use super::syntax::{
    self, LAYOUT, array, block, byte_order, holding, in_formats, integer, is_bigint, object,
    string, typed,
};
use super::types::{Side, Types, is_native_key};
use crate::backend::scripting::{Count, Job, Keyed, Kind, Path, Step, bound};
use crate::contract::{Body, Class, Field, Fields, Int, RESULT_CASES, TypeDef, TypeId, Variant};

pub fn function<'c>(file: &File<'_, 'c>, name: &str, job: &Job<'c>) -> String {
    let read = Read { file };
    let types = Types { file, side: Side::Decoded };
    let (returns, body) = match job {
        Job::Type(id) => (types.named(&file.contract[*id].item), read.named(*id)),
        Job::Shape(step) => (types.of(step), read.shape(step)),
        Job::Payload(position) => {
            let payload = &file.contract.payloads[*position];
            let value = format!("{}.Value", file.import_payload(payload, true));
            let body = match &payload.class {
                Class::Packed(fields) => read.records(&value, fields),
                Class::Schema(_) | Class::Opaque { .. } => vec!["return r.rest(at);".into()],
            };
            (value, body)
        }
    };
    let signature = format!("(r: {}, at: string) => {returns}", file.import("Reader"));
    syntax::function(name, if reads_nothing(&body) { "" } else { "r, at" }, &signature, &body)
}

/// Whether it makes no call, as for a struct with no fields. Linters refuse a `try` around that.
fn reads_nothing(body: &[String]) -> bool {
    !body.iter().any(|statement| statement.contains('('))
}

struct Read<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
}

impl<'c> Read<'_, '_, 'c> {
    fn types(&self) -> Types<'_, '_, 'c> {
        Types { file: self.file, side: Side::Decoded }
    }

    fn within(&self, body: &[String]) -> String {
        if reads_nothing(body) {
            return body.join("\n");
        }
        syntax::within(body, self.file.import("within"), None)
    }

    fn shape(&self, step: &Step<'c>) -> Vec<String> {
        let footprints = self.file.codec.footprints;
        let root = Path::default();
        match &step.kind {
            Kind::List { entry, count, holds_bytes } => {
                let count = match count {
                    Count::Fixed(length) => length.to_string(),
                    Count::Prefixed(most) => {
                        format!("r.count({}, at{})", footprints.of(entry), bound(*most))
                    }
                };
                let list = match holds_bytes {
                    true => format!("new Uint8Array({count})"),
                    false => new_array(&self.types().list(entry), &count),
                };
                self.entries(&list, &self.value(entry, &root), "entries")
            }
            Kind::Keyed(keyed) => self.keyed(keyed),
            _ if step.is_leaf() => vec![format!("return {};", leaf(&step.kind, "at"))],
            _ => vec![self.within(&[format!("return {};", self.value(step, &root))])],
        }
    }

    fn entries(&self, list: &str, entry: &str, result: &str) -> Vec<String> {
        let each = block(
            "for (; index < entries.length; index++)",
            &[format!("entries[index] = {entry};")],
        );
        vec![
            format!("const entries = {list};"),
            "let index = 0;".into(),
            syntax::within(&[each], self.file.import("within"), Some("index")),
            format!("return {result};"),
        ]
    }

    fn keyed(&self, keyed: &Keyed<'c>) -> Vec<String> {
        let file = self.file;
        let root = Path::default();
        let (kind, entry, key) = match &keyed.value {
            Some(value) => {
                let pair = [(&keyed.key, "key"), (value, "value")];
                (
                    "Map",
                    array(pair.map(|(step, name)| self.value(step, &root.member(name)))),
                    "entry[0]",
                )
            }
            None => ("Set", self.value(&keyed.key, &root), "entry"),
        };
        let keys = file.import("keys");
        let order = order::of(file, &keyed.key, key);
        let mut result = format!("{keys}.distinct(entries, (entry) => {order}, {})", keyed.sorts);
        if is_native_key(file.contract, &keyed.key) {
            result = format!("new {kind}({result})");
        }
        let count =
            format!("r.count({}, at{})", file.codec.footprints.of_entry(keyed), bound(keyed.bound));
        self.entries(&new_array(&self.types().entries(keyed), &count), &entry, &result)
    }

    fn records(&self, list: &str, fields: &'c Fields) -> Vec<String> {
        let contract = self.file.contract;
        let root = Path::default();
        let part = |field: &'c Field| {
            self.value(&Step::packed(contract, &field.shape), &root.member(&field.item.name))
        };
        let record = holding(None, fields, fields.list.iter().map(part).collect());
        let size = self.file.codec.footprints.of_fields(contract, fields);
        let count = format!("r.records({}, {size}, at)", fields.packed_size());
        self.entries(&new_array(list, &count), &record, "entries")
    }

    fn value(&self, step: &Step<'c>, at: &Path) -> String {
        match &step.kind {
            Kind::Unit => "null".into(),
            Kind::Option { content, is_wrapped, has_tag } => {
                let content = self.value(content, at);
                let content =
                    if *is_wrapped { object([format!("some: {content}")]) } else { content };
                if *has_tag { format!("r.isSome({at}) ? {content} : null") } else { content }
            }
            Kind::Result(cases) => {
                let [ok, err] = [0, 1].map(|index| {
                    let name = RESULT_CASES[index];
                    let case = &cases[index];
                    object([
                        format!("tag: {}", string(name)),
                        format!("value: {}", self.value(case, &at.member(name))),
                    ])
                });
                LAYOUT.under(&format!("r.isOk({at})"), &[format!("? {ok}"), format!(": {err}")])
            }
            Kind::Tuple(_) | Kind::ShortArray(..) => {
                array(step.elements(at).iter().map(|(element, at)| self.value(element, at)))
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

    fn named(&self, id: TypeId) -> Vec<String> {
        let contract = self.file.contract;
        let def = &self.file.contract[id];
        let body = match &def.body {
            Body::Record(fields) => {
                let content = fields.newtype().map(|field| Step::of(contract, &field.shape));
                if let Some(content) = content.filter(Step::is_leaf) {
                    return self.shape(&content);
                }
                self.fields(id, None, fields)
            }
            Body::Enum(variants) => self.variants(id, def, variants),
        };
        if !def.facts.recursive {
            return vec![self.within(&body)];
        }
        let leaving = block("finally", &["r.leave();".into()]);
        vec!["r.enter(at);".into(), format!("{} {leaving}", self.within(&body))]
    }

    fn variants(&self, id: TypeId, def: &TypeDef, variants: &'c [Variant]) -> Vec<String> {
        let root = Path::default();
        let int = def.value_tag().unwrap_or(Int::U32);
        let cases = variants.iter().map(|variant| {
            let guard =
                variant.formats.added_in.map(|first| format!("if (r.format < {first}) break;"));
            let body = guard.into_iter().chain(self.fields(id, Some(variant), &variant.fields));
            syntax::case(&integer(variant.tag.number, int), &body.collect::<Vec<_>>())
        });
        let cases: Vec<_> = cases.collect();
        let unknown = if def.value_tag().is_some() { "unknownValue" } else { "unknownVariant" };
        let tag = leaf(&Kind::Int { wire: int, held: int }, &root.to_string());
        let mut body = vec!["const start = r.offset;".into(), format!("const tag = {tag};")];
        body.extend((!cases.is_empty()).then(|| block("switch (tag)", &cases)));
        body.push(format!("throw r.{unknown}(start, {}, tag, {root});", string(&def.item.name)));
        body
    }

    /// The statements that read and return a record or variant.
    fn fields(&self, id: TypeId, variant: Option<&Variant>, fields: &'c Fields) -> Vec<String> {
        let contract = self.file.contract;
        let def = &self.file.contract[id];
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
        let own = self.file.codec.footprints.own(contract, id, fields);
        let mut body: Vec<_> =
            own.map(|size| format!("r.charge({size}, {root});")).into_iter().collect();

        // A field's revisions may lie anywhere, so then each is read before the object is made.
        let revisions = fields.revisions_in_wire_order();
        let types = self.types();
        let is_staged = revisions.len() > fields.list.len();
        let variable = |revision: &Field| format!("part{}", revision.id.0 - revisions[0].1.id.0);
        for (position, revision) in revisions.iter().filter(|_| is_staged) {
            let field = &fields.list[*position];
            let kind = types.of_shape(&field.shape);
            let value = read(revision, field);
            body.push(match in_formats("r", revision.formats) {
                Some(is_there) => typed(
                    &variable(revision),
                    &format!("{kind} | undefined"),
                    &format!("{is_there} ? {value} : undefined"),
                ),
                None => typed(&variable(revision), &kind, &value),
            });
        }
        let parts = fields.list.iter().map(|field| {
            let mut choices = String::new();
            for revision in field.revisions() {
                let value = if is_staged { variable(revision) } else { read(revision, field) };
                let Some(is_there) = in_formats("r", revision.formats) else { return value };
                if !revision.is_superseded && !field.is_absent_in_some_format() {
                    return format!(
                        "{choices}/** @type {{{}}} */ ({value})",
                        types.of_shape(&field.shape)
                    );
                }
                let is_there = if is_staged { format!("{value} !== undefined") } else { is_there };
                choices += &format!("{is_there} ? {value} : ");
            }
            choices + &self.filled(field, &root.of_field(fields, field))
        });
        let value = match variant {
            Some(variant) => of_variant(def, variant, parts.collect()),
            None => holding(None, fields, parts.collect()),
        };
        body.push(format!("return {value};"));
        body
    }

    /// What a field is in a format that lacks it.
    fn filled(&self, field: &'c Field, at: &Path) -> String {
        let contract = self.file.contract;
        let (default, size) = self.file.codec.footprints.filled(contract, field);
        let default = literal(self.file, &Step::of(contract, &field.shape), &default);
        if size == 0 { default } else { format!("r.filled({default}, {size}, {at})") }
    }
}

fn new_array(list: &str, count: &str) -> String {
    format!("/** @type {{{list}}} */ (new Array({count}))")
}

/// `at` is an expression.
fn leaf(kind: &Kind<'_>, at: &str) -> String {
    match *kind {
        Kind::Int { wire, held } => {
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
        Kind::String(most) => format!("r.string({at}{})", bound(most)),
        Kind::Bytes(Count::Prefixed(most)) => format!("r.bytes({at}{})", bound(most)),
        Kind::Bytes(Count::Fixed(length)) => format!("r.byteArray({length}, {at})"),
        Kind::F32 => format!("r.f32({at})"),
        Kind::F64 => format!("r.f64({at})"),
        Kind::Char => format!("r.char({at})"),
        _ => format!("r.bool({at})"),
    }
}
