//! Builds a [`Draft`] of a contract's types from the calls that the crate's `Deserialize` impls
//! made to a recording deserializer, and adds the docs, aliases and constants from the crate's
//! source.

mod bitflags;
mod bitflags_source;
mod containers;
mod defaults;
mod describer;
mod enum_maps;
mod fixint;
mod measures;
mod member_names;
mod numbered_enums;
mod remarks;
mod shapes;
mod source_type;
mod unsupported_attributes;
mod wrappers;

use self::describer::{Describer, SourceContext};
pub use self::numbered_enums::hints;
pub use self::remarks::{Remark, Remarks};
use self::source_type::SourceType;
pub use self::source_type::is_unsized;
use super::crate_source::{CrateSources, ScopedDef};
use super::draft::Draft;
use crate::probe::protocol::Trace;

/// Builds the draft definitions for each payload type in `trace`, and for the types inside them.
/// `is_listed_as_pending` says whether the contract lists a type name under `pending`, in which
/// case the type's unsupported serde attributes are not errors. The last types in `trace` are the
/// messages of the postcard-rpc `markers`.
pub fn describe<'c>(
    trace: &'c Trace,
    markers: &[ScopedDef<'c>],
    sources: &'c CrateSources<'c>,
    is_listed_as_pending: &'c dyn Fn(&str) -> bool,
) -> (Draft, Remarks) {
    let mut describer = Describer::new(trace, sources, is_listed_as_pending);
    let messages = markers.iter().flat_map(|marker| {
        marker.def.members().iter().map(|field| SourceContext {
            name: format!("{}{}", marker.def.name, field.name),
            source_type: Some(SourceType::new(&field.ty, *marker)),
            line: Some((marker.def, field.span)),
        })
    });
    let messages: Vec<_> = messages.collect();
    let payloads = vec![SourceContext::default(); trace.roots.len() - messages.len()];
    for (root, context) in trace.roots.iter().zip(payloads.iter().chain(&messages)) {
        let shape = describer.shape(root.node, context);
        describer.draft.roots.push(shape);
    }
    (describer.draft, describer.remarks)
}
