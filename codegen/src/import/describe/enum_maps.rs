//! Imports an `EnumMap` as a struct with a field for each key. Its bytes are those of an array, but
//! only the names show that the keys have changed places.

use std::collections::HashSet;

use heck::ToSnakeCase;

use super::describer::{Describer, EntryKey, SourceContext};
use super::remarks::Remark;
use crate::check::limits;
use crate::check::shape_syntax::ShapeExpr;
use crate::import::draft::{DraftField, Entry, EntryBody, Members};
use crate::import::names::{first_free, normalized, sanitized};
use crate::import::type_name::TypeName;
use crate::probe::protocol::Node;

impl<'c> Describer<'c> {
    /// Returns the shape of the tuple at `node`, if it is an `EnumMap` whose keys can be named.
    pub fn enum_map(&mut self, node: &'c Node, context: &SourceContext<'c>) -> Option<ShapeExpr> {
        let map = TypeName(&node.visited);
        if map.library() != "enum_map" {
            return None;
        }
        // The order of a primitive key, such as `bool` or `u8`, cannot change.
        let key = map.arguments().first().copied().filter(|key| key.0.contains("::"))?;
        let value = *node.parts.first()?;
        let Some(names) = self.key_names(node, key) else {
            if self.unnamed.insert(map) {
                let text = format!(
                    "the keys of `{}` could not be named, so `compat` cannot detect a swap of two \
                     of them",
                    map.0
                );
                let help = format!(
                    "it becomes an array; names need a key that derives `Serialize`, with at most \
                     {} values",
                    limits::FIELDS
                );
                self.remarks.warnings.push(Remark::new(text, context.line, &help));
            }
            return None;
        };
        let start = |this: &Self| Entry {
            module_path: this
                .start(key, String::new(), EntryBody::Record(Members::Unit))
                .module_path,
            is_custom: false,
            ..Entry::new(map.contract_name(), EntryBody::Record(Members::Unit))
        };
        Some(self.entry(EntryKey::Type(map, node.call, "", Some(value)), start, |this, _| {
            // All uses share this struct, so one use's alias for the value does not apply.
            let shape = this.shape(value, &context.with(None));
            let fields = names.into_iter().map(|name| DraftField::new(name, shape.clone()));
            EntryBody::Record(Members::Struct(fields.collect()))
        }))
    }

    /// A field name for each key of the map at `node`, in the order of the wire.
    fn key_names(&self, node: &Node, key: TypeName<'_>) -> Option<Vec<String>> {
        // A key that is written as a number, as with `serde_repr`, has its name only in the source.
        let is_named = node.keys.iter().any(|key| key.contains(char::is_alphabetic));
        let keys = if is_named { node.keys.clone() } else { self.declared_keys(key)? };
        if keys.len() != node.length || keys.len() > limits::FIELDS {
            return None;
        }
        let mut claimed = HashSet::new();
        let names = keys.iter().map(|key| {
            let name = sanitized(&key.to_snake_case())?;
            Some(first_free(&name, |name| claimed.insert(normalized(name))))
        });
        names.collect()
    }

    /// The variants of `key`, if it derives `Enum` and so has them in the order of the source.
    fn declared_keys(&self, key: TypeName<'_>) -> Option<Vec<String>> {
        let def = self.source_of(key)?.def;
        let variants = def.variants().iter().filter(|_| def.attributes.derives("Enum"));
        variants.map(|it| it.members.is_empty().then(|| it.name.clone())).collect()
    }
}
