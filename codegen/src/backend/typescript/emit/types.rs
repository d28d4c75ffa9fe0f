//! The types of values: `types.d.ts` as they are decoded, and `inputs.d.ts` as they may be encoded.

use super::file::{Codec, File};
use super::syntax::{self, LAYOUT, block, doc, is_bigint, string};
use crate::backend::markdown;
use crate::backend::scripting::{Keyed, Kind, Package, Step, notes};
use crate::backend::typescript::names::{self, TAG};
use crate::contract::{Body, Checked, Field, Fields, Item, Shape, Style, TypeDef, Variant};
use crate::value::{AsJson, is_text_key};

/// A default with more parts than this is left to the reference page.
const SHOWN_DEFAULT: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Decoded,
    /// Fields that have a default may be left out.
    Input,
}

impl Side {
    fn namespace(self) -> &'static str {
        match self {
            Self::Decoded => "types",
            Self::Input => "inputs",
        }
    }
}

/// Whether the keys are primitives, which a `Map` or `Set` finds by their values.
pub fn is_native_key(contract: &Checked, key: &Step<'_>) -> bool {
    is_text_key(contract, key.shape)
}

pub struct Types<'f, 'a, 'c> {
    pub file: &'f File<'a, 'c>,
    pub side: Side,
}

pub fn emit(codec: &Codec<'_>, side: Side, out: &mut Package) {
    let contract = codec.contract;
    let file = File::new(codec, format!("{}.d.ts", side.namespace()));
    let types = Types { file: &file, side };
    let differs = contract.leading_to(&contract.groups, |id| {
        contract[id].body.fields().any(|field| contract[id].may_leave_out(field))
    });
    let unchanged = |item: &Item| {
        let name = names::type_name(item);
        format!("export type {name} = {};", file.qualified("types", &name))
    };
    let definitions = contract.type_ids().map(|id| match &contract[id] {
        def if side == Side::Input && !differs[id.0] => (&def.item, unchanged(&def.item)),
        def => (&def.item, types.definition(def)),
    });
    let aliases = contract.aliases.iter().map(|alias| {
        let name = names::type_name(&alias.item);
        (&alias.item, format!("export type {name} = {};", types.of_shape(&alias.shape)))
    });
    let mut items: Vec<_> = definitions.chain(aliases).collect();
    items.sort_by_key(|(item, _)| &item.name);
    let documented = |(item, text): (&Item, String)| doc(&notes(contract, item, None)) + &text;
    file.finish(&items.into_iter().map(documented).collect::<Vec<_>>(), out);
}

impl Types<'_, '_, '_> {
    pub fn named(&self, item: &Item) -> String {
        self.file.qualified(self.side.namespace(), &names::type_name(item))
    }

    pub fn of_shape(&self, shape: &Shape) -> String {
        self.of(&Step::of(self.file.contract, shape))
    }

    pub fn of(&self, step: &Step<'_>) -> String {
        let contract = self.file.contract;
        if let Some((id, _)) = step.shape.aliased() {
            return self.named(&contract[id].item);
        }
        match &step.kind {
            Kind::Unit => "null".into(),
            Kind::Bool => "boolean".into(),
            Kind::Int { held, .. } if is_bigint(*held) => "bigint".into(),
            Kind::Int { .. } | Kind::F32 | Kind::F64 => "number".into(),
            Kind::Char | Kind::String(_) => "string".into(),
            Kind::Bytes(_) | Kind::List { holds_bytes: true, .. } => self.global("Uint8Array"),
            Kind::Option { content, is_wrapped: true, .. } => {
                format!("{} | null", self.api("Some", content))
            }
            Kind::Option { content, .. } => format!("{} | null", self.of(content)),
            Kind::Result(cases) => {
                format!("{} | {}", self.api("Ok", &cases[0]), self.api("Err", &cases[1]))
            }
            Kind::Tuple(parts) => self.tuple(parts),
            Kind::ShortArray(entry, length) => self.tuple(vec![&**entry; *length]),
            Kind::List { entry, .. } => self.list(entry),
            Kind::Keyed(keyed) => match (is_native_key(contract, &keyed.key), &keyed.value) {
                (true, Some(value)) => {
                    format!("{}<{}, {}>", self.global("Map"), self.of(&keyed.key), self.of(value))
                }
                (true, None) => format!("{}<{}>", self.global("Set"), self.of(&keyed.key)),
                (false, _) => self.entries(keyed),
            },
            Kind::Pending(_) => "never".into(),
            Kind::Named(id) => self.named(&contract[*id].item),
        }
    }

    /// A map or set as an array.
    pub fn entries(&self, keyed: &Keyed<'_>) -> String {
        match &keyed.value {
            Some(value) => self.tuple([&keyed.key, value]) + "[]",
            None => self.list(&keyed.key),
        }
    }

    pub fn list(&self, entry: &Step<'_>) -> String {
        let is_union = matches!(entry.kind, Kind::Option { .. } | Kind::Result(_));
        let is_union = is_union && !entry.shape.is_alias();
        let entry = self.of(entry);
        if is_union { format!("({entry})[]") } else { entry + "[]" }
    }

    fn tuple<'s>(&self, parts: impl IntoIterator<Item = &'s Step<'s>>) -> String {
        format!("[{}]", parts.into_iter().map(|part| self.of(part)).collect::<Vec<_>>().join(", "))
    }

    fn api(&self, name: &str, content: &Step<'_>) -> String {
        format!("{}<{}>", self.file.qualified("api", name), self.of(content))
    }

    /// A built-in type, which one of the contract's may hide.
    fn global(&self, name: &str) -> String {
        let is_hidden =
            self.file.is(self.side.namespace()) && self.file.codec.type_names.contains(name);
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
            // `{}` would take any value.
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
        let doc = doc(&notes(self.file.contract, &variant.item, None));
        if def.is_plain_enum() {
            return format!("{doc}| {name}");
        }
        let members = match self.content(fields) {
            Some(content) => vec![format!("value: {content};")],
            None => self.properties(Some(def), fields),
        };
        let members: Vec<_> = [format!("{TAG}: {name};")].into_iter().chain(members).collect();
        if fields.style == Style::Struct {
            format!("{doc}{}\n  }}", LAYOUT.under("| {", &[LAYOUT.indent(&members.join("\n"))]))
        } else {
            format!("{doc}| {{ {} }}", members.join(" ").trim_end_matches(';'))
        }
    }

    /// What a tuple type or variant holds.
    fn content(&self, fields: &Fields) -> Option<String> {
        let parts: Vec<_> =
            fields.list.iter().map(|it| Step::of(self.file.contract, &it.shape)).collect();
        (fields.style == Style::Tuple).then(|| match &parts[..] {
            [only] => self.of(only),
            _ => self.tuple(&parts),
        })
    }

    /// Those of a struct, a variant or, with no `def`, a packed record.
    pub fn properties(&self, def: Option<&TypeDef>, fields: &Fields) -> Vec<String> {
        let contract = self.file.contract;
        let property = |field: &Field| {
            let mut notes = notes(contract, &field.item, Some(field));
            let is_optional =
                self.side == Side::Input && def.is_some_and(|def| def.may_leave_out(field));
            if def.is_some_and(|def| def.is_version(field)) {
                notes.push("It is written as the message's format, whatever it holds.".into());
            } else if let Some(value) = contract.default_of_field(field).filter(|_| is_optional)
                && value.parts() <= SHOWN_DEFAULT
            {
                let json = AsJson { contract, shape: &field.shape, value: &value }.to_string();
                notes.push(format!("Its default is {}.", markdown::code(&json)));
            }
            let key = syntax::key(field, def.is_some_and(|def| def.body.is_enum()));
            let mark = if is_optional { "?" } else { "" };
            format!("{}{key}{mark}: {};", doc(&notes), self.of_shape(&field.shape))
        };
        fields.list.iter().map(property).collect()
    }
}
