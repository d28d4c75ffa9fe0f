//! Applies the renames of fields and variants to the other parts of the contract that name them.

use std::collections::HashMap;

use crate::import::json_edit::{Object, as_text, items, members};
use crate::json::Json;

/// The renamed members of one type or variant, keyed by their old names.
#[derive(Default)]
pub struct Renames {
    pub fields: HashMap<String, String>,
    /// For each variant, its new name, which may be unchanged, and the renames of its fields.
    pub variants: HashMap<String, (String, Renames)>,
}

impl Renames {
    pub fn of_field<'n>(&'n self, old: &'n str) -> &'n str {
        self.fields.get(old).map_or(old, String::as_str)
    }

    /// Renames the `{field}` references in a type's `text` pattern, such as `{x},{y}`, which says
    /// how a value is written as a string. No field is renamed to another's old name, so the order
    /// of the replacements does not matter.
    pub fn in_pattern(&self, pattern: &str) -> String {
        let rename =
            |text: String, (old, new)| text.replace(&format!("{{{old}}}"), &format!("{{{new}}}"));
        let parts = pattern.split("{{").map(|part| self.fields.iter().fold(part.into(), rename));
        parts.collect::<Vec<_>>().join("{{")
    }

    /// Returns a copy of the Rust code generation options `old`, with the field and variant names
    /// in them updated. `old` is an entry of the contract's `rust.types`, or of the `variants`
    /// inside one.
    pub fn in_options(&self, old: &Json) -> Json {
        let mut options = Object::of(Some(old));
        if options.has("fields") {
            let fields = members(old, "fields").into_iter();
            let fields = fields.map(|(name, it)| (self.of_field(name), it.clone()));
            options.set("fields", Object::from_iter(fields));
        }
        if options.has("new") {
            let names = items(old, "new").into_iter().filter_map(as_text);
            options.set("new", names.map(|it| self.of_field(it).into()).collect::<Vec<Json>>());
        }
        if options.has("variants") {
            let variants = members(old, "variants").into_iter();
            let variants = variants.map(|(name, it)| match self.variants.get(name) {
                Some((name, fields)) => (name.as_str(), fields.in_options(it)),
                None => (name, it.clone()),
            });
            options.set("variants", Object::from_iter(variants));
        }
        options.into()
    }
}
