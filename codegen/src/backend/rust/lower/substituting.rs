//! Wrapping each shape that the contract replaces or boxes in an alias of its own.

use std::collections::HashMap;
use std::sync::Arc;

use heck::ToUpperCamelCase;

use super::choices::{Choices, FieldAt};
use super::replacing::Written;
use crate::backend::rust::names::{self, Namer};
use crate::backend::rust::substitutes::{
    Conversion, Replacement, Substitute, Substitutes, text_in,
};
use crate::contract::{Alias, AliasId, Checked, Class, Item, Shape};
use crate::diagnostic::Faults;
use crate::json::Spanned;
use crate::model::{RustField, RustType};
use crate::source::Span;

pub fn apply(
    contract: &mut Arc<Checked>,
    choices: &Choices<'_>,
    has_heap: bool,
    faults: &mut Faults,
) -> Substitutes {
    let substitutes = Substitutes { first: contract.aliases.len(), list: Vec::new() };
    let mut tailor = Tailor { contract, substitutes, bridges: Namer::default(), faults };
    tailor.replace_types(choices);
    for (at, RustField { replace, convert, implements, .. }) in &choices.fields {
        tailor.replace_field(*at, &Written { replace, convert, implements });
    }
    for (at, span) in tailor.boxed_fields(choices) {
        if has_heap {
            tailor.wrap_field(at, Substitute::Boxed, span);
        } else {
            tailor.faults.error(span, "a box needs a heap, which `\"alloc\": false` rules out");
        }
    }
    tailor.keep_text_to_plain_strings();
    tailor.substitutes
}

struct Tailor<'a> {
    contract: &'a mut Arc<Checked>,
    substitutes: Substitutes,
    bridges: Namer,
    faults: &'a mut Faults,
}

impl Tailor<'_> {
    fn read(
        &mut self,
        written: &Written<'_>,
        shape: &Shape,
        subject: String,
    ) -> Option<Replacement> {
        let replacement = written.read(self.contract, shape, subject, self.faults)?;
        let name = names::upper_camel(&replacement.subject.to_upper_camel_case());
        Some(Replacement { bridge: self.bridges.claim(name + "Bridge").to_string(), ..replacement })
    }

    fn add(&mut self, substitute: Substitute, shape: Shape, shape_span: Span) -> AliasId {
        self.substitutes.list.push(substitute);
        let aliases = &mut Arc::make_mut(self.contract).aliases;
        aliases.push(Alias { item: Item::default(), shape, shape_span, is_used: true });
        AliasId(aliases.len() - 1)
    }

    /// Replaces types and aliases wherever they are named.
    fn replace_types(&mut self, choices: &Choices<'_>) {
        let mut of_types = HashMap::new();
        let mut of_aliases = HashMap::new();
        let replace = |this: &mut Self, rust: &RustType, shape: Shape, name: String| {
            let RustType { replace, convert, implements, .. } = rust;
            let replacement = this.read(&Written { replace, convert, implements }, &shape, name)?;
            let span = replacement.span;
            Some(this.add(Substitute::Replaced(replacement), shape, span))
        };
        for (id, rust) in &choices.types {
            let name = self.contract[*id].item.name.clone();
            let shape = Shape::Named(*id);
            of_types.extend(replace(self, rust, shape.clone(), name).map(|made| (shape, made)));
        }
        for (id, rust) in &choices.aliases {
            let Alias { item, shape, .. } = self.contract[*id].clone();
            of_aliases.extend(replace(self, rust, shape, item.name).map(|made| (*id, made)));
        }
        if self.substitutes.list.is_empty() {
            return;
        }
        let change = |shape: &mut Shape| match shape.aliased() {
            Some((id, inner)) if let Some(made) = of_aliases.get(&id) => {
                *shape = Shape::Alias(id, wrapped(*made, inner).into());
            }
            None if let Some(made) = of_types.get(shape) => *shape = wrapped(*made, shape),
            _ => {}
        };
        let contract = Arc::make_mut(self.contract);
        for def in &mut contract.types {
            def.body.for_each_revision(|field| field.shape.change_parts(&change));
        }
        for (index, Alias { shape, .. }) in contract.aliases.iter_mut().enumerate() {
            shape.change_parts(&change);
            match of_aliases.get(&AliasId(index)) {
                Some(made) => *shape = wrapped(*made, shape),
                None if index >= self.substitutes.first => *shape = shape.resolved().clone(),
                None => {}
            }
        }
        for payload in &mut contract.payloads {
            match &mut payload.class {
                Class::Schema(schema) => schema.shape.change_parts(&change),
                // A record keeps its numbers, so it cannot name an alias that may be replaced.
                Class::Packed(fields) => fields.list.iter_mut().for_each(|field| {
                    field.shape.change_parts(&|shape| *shape = shape.resolved().clone());
                }),
                Class::Opaque { .. } => {}
            }
        }
    }

    fn replace_field(&mut self, at: FieldAt, written: &Written<'_>) {
        let def = &self.contract[at.holder];
        let field = at.find(self.contract);
        let member = def.members().find(|(_, member)| member.id == field.id);
        let subject = member.map(|(path, _)| path).unwrap_or_default();
        if let Some(replacement) = self.read(written, &field.shape.clone(), subject) {
            let span = replacement.span;
            self.wrap_field(at, Substitute::Replaced(replacement), span);
        }
    }

    fn wrap_field(&mut self, at: FieldAt, substitute: Substitute, span: Span) {
        let field = at.find(self.contract);
        if self.contract[at.holder].is_version(field) {
            self.faults.error(span, "an envelope's version field stays a `u16`");
            return;
        }
        // A field's own replacement wins over that of its type.
        let inner =
            if substitute.replacement().is_some() { field.shape.resolved() } else { &field.shape };
        let inner = inner.clone();
        let made = self.add(substitute, inner.clone(), span);
        at.find_mut(Arc::make_mut(self.contract)).shape = Shape::Alias(made, inner.into());
    }

    fn boxed_fields(&mut self, choices: &Choices<'_>) -> Vec<(FieldAt, Span)> {
        let chosen =
            |key: &Option<Spanned<bool>>| key.as_ref().filter(|it| it.value).map(|it| it.span);
        let fields =
            choices.fields.iter().filter_map(|(at, rust)| Some((*at, chosen(&rust.boxed)?)));
        let mut boxed: Vec<_> = fields.collect();
        for &(holder, group, rust) in &choices.variants {
            let (Some(span), at) = (chosen(&rust.boxed), FieldAt { holder, group, position: 0 })
            else {
                continue;
            };
            if self.contract[holder].body.group(group).list.len() != 1 {
                let help = "put `box` on its large fields, or move them into a type of their own";
                self.faults.error(span, "only a variant of one value can be boxed").help(help);
            } else if boxed.iter().all(|(other, _)| *other != at) {
                boxed.push((at, span));
            }
        }
        boxed
    }

    /// A tuple type whose string has a substitute of its own is converted from that.
    fn keep_text_to_plain_strings(&mut self) {
        for index in 0..self.substitutes.list.len() {
            let shape = &self.contract[AliasId(self.substitutes.first + index)].shape;
            let text = text_in(self.contract, shape);
            if text.is_some_and(|text| self.substitutes.of(text).is_some())
                && let Substitute::Replaced(replacement) = &mut self.substitutes.list[index]
                && replacement.conversion == Conversion::Text
            {
                replacement.conversion = Conversion::From;
            }
        }
    }
}

fn wrapped(made: AliasId, shape: &Shape) -> Shape {
    Shape::Alias(made, shape.resolved().clone().into())
}
