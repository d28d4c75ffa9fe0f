//! Printing the Python type annotation for a shape, such as `list[int]`.

use super::file::File;
use crate::backend::python::names;
use crate::backend::scripting::is_short_array;
use crate::codec_plan::{Count, Encoding, Primitive, ShapePlan};
use crate::contract::{Item, Shape, Variant};

pub fn primitive_type(primitive: Primitive) -> &'static str {
    match primitive {
        Primitive::Bool => "bool",
        Primitive::Int { .. } => "int",
        Primitive::F32 | Primitive::F64 => "float",
        Primitive::Char | Primitive::String(_) => "str",
        Primitive::Bytes(_) => "bytes",
    }
}

#[derive(Clone, Copy)]
pub struct Annotations<'f, 'a, 'c> {
    file: &'f File<'a, 'c>,
    /// The attributes of the class whose body these annotations are in. An attribute such as `int`
    /// hides the built-in of that name.
    fields: &'f [String],
    /// Whether to write out the shape behind each of the contract's aliases. A Python type alias
    /// needs this, since it is evaluated at import, when later aliases do not exist yet.
    expands_aliases: bool,
}

impl<'f, 'a, 'c> Annotations<'f, 'a, 'c> {
    pub fn new(file: &'f File<'a, 'c>) -> Self {
        Self::in_class(file, &[])
    }

    pub fn in_class(file: &'f File<'a, 'c>, fields: &'f [String]) -> Self {
        Self { file, fields, expands_aliases: false }
    }

    pub fn expanding_aliases(self) -> Self {
        Self { expands_aliases: true, ..self }
    }

    pub fn named(self, item: &Item) -> String {
        self.file.qualified("types", &names::type_name(item))
    }

    pub fn variant(self, holder: &Item, variant: &Variant) -> String {
        names::variant_class(&self.named(holder), &variant.item)
    }

    pub fn builtin(self, name: &str) -> String {
        let is_hidden = self.fields.iter().any(|field| field == name);
        if is_hidden { self.file.qualified("builtins", name) } else { name.into() }
    }

    /// Returns the Python statement `name: TypeAlias = annotation`. If `is_quoted` is true, the
    /// annotation is in quotes, so that it can name types that are defined later.
    pub fn alias(self, name: &str, annotation: &str, is_quoted: bool) -> String {
        let quote = if is_quoted { "\"" } else { "" };
        format!(
            "{name}: {} = {quote}{annotation}{quote}",
            self.file.qualified("typing", "TypeAlias")
        )
    }

    pub fn of_shape(self, shape: &Shape) -> String {
        self.of(&ShapePlan::new(self.file.contract, shape))
    }

    pub fn of(self, plan: &ShapePlan<'_>) -> String {
        let contract = self.file.contract;
        if let Some((id, _)) = plan.shape.aliased().filter(|_| !self.expands_aliases) {
            return self.named(&contract[id].item);
        }
        let generic = |name: &str, content: &ShapePlan<'_>| {
            format!("{}[{}]", self.file.runtime(name), self.of(content))
        };
        let builtin = |name: &str, content: String| format!("{}[{content}]", self.builtin(name));
        match &plan.encoding {
            Encoding::Unit => "None".into(),
            Encoding::Primitive(primitive) => self.builtin(primitive_type(*primitive)),
            Encoding::List { holds_bytes: true, .. } => self.builtin("bytes"),
            Encoding::Option { content, is_content_nullable: true, .. } => {
                format!("{} | None", generic("Some", content))
            }
            Encoding::Option { content, .. } => format!("{} | None", self.of(content)),
            Encoding::Result(cases) => {
                format!("{} | {}", generic("Ok", &cases[0]), generic("Err", &cases[1]))
            }
            Encoding::Tuple(parts) => self.tuple(parts),
            Encoding::List { entry, count: Count::Fixed(length), .. } if is_short_array(plan) => {
                self.tuple(vec![&**entry; *length])
            }
            Encoding::List { entry, count: Count::Fixed(_), .. } => {
                builtin("tuple", self.of(entry) + ", ...")
            }
            Encoding::List { entry, .. } => builtin("list", self.of(entry)),
            Encoding::Keyed(keyed) => match (self.file.lowered.is_native(keyed), &keyed.value) {
                (true, Some(value)) => {
                    builtin("dict", format!("{}, {}", self.of(&keyed.key), self.of(value)))
                }
                (true, None) => builtin("set", self.of(&keyed.key)),
                (false, Some(value)) => builtin("list", self.tuple([&keyed.key, value])),
                (false, None) => builtin("list", self.of(&keyed.key)),
            },
            Encoding::Pending(_) => self.file.runtime("Pending"),
            Encoding::Named(id) => self.named(&contract[*id].item),
        }
    }

    pub fn tuple<'s>(self, parts: impl IntoIterator<Item = &'s ShapePlan<'s>>) -> String {
        let parts =
            parts.into_iter().map(|part| self.of(part)).reduce(|all, next| all + ", " + &next);
        format!("{}[{}]", self.builtin("tuple"), parts.as_deref().unwrap_or("()"))
    }
}
