//! Following a renamed field or variant wherever else the contract names it.

use std::collections::HashMap;

use crate::import::object::{Object, as_text, items, members};
use crate::json::Json;

/// What became of the members of a type or variant, by the names that they had.
#[derive(Default)]
pub struct Renames {
    pub fields: HashMap<String, String>,
    /// Each with its new name, or the same, and what became of its fields.
    pub variants: HashMap<String, (String, Renames)>,
}

impl Renames {
    pub fn of_field<'n>(&'n self, old: &'n str) -> &'n str {
        self.fields.get(old).map_or(old, String::as_str)
    }

    /// The pattern of a `text`. No field takes the name that another had, so the order is free.
    pub fn in_pattern(&self, pattern: &str) -> String {
        let rename =
            |text: String, (old, new)| text.replace(&format!("{{{old}}}"), &format!("{{{new}}}"));
        let parts = pattern.split("{{").map(|part| self.fields.iter().fold(part.into(), rename));
        parts.collect::<Vec<_>>().join("{{")
    }

    /// An entry of `rust.types`, or of the `variants` in one.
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
