//! Turning the types of a device's description into shapes and type definitions.

use std::collections::{HashMap, HashSet};

use heck::ToUpperCamelCase;
use itertools::Itertools;
use postcard_schema::schema::owned::{
    OwnedDataModelType as Kind, OwnedDataModelVariant as VariantKind, OwnedNamedType,
    OwnedNamedValue, OwnedNamedVariant,
};

use crate::check::{built_in_words, limits};
use crate::import::{Object, SHADOWABLE_KEYWORDS, first_free, normalized, sanitized};
use crate::json::Json;

/// The types that a device does not send, each with its shape.
pub const PRIMITIVES: [(Kind, &str); 19] = [
    (Kind::Unit, "unit"),
    (Kind::Bool, "bool"),
    (Kind::U8, "u8"),
    (Kind::U16, "u16"),
    (Kind::U32, "u32"),
    (Kind::U64, "u64"),
    (Kind::U128, "u128"),
    (Kind::Usize, "usize"),
    (Kind::I8, "i8"),
    (Kind::I16, "i16"),
    (Kind::I32, "i32"),
    (Kind::I64, "i64"),
    (Kind::I128, "i128"),
    (Kind::Isize, "isize"),
    (Kind::F32, "f32"),
    (Kind::F64, "f64"),
    (Kind::Char, "char"),
    (Kind::String, "string"),
    (Kind::ByteArray, "bytes"),
];

/// The definitions that the shapes so far need.
#[derive(Default)]
pub struct Definitions<'d> {
    pub types: Vec<(String, Json)>,
    pub pending: Vec<(String, Json)>,
    names: HashMap<&'d OwnedNamedType, String>,
    taken: Names,
}

/// Names that differ in more than case and separators.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// Returns a valid and unused name that is as close as can be to `wanted`.
    pub fn claim(&mut self, wanted: &str) -> String {
        let name = sanitized(wanted.trim_start_matches("r#")).unwrap_or_else(|| "unnamed".into());
        first_free(&name, |name| self.0.insert(normalized(name)))
    }
}

impl<'d> Definitions<'d> {
    pub fn shape(&mut self, named: &'d OwnedNamedType) -> String {
        if let Some((_, shape)) = PRIMITIVES.iter().find(|(kind, _)| *kind == named.ty) {
            return (*shape).into();
        }
        match &named.ty {
            Kind::Option(content) => format!("option<{}>", self.shape(content)),
            Kind::Seq(entry) if entry.ty == Kind::U8 => "bytes".into(),
            Kind::Seq(entry) => format!("list<{}>", self.shape(entry)),
            Kind::Map { key, val } => format!("map<{}, {}>", self.shape(key), self.shape(val)),
            Kind::Tuple(elements) if is_an_array(&named.name, elements) => {
                let entry = elements.first().map_or("u8".into(), |entry| self.shape(entry));
                format!("array<{entry}, {}>", elements.len())
            }
            Kind::Tuple(elements) if elements.len() <= limits::TUPLE_LENGTH => {
                format!("tuple<{}>", elements.iter().map(|it| self.shape(it)).join(", "))
            }
            Kind::Enum(variants)
                if let Some([ok, err]) = cases_of_a_result(&named.name, variants) =>
            {
                format!("result<{}, {}>", self.shape(ok), self.shape(err))
            }
            _ => self.names.get(named).cloned().unwrap_or_else(|| self.define(named)),
        }
    }

    /// Adds a pending part that is named after `wanted`, and returns its shape.
    pub fn add_pending(&mut self, wanted: &str, work: &str) -> String {
        let name = self.claim(&wanted.to_upper_camel_case());
        self.pending.push((name.clone(), Object::from_iter([("work", work.into())]).into()));
        format!("pending({name})")
    }

    fn claim(&mut self, wanted: &str) -> String {
        let is_built_in = built_in_words().chain(SHADOWABLE_KEYWORDS).any(|it| it == wanted);
        self.taken.claim(&if is_built_in { format!("{wanted}-type") } else { wanted.into() })
    }

    fn define(&mut self, named: &'d OwnedNamedType) -> String {
        // A name may have a path and parameters, as `core::ops::Range<T>` does.
        let path = named.name.split('<').next().unwrap_or_default();
        let wanted = path.rsplit("::").next().unwrap_or_default();
        let (key, body) = match &named.ty {
            Kind::UnitStruct => ("unit", Json::Bool(true)),
            Kind::NewtypeStruct(content) => ("tuple", self.elements(std::slice::from_ref(content))),
            Kind::Tuple(elements) | Kind::TupleStruct(elements) => {
                ("tuple", self.elements(elements))
            }
            // postcard-schema lists two more fields, which serde does not write.
            Kind::Struct(fields) if named.name == "SocketAddrV6" && is_of_core(fields) => {
                ("struct", self.fields(&fields[..2]))
            }
            Kind::Struct(fields) => ("struct", self.fields(fields)),
            Kind::Enum(variants) => ("enum", self.variants(variants)),
            _ => {
                let shape = self.add_pending(wanted, "one of postcard-schema's own types");
                self.names.insert(named, shape.clone());
                return shape;
            }
        };
        let name = self.claim(wanted);
        self.types.push((name.clone(), Object::from_iter([(key, body)]).into()));
        self.names.insert(named, name.clone());
        name
    }

    fn elements(&mut self, elements: &'d [OwnedNamedType]) -> Json {
        Vec::from_iter(elements.iter().map(|element| Json::String(self.shape(element)))).into()
    }

    fn fields(&mut self, fields: &'d [OwnedNamedValue]) -> Json {
        let mut names = Names::default();
        let fields = fields.iter().map(|field| {
            let keys = [("name", names.claim(&field.name)), ("type", self.shape(&field.ty))];
            Json::from(Object::from_iter(keys.map(|(key, text)| (key, Json::String(text)))))
        });
        Vec::from_iter(fields).into()
    }

    fn variants(&mut self, variants: &'d [OwnedNamedVariant]) -> Json {
        let mut names = Names::default();
        let variants = variants.iter().map(|variant| {
            let name = Json::String(names.claim(&variant.name));
            let content = match &variant.ty {
                VariantKind::UnitVariant => return name,
                VariantKind::NewtypeVariant(content) => {
                    ("tuple", self.elements(std::slice::from_ref(content)))
                }
                VariantKind::TupleVariant(elements) => ("tuple", self.elements(elements)),
                VariantKind::StructVariant(fields) => ("struct", self.fields(fields)),
            };
            Object::from_iter([("name", name), content]).into()
        });
        Vec::from_iter(variants).into()
    }
}

/// A schema has the same kind for a tuple and an array, which have the same bytes.
fn is_an_array(name: &str, elements: &[OwnedNamedType]) -> bool {
    elements.iter().all_equal() && (!name.starts_with('(') || elements.len() < 2)
}

fn cases_of_a_result<'d>(
    name: &str,
    variants: &'d [OwnedNamedVariant],
) -> Option<[&'d OwnedNamedType; 2]> {
    let content = |variant: &'d OwnedNamedVariant, case| match &variant.ty {
        VariantKind::TupleVariant(content) if variant.name == case => {
            content.iter().exactly_one().ok()
        }
        _ => None,
    };
    let ("Result<T, E>", [ok, err]) = (name, variants) else { return None };
    Some([content(ok, "Ok")?, content(err, "Err")?])
}

/// Whether these are the fields that postcard-schema gives `core::net::SocketAddrV6`.
fn is_of_core(fields: &[OwnedNamedValue]) -> bool {
    fields.iter().map(|field| &field.name).eq(["ip", "port", "flowinfo", "scope_id"])
}
