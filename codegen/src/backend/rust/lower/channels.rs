//! Preparing channels for Rust: reporting the errors that apply only to Rust, and choosing what
//! each channel's `Message` and `Frame` types derive.

use std::collections::{HashMap, HashSet};

use super::derives::{self, InferredTraits};
use super::planner::Planner;
use super::unsorted::is_index_set;
use crate::backend::rust::plan::{Attributes, ChannelDerives, LoweredType};
use crate::backend::rust::special_shapes::is_unsorted;
use crate::backend::rust::substitutes::{Substitute, Substitutes};
use crate::contract::{Channel, Checked, Class, Payload, Shape};
use crate::diagnostic::Faults;
use crate::model::Trait;

/// The largest `max_frame` that gets no warning in a no-alloc crate, where a frame's buffer is on
/// the stack.
const MAX_STACK_BUFFER: usize = 64 << 10;

pub fn check(contract: &Checked, substitutes: &Substitutes, has_heap: bool, faults: &mut Faults) {
    let ids = contract.generated_channels().map(|it| (it, it.select(), "the id"));
    let sequences = contract
        .services
        .iter()
        .map(|it| (&it.channels.to_server, it.sequence, "the sequence number"));
    let mut reported = HashSet::new();
    for (channel, select, content) in ids.chain(sequences) {
        let Some((header, select)) = channel.header.as_ref().zip(select) else { continue };
        let field = &header.fields(contract).list[select.position];
        let has_option = substitutes.within(&field.shape).into_iter().any(Substitute::is_option);
        if has_option && reported.insert(select.span) {
            let name = &field.item.name;
            let message = format!("`{name}` holds {content}, so it cannot be replaced or boxed");
            faults.error(select.span, message);
        }
    }
    let of_services = contract.services.iter().map(|service| &service.channels.to_server);
    for channel in contract.channels.iter().chain(of_services) {
        if !has_heap && channel.max_frame.value > MAX_STACK_BUFFER {
            let message = "with no heap, a buffer of this size may overflow the stack";
            let help = "keep the reader in a `static`, and write with `encode_to_slice`";
            faults.warning(channel.max_frame_span, message).help(help);
        }
    }
}

pub fn plans(planner: &Planner<'_>, types: &[LoweredType]) -> HashMap<String, ChannelDerives> {
    let plan = |channel: &Channel| {
        let payloads = channel.messages.iter().map(|it| planner.contract.payload_of(it));
        let header = channel.header.as_ref().map(|header| &header.payload);
        ChannelDerives {
            message: derives(planner, types, &Vec::from_iter(payloads.clone())),
            frame: derives(planner, types, &Vec::from_iter(payloads.chain(header))),
        }
    };
    planner.contract.generated_channels().map(|it| (it.item.name.clone(), plan(it))).collect()
}

/// Returns the derives of a channel's `Message` or `Frame` type, which can hold any of `payloads`.
/// They never include `Ord`, because frames have no meaningful order.
fn derives(planner: &Planner<'_>, types: &[LoweredType], payloads: &[&Payload]) -> Attributes {
    let Planner { contract, memory, substitutes, .. } = *planner;
    let is_copy = payloads.iter().all(|payload| match &payload.class {
        Class::Schema(schema) => !memory.owns(&schema.shape),
        Class::Packed(_) => false,
        Class::Opaque { .. } => !memory.has_heap,
    });
    let all_have = |wanted: Trait, name: &str, lacks: fn(&Shape) -> bool| {
        // Only the derives that the generator inferred count here, and not those that the
        // contract's options add. The attributes of a type's borrowed view list exactly the
        // inferred ones, so look there.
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
            // In a no-alloc crate, a packed payload's records are an iterator, which is neither
            // `Eq` nor `Hash`.
            Class::Packed(fields) => memory.has_heap && fields.list.iter().all(|it| has(&it.shape)),
            Class::Opaque { .. } => true,
        })
    };
    let is_eq = all_have(Trait::Eq, "Eq", is_index_set);
    let is_hash = all_have(Trait::Hash, "Hash", is_unsorted);
    derives::inferred(InferredTraits {
        is_copy,
        derives_default: false,
        is_eq,
        is_ord: false,
        is_hash,
    })
}
