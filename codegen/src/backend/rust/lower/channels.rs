//! What a channel is in Rust, and the faults that it has only there.

use std::collections::HashMap;

use super::ordering::is_index_set;
use super::planner::Planner;
use super::traits::{self, Inferred};
use crate::backend::rust::plan::{Attributes, ChannelPlan, TypePlan};
use crate::backend::rust::substitutes::Substitutes;
use crate::backend::rust::uses::is_unsorted;
use crate::contract::{Channel, Checked, Class, Payload, Shape};
use crate::diagnostic::Faults;
use crate::model::Trait;

/// With no heap a reader holds its buffer, and so does each function that writes to a stream.
const MOST_INLINE: usize = 64 << 10;

pub fn check(contract: &Checked, substitutes: &Substitutes, has_heap: bool, faults: &mut Faults) {
    for channel in &contract.channels {
        if let Some((select, field)) = channel.select().zip(channel.select_field(contract))
            && !substitutes.within(&field.shape).is_empty()
        {
            let message =
                format!("`{}` holds the id, so it cannot be replaced or boxed", field.item.name);
            faults.error(select.span, message);
        }
        if !has_heap && channel.max_frame.value > MOST_INLINE {
            let message = "with no heap, a buffer of this size may overflow the stack";
            let help = "keep the reader in a `static`, and write with `encode_to_slice`";
            faults.warning(channel.max_frame_span, message).help(help);
        }
    }
}

pub fn plans(planner: &Planner<'_>, types: &[TypePlan]) -> HashMap<String, ChannelPlan> {
    let plan = |channel: &Channel| {
        let payloads = channel.messages.iter().map(|it| planner.contract.payload_of(it));
        let header = channel.header.as_ref().map(|header| &header.payload);
        ChannelPlan {
            message: derives(planner, types, &Vec::from_iter(payloads.clone())),
            frame: derives(planner, types, &Vec::from_iter(payloads.chain(header))),
        }
    };
    planner.contract.channels.iter().map(|it| (it.item.name.clone(), plan(it))).collect()
}

/// Those of a type that holds all of `payloads`. Frames have no order that means anything.
fn derives(planner: &Planner<'_>, types: &[TypePlan], payloads: &[&Payload]) -> Attributes {
    let Planner { contract, memory, substitutes, .. } = *planner;
    let is_copy = payloads.iter().all(|payload| match &payload.class {
        Class::Schema(schema) => !memory.owns(&schema.shape),
        Class::Packed(_) => false,
        Class::Opaque { .. } => !memory.has_heap,
    });
    let all_have = |wanted: Trait, name: &str, lacks: fn(&Shape) -> bool| {
        // A view's derives are the inferred ones, with none of the user's.
        let has = |shape: &Shape| {
            !contract.is_unordered(shape)
                && !shape.parts().into_iter().any(lacks)
                && shape
                    .named_types()
                    .all(|id| types[id.0].view.derives.iter().any(|it| it == name))
                && substitutes.replacements_in(shape).all(|it| it.implements.contains(&wanted))
        };
        payloads.iter().all(|payload| match &payload.class {
            Class::Schema(schema) => has(&schema.shape),
            // With no heap it is an iterator.
            Class::Packed(fields) => memory.has_heap && fields.list.iter().all(|it| has(&it.shape)),
            Class::Opaque { .. } => true,
        })
    };
    let is_eq = all_have(Trait::Eq, "Eq", is_index_set);
    let is_hash = all_have(Trait::Hash, "Hash", is_unsorted);
    traits::inferred(Inferred { is_copy, derives_default: false, is_eq, is_ord: false, is_hash })
}
