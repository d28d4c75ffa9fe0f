//! Giving each fixed-width integer inside an alias a Rust type that carries its byte order.
//!
//! A Rust alias has the trait impls of the type that it names. If an alias of `u32le` named a plain
//! `u32`, its `to_bytes` would write a varint. So it names `LittleEndian<u32>`.

use std::collections::HashMap;
use std::sync::Arc;

use crate::backend::rust::special_shapes::has_fixed_width;
use crate::backend::rust::substitutes::{Substitute, Substitutes};
use crate::contract::{Alias, AliasId, Checked, Class, Int, Item, Shape};

/// Wraps each fixed-width integer that is inside an alias in a [`Substitute::ByteOrder`]. The
/// `replace` options must be applied first, since a replaced shape keeps its plain integers.
pub fn apply(contract: &mut Arc<Checked>, substitutes: &mut Substitutes) {
    let declared = &contract.aliases[..substitutes.first];
    let Some(alias) = declared.iter().find(|alias| has_fixed_width(&alias.shape)) else { return };
    let shape_span = alias.shape_span;
    let contract = Arc::make_mut(contract);
    let mut wrapper = Wrapper { substitutes, wrapped: HashMap::new(), added: Vec::new() };
    for def in &mut contract.types {
        def.body.for_each_revision(|field| wrapper.wrap_in(&mut field.shape, false));
    }
    for (index, alias) in contract.aliases.iter_mut().enumerate() {
        let is_declared = index < wrapper.substitutes.first;
        wrapper.wrap_in(&mut alias.shape, is_declared);
    }
    for payload in &mut contract.payloads {
        match &mut payload.class {
            Class::Schema(schema) => wrapper.wrap_in(&mut schema.shape, false),
            // A packed record always holds plain numbers, so it must not name such an alias.
            Class::Packed(fields) => {
                for field in fields.list.iter_mut().filter(|it| has_fixed_width(&it.shape)) {
                    field.shape.change_parts(&|shape| *shape = shape.resolved().clone());
                }
            }
            Class::Opaque { .. } => {}
        }
    }
    let added = wrapper.added.into_iter();
    let added = added.map(|shape| Alias {
        item: Item::default(),
        shape,
        shape_span,
        measure: None,
        is_used: true,
    });
    contract.aliases.extend(added);
}

struct Wrapper<'s> {
    substitutes: &'s mut Substitutes,
    /// The alias that stands for the substitute of each integer that has been wrapped.
    wrapped: HashMap<Int, AliasId>,
    /// The shapes of those aliases, in the order of their ids.
    added: Vec<Shape>,
}

impl Wrapper<'_> {
    fn wrap_in(&mut self, shape: &mut Shape, is_in_alias: bool) {
        let alias = shape.aliased().map(|(id, _)| id);
        let int = shape.int().filter(|int| int.is_fixed() && is_in_alias && alias.is_none());
        if let Some(int) = int {
            let id = *self.wrapped.entry(int).or_insert_with(|| {
                self.added.push(shape.clone());
                self.substitutes.list.push(Substitute::ByteOrder(int));
                AliasId(self.substitutes.first + self.substitutes.list.len() - 1)
            });
            *shape = Shape::Alias(id, shape.clone().into());
            return;
        }
        let is_in_alias = alias.map_or(is_in_alias, |id| self.substitutes.of_alias(id).is_none());
        shape.written_parts_mut().into_iter().for_each(|part| self.wrap_in(part, is_in_alias));
    }
}
