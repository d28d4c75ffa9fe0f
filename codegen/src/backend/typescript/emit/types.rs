//! Generating the TypeScript types of the contract's values. `types.d.ts` has the types that
//! `decode` returns, and `inputs.d.ts` has the looser types that `encode` accepts.

use super::file::{Context, File};
use super::syntax::{self, LAYOUT, block, is_bigint, item_doc, string};
use crate::backend::doc_text::{alias_paragraphs, doc_paragraphs};
use crate::backend::markdown;
use crate::backend::scripting::Package;
use crate::backend::typescript::names::{self, TAG};
use crate::codec_plan::{Count, Encoding, KeyedPlan, Primitive, ShapePlan};
use crate::contract::{
    Body, Checked, Field, Fields, Flags, Form, Item, Shape, Style, TypeDef, Variant,
};
use crate::value::{AsJson, is_text_key};

/// The maximum size of a default that is shown in a doc comment, as a count of values, including
/// nested ones. A larger default appears only in REFERENCE.md.
const SHOWN_DEFAULT: usize = 32;
/// The most types that are spelled out for an array that is typed as a tuple. Nested arrays multiply.
const LARGEST_TUPLE: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TypeUse {
    Decoded,
    /// The types that `encode` takes. A field that has a default may be left out, and bytes may be in
    /// any kind of buffer.
    Input,
}

impl TypeUse {
    fn namespace(self) -> &'static str {
        match self {
            Self::Decoded => "types",
            Self::Input => "inputs",
        }
    }

    /// The length of the longest array whose type is a tuple. Callers build a longer input in a loop,
    /// which gives a type with no length.
    fn longest_tuple(self) -> usize {
        match self {
            Self::Decoded => 32,
            Self::Input => 4,
        }
    }
}

/// Returns how many types it takes to spell `shape` with every array as a tuple.
fn spelled_size(shape: &Shape) -> usize {
    let children = || shape.children().into_iter().map(spelled_size).fold(0, usize::saturating_add);
    match shape.form() {
        _ if shape.is_alias() || shape.is_bytes() => 1,
        Form::Leaf(_) | Form::Named(_) => 1,
        Form::Product(row) => children().saturating_mul(row.times),
        Form::Sum(_) | Form::Repetition(..) => children(),
    }
}

/// Whether a map or set with keys of the shape `key` is a `Map` or `Set`. The keys must be JavaScript
/// primitives, which compare by value. They must not be 128-bit integers: V8 hashes only the low 64
/// bits of a `bigint`, so ordinary keys such as IPv6 prefixes would all collide.
pub fn is_native_key(contract: &Checked, key: &ShapePlan<'_>) -> bool {
    let primitive = ShapePlan::new(contract, contract.unwrapped(key.shape)).primitive();
    (is_text_key(contract, key.shape) || contract.flags_of(key.shape).is_some())
        && !primitive.is_some_and(is_128_bits)
}

/// Whether a value of `flags` that comes from JavaScript's `|`, `&` or `~` may be negative. They give
/// a signed 32-bit integer.
pub fn may_be_negative(flags: &Flags) -> bool {
    flags.int.bits == 32
}

pub fn is_128_bits(primitive: Primitive) -> bool {
    matches!(primitive, Primitive::Int { held, .. } if held.bits > 64)
}

pub fn primitive_type(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Bool => "boolean",
        Primitive::Int { held, .. } if is_bigint(held) => "bigint",
        Primitive::Int { .. } | Primitive::F32 | Primitive::F64 => "number",
        Primitive::Char | Primitive::String(_) => "string",
        Primitive::Bytes(_) => "Uint8Array",
    }
}

pub struct Types<'f, 'a, 'c> {
    pub file: &'f File<'a, 'c>,
    pub type_use: TypeUse,
}

pub fn emit(context: &Context<'_>, type_use: TypeUse, out: &mut Package) {
    let contract = context.contract;
    let file = File::declarations(context, type_use.namespace());
    let types = Types { file: &file, type_use };
    let differs = contract.leading_to(&contract.groups, |id| {
        let is_looser = |part: &&Shape| match ShapePlan::new(contract, part).encoding {
            Encoding::Primitive(Primitive::Bytes(_)) => true,
            Encoding::List { count: Count::Fixed(length), .. } => {
                length > TypeUse::Input.longest_tuple()
            }
            _ => false,
        };
        contract[id].body.fields().any(|field| {
            contract[id].may_leave_out(field) || field.shape.parts().iter().any(is_looser)
        })
    });
    let unchanged = |item: &Item| {
        let name = names::type_name(item);
        format!("export type {name} = {};", file.qualified("types", &name))
    };
    let definitions = contract.type_ids().map(|id| {
        let def = &contract[id];
        let is_unchanged = type_use == TypeUse::Input && !differs[id.0];
        let text = if is_unchanged { unchanged(&def.item) } else { types.definition(def) };
        let mut about = doc_paragraphs(contract, &def.item, None);
        if def.flags.is_some() {
            about.push(format!("Its bits are in `flags.{}`.", names::type_name(&def.item)));
        }
        (&def.item, item_doc(&def.item, &about) + &text)
    });
    let aliases = contract.aliases.iter().map(|alias| {
        let doc = item_doc(&alias.item, &alias_paragraphs(contract, alias));
        let name = names::type_name(&alias.item);
        (&alias.item, format!("{doc}export type {name} = {};", types.of_shape(&alias.shape)))
    });
    let mut items: Vec<_> = definitions.chain(aliases).collect();
    items.sort_by_key(|(item, _)| &item.name);
    file.finish(&items.into_iter().map(|(_, text)| text).collect::<Vec<_>>(), out);
}

impl Types<'_, '_, '_> {
    pub fn named(&self, item: &Item) -> String {
        self.file.qualified(self.type_use.namespace(), &names::type_name(item))
    }

    pub fn of_shape(&self, shape: &Shape) -> String {
        self.of(&ShapePlan::new(self.file.contract, shape))
    }

    pub fn of(&self, plan: &ShapePlan<'_>) -> String {
        let contract = self.file.contract;
        if let Some((id, _)) = plan.shape.aliased() {
            return self.named(&contract[id].item);
        }
        match &plan.encoding {
            Encoding::Unit => "null".into(),
            Encoding::Primitive(Primitive::Bytes(_)) | Encoding::List { holds_bytes: true, .. } => {
                self.bytes()
            }
            Encoding::Primitive(primitive) => primitive_type(*primitive).into(),
            Encoding::Option { content, is_content_nullable: true, .. } => {
                format!("{} | null", self.api("Some", content))
            }
            Encoding::Option { content, .. } => format!("{} | null", self.of(content)),
            Encoding::Result(cases) => {
                format!("{} | {}", self.api("Ok", &cases[0]), self.api("Err", &cases[1]))
            }
            Encoding::List { entry, .. } => self.list_or_array(plan, entry),
            Encoding::Tuple(parts) => self.tuple(parts),
            Encoding::Keyed(keyed) => match (is_native_key(contract, &keyed.key), &keyed.value) {
                (true, Some(value)) => {
                    format!("{}<{}, {}>", self.global("Map"), self.of(&keyed.key), self.of(value))
                }
                (true, None) => format!("{}<{}>", self.global("Set"), self.of(&keyed.key)),
                (false, _) => self.entries(keyed),
            },
            Encoding::Pending(_) => "never".into(),
            Encoding::Named(id) => self.named(&contract[*id].item),
        }
    }

    /// Returns the TypeScript type of a map or set that is held as an array of its entries.
    pub fn entries(&self, keyed: &KeyedPlan<'_>) -> String {
        match &keyed.value {
            Some(value) => self.tuple([&keyed.key, value]) + "[]",
            None => self.list(&keyed.key),
        }
    }

    /// Returns the type of a byte string. Decoded bytes are never in shared memory, and web APIs such as
    /// `Blob` need the type to say so.
    pub fn bytes(&self) -> String {
        match self.type_use {
            TypeUse::Decoded => self.file.qualified("api", "Bytes"),
            TypeUse::Input => self.global("Uint8Array"),
        }
    }

    /// Returns the type of the list or array `plan`, whose entries `entry` describes. A short array is a
    /// tuple, so that its type has its length.
    pub fn list_or_array(&self, plan: &ShapePlan<'_>, entry: &ShapePlan<'_>) -> String {
        match plan.encoding {
            Encoding::List { count: Count::Fixed(length @ 1..), .. }
                if length <= self.type_use.longest_tuple()
                    && spelled_size(plan.shape) <= LARGEST_TUPLE =>
            {
                self.tuple(vec![entry; length])
            }
            _ => self.list(entry),
        }
    }

    fn list(&self, entry: &ShapePlan<'_>) -> String {
        let is_union = matches!(entry.encoding, Encoding::Option { .. } | Encoding::Result(_));
        let is_union = is_union && !entry.shape.is_alias();
        let entry = self.of(entry);
        if is_union { format!("({entry})[]") } else { entry + "[]" }
    }

    fn tuple<'s>(&self, parts: impl IntoIterator<Item = &'s ShapePlan<'s>>) -> String {
        format!("[{}]", parts.into_iter().map(|part| self.of(part)).collect::<Vec<_>>().join(", "))
    }

    fn api(&self, name: &str, content: &ShapePlan<'_>) -> String {
        format!("{}<{}>", self.file.qualified("api", name), self.of(content))
    }

    /// The name of the built-in type `name`, with `globalThis.` in front if a type of the contract
    /// hides it.
    fn global(&self, name: &str) -> String {
        let is_hidden =
            self.file.is(self.type_use.namespace()) && self.file.context.type_names.contains(name);
        if is_hidden { format!("globalThis.{name}") } else { name.into() }
    }

    fn definition(&self, def: &TypeDef) -> String {
        let name = names::type_name(&def.item);
        match &def.body {
            Body::Record(fields) if fields.style != Style::Struct => {
                format!(
                    "export type {name} = {};",
                    self.content(fields).unwrap_or_else(|| "null".into())
                )
            }
            // The type `{}` would accept any value, not just an empty object.
            Body::Record(fields) if fields.list.is_empty() => {
                format!("export type {name} = {{ [field: string]: never }};")
            }
            Body::Record(fields) => {
                block(&format!("export interface {name}"), &self.properties(Some(def), fields))
            }
            Body::Enum(variants) if variants.is_empty() => format!("export type {name} = never;"),
            Body::Enum(variants) => {
                let cases: Vec<_> =
                    variants.iter().map(|variant| self.case(def, variant)).collect();
                LAYOUT.under(&format!("export type {name} ="), &cases) + ";"
            }
        }
    }

    fn case(&self, def: &TypeDef, variant: &Variant) -> String {
        let name = string(&variant.item.name);
        let fields = &variant.fields;
        let doc = item_doc(&variant.item, &doc_paragraphs(self.file.contract, &variant.item, None));
        if def.is_plain_enum() {
            return format!("{doc}| {name}");
        }
        if fields.style != Style::Struct {
            let content = self.content(fields).map(|content| format!("; value: {content}"));
            return format!("{doc}| {{ {TAG}: {name}{} }}", content.unwrap_or_default());
        }
        let members =
            [vec![format!("{TAG}: {name};")], self.properties(Some(def), fields)].concat();
        format!("{doc}{}\n  }}", LAYOUT.under("| {", &[LAYOUT.indent(&members.join("\n"))]))
    }

    /// Returns the TypeScript type of the unnamed `fields` of a tuple type or variant: the only
    /// field's type, or else a tuple. Returns `None` unless `fields` are in tuple style.
    fn content(&self, fields: &Fields) -> Option<String> {
        let parts: Vec<_> =
            fields.list.iter().map(|it| ShapePlan::new(self.file.contract, &it.shape)).collect();
        (fields.style == Style::Tuple).then(|| match &parts[..] {
            [only] => self.of(only),
            _ => self.tuple(&parts),
        })
    }

    /// Returns the TypeScript property declarations for the `fields` of a struct, a variant or the
    /// fixed-width record of a `packed` payload. `def` is the struct or the variant's enum, or
    /// `None` for a `packed` record.
    pub fn properties(&self, def: Option<&TypeDef>, fields: &Fields) -> Vec<String> {
        let contract = self.file.contract;
        let property = |field: &Field| {
            let mut notes = doc_paragraphs(contract, &field.item, Some(field));
            let is_optional =
                self.type_use == TypeUse::Input && def.is_some_and(|def| def.may_leave_out(field));
            if def.is_some_and(|def| def.is_version(field)) {
                notes.push(
                    "Encoding ignores this field, and writes the message's format number.".into(),
                );
            } else if let Some(value) = contract.default_of_field(field).filter(|_| is_optional)
                && value.parts() <= SHOWN_DEFAULT
            {
                let json = AsJson { contract, shape: &field.shape, value: &value }.to_string();
                notes.push(format!("Its default is {}.", markdown::code(&json)));
            }
            let key = syntax::key(field, def.is_some_and(|def| def.body.is_enum()));
            let mark = if is_optional { "?" } else { "" };
            format!(
                "{}{key}{mark}: {};",
                item_doc(&field.item, &notes),
                self.of_shape(&field.shape)
            )
        };
        fields.list.iter().map(property).collect()
    }
}
