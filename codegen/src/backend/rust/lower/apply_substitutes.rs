//! Applying the `replace` and `box` options to the Rust backend's copy of the contract. Each shape
//! that they affect is wrapped in a new alias, whose id is the key for looking up the box or the
//! user's type.

use std::collections::HashMap;
use std::sync::Arc;

use heck::ToUpperCamelCase;

use super::replace_option::ReplaceKeys;
use super::type_options::{FieldLocation, TypeOptions};
use crate::backend::rust::names::{self, Namer};
use crate::backend::rust::substitutes::{
    Conversion, Replacement, Substitute, Substitutes, string_in,
};
use crate::contract::{Alias, AliasId, Checked, Class, Item, Shape};
use crate::diagnostic::Faults;
use crate::json::Spanned;
use crate::model::{RustField, RustType};
use crate::source::Span;

pub fn apply(
    contract: &mut Arc<Checked>,
    type_options: &TypeOptions<'_>,
    has_heap: bool,
    faults: &mut Faults,
) -> Substitutes {
    let substitutes = Substitutes { first: contract.aliases.len(), list: Vec::new() };
    let mut substituter = Substituter { contract, substitutes, bridges: Namer::default(), faults };
    substituter.replace_types(type_options);
    for (location, RustField { object, replace, convert, implements, .. }) in &type_options.fields {
        substituter.replace_field(*location, &ReplaceKeys { object, replace, convert, implements });
    }
    for (location, span) in substituter.boxed_fields(type_options) {
        if has_heap {
            substituter.wrap_field(location, Substitute::Boxed, span);
        } else {
            substituter
                .faults
                .error(span, "a box needs a heap, but the contract has `\"alloc\": false`");
        }
    }
    substituter.keep_text_to_plain_strings();
    substituter.substitutes
}

struct Substituter<'a> {
    contract: &'a mut Arc<Checked>,
    substitutes: Substitutes,
    bridges: Namer,
    faults: &'a mut Faults,
}

impl Substituter<'_> {
    fn read(
        &mut self,
        keys: &ReplaceKeys<'_>,
        shape: &Shape,
        subject: String,
    ) -> Option<Replacement> {
        let replacement = keys.read(self.contract, shape, subject, self.faults)?;
        let name = names::upper_camel(&replacement.subject.to_upper_camel_case());
        Some(Replacement { bridge: self.bridges.claim(name + "Bridge").to_string(), ..replacement })
    }

    fn add(&mut self, substitute: Substitute, shape: Shape, shape_span: Span) -> AliasId {
        self.substitutes.list.push(substitute);
        let aliases = &mut Arc::make_mut(self.contract).aliases;
        aliases.push(Alias {
            item: Item::default(),
            shape,
            shape_span,
            measure: None,
            is_used: true,
        });
        AliasId(aliases.len() - 1)
    }

    /// Applies the `replace` options of types and aliases, in every shape that names them.
    fn replace_types(&mut self, type_options: &TypeOptions<'_>) {
        let mut of_types = HashMap::new();
        let mut of_aliases = HashMap::new();
        let replace = |this: &mut Self, rust: &RustType, shape: Shape, name: String| {
            let RustType { object, replace, convert, implements, .. } = rust;
            let replacement =
                this.read(&ReplaceKeys { object, replace, convert, implements }, &shape, name)?;
            let span = replacement.span;
            Some(this.add(Substitute::Replaced(replacement), shape, span))
        };
        for (id, rust) in &type_options.types {
            let name = self.contract[*id].item.name.clone();
            let shape = Shape::Named(*id);
            of_types.extend(replace(self, rust, shape.clone(), name).map(|alias| (shape, alias)));
        }
        for (id, rust) in &type_options.aliases {
            let Alias { item, shape, .. } = self.contract[*id].clone();
            of_aliases.extend(replace(self, rust, shape, item.name).map(|alias| (*id, alias)));
        }
        if self.substitutes.list.is_empty() {
            return;
        }
        let change = |shape: &mut Shape| match shape.aliased() {
            Some((id, inner)) if let Some(alias) = of_aliases.get(&id) => {
                *shape = Shape::Alias(id, wrapped(*alias, inner).into());
            }
            None if let Some(alias) = of_types.get(shape) => *shape = wrapped(*alias, shape),
            _ => {}
        };
        let contract = Arc::make_mut(self.contract);
        for def in &mut contract.types {
            def.body.for_each_revision(|field| field.shape.change_parts(&change));
        }
        for (index, Alias { shape, .. }) in contract.aliases.iter_mut().enumerate() {
            shape.change_parts(&change);
            match of_aliases.get(&AliasId(index)) {
                Some(alias) => *shape = wrapped(*alias, shape),
                None if index >= self.substitutes.first => *shape = shape.resolved().clone(),
                None => {}
            }
        }
        for payload in &mut contract.payloads {
            match &mut payload.class {
                Class::Schema(schema) => schema.shape.change_parts(&change),
                // A packed record always holds plain numbers. Resolve the aliases in its fields, so
                // that a `replace` option on an alias does not apply there.
                Class::Packed(fields) => fields.list.iter_mut().for_each(|field| {
                    field.shape.change_parts(&|shape| *shape = shape.resolved().clone());
                }),
                Class::Opaque { .. } => {}
            }
        }
    }

    fn replace_field(&mut self, location: FieldLocation, keys: &ReplaceKeys<'_>) {
        let def = &self.contract[location.holder];
        let field = location.find(self.contract);
        let member = def.members().find(|(_, member)| member.id == field.id);
        let subject = member.map(|(path, _)| path).unwrap_or_default();
        if let Some(replacement) = self.read(keys, &field.shape.clone(), subject) {
            let span = replacement.span;
            self.wrap_field(location, Substitute::Replaced(replacement), span);
        }
    }

    fn wrap_field(&mut self, location: FieldLocation, substitute: Substitute, span: Span) {
        let field = location.find(self.contract);
        if self.contract[location.holder].is_version(field) {
            self.faults.error(span, "an envelope's format number must stay a `u16`");
            return;
        }
        // A field's own `replace` overrides the `replace` of the field's type.
        let inner =
            if substitute.replacement().is_some() { field.shape.resolved() } else { &field.shape };
        let inner = inner.clone();
        let alias = self.add(substitute, inner.clone(), span);
        location.find_mut(Arc::make_mut(self.contract)).shape = Shape::Alias(alias, inner.into());
    }

    fn boxed_fields(&mut self, type_options: &TypeOptions<'_>) -> Vec<(FieldLocation, Span)> {
        let chosen =
            |key: &Option<Spanned<bool>>| key.as_ref().filter(|it| it.value).map(|it| it.span);
        let fields = type_options
            .fields
            .iter()
            .filter_map(|(location, rust)| Some((*location, chosen(&rust.boxed)?)));
        let mut boxed: Vec<_> = fields.collect();
        for &(holder, group, rust) in &type_options.variants {
            let (Some(span), location) =
                (chosen(&rust.boxed), FieldLocation { holder, group, position: 0 })
            else {
                continue;
            };
            if self.contract[holder].body.group(group).list.len() != 1 {
                let help = "put `box` on its large fields, or move them into a type of their own";
                self.faults
                    .error(span, "only a variant with exactly one value can be boxed")
                    .help(help);
            } else if boxed.iter().all(|(other, _)| *other != location) {
                boxed.push((location, span));
            }
        }
        boxed
    }

    /// Makes a replaced string newtype, such as `Name(string)`, convert to the user's type with
    /// `From` instead of through `&str`, if its inner string has a `box` or `replace` option of its
    /// own.
    fn keep_text_to_plain_strings(&mut self) {
        for index in 0..self.substitutes.list.len() {
            let shape = &self.contract[AliasId(self.substitutes.first + index)].shape;
            let text = string_in(self.contract, shape);
            if text.is_some_and(|text| self.substitutes.of(text).is_some())
                && let Substitute::Replaced(replacement) = &mut self.substitutes.list[index]
                && replacement.conversion == Conversion::Text
            {
                replacement.conversion = Conversion::From;
            }
        }
    }
}

fn wrapped(alias: AliasId, shape: &Shape) -> Shape {
    Shape::Alias(alias, shape.resolved().clone().into())
}
