//! What a contract requires of its generated crate: dependencies, and parts of the runtime.

use super::special_shapes::{
    has_fixed_width, has_keys_with_several_spellings, needs_serde_adapter,
};
use super::substitutes::{Substitute, Substitutes};
use crate::contract::{Checked, Shape, TypeDef};
use crate::model::Rust;

/// The properties of a contract that decide its crate's dependencies and its parts of the runtime.
#[derive(Debug)]
pub struct Requirements {
    /// Whether the crate may allocate. If not, it gets the `no_alloc` runtime, and its types borrow
    /// strings and bytes.
    pub has_heap: bool,
    /// Whether any string or collection has a maximum length, so that its Rust type comes from
    /// `heapless`.
    pub bounds: bool,
    /// Whether the crate needs the runtime's `Set` type, the borrowed form of a set in the `views`
    /// module.
    pub set_views: bool,
    /// Whether an alias holds a fixed-width integer, whose Rust type is then `LittleEndian` or
    /// `BigEndian`.
    pub byte_orders: bool,
    /// Whether any type is flags, so that the crate depends on `bitflags`.
    pub flags: bool,
    /// Whether any enum has a `repr`.
    pub reprs: bool,
    pub registries: bool,
    /// Whether the contract has a channel or a service, so that the crate needs framing.
    pub channels: bool,
    pub services: bool,
    pub crcs: bool,
    /// Whether the crate loads anything from RON.
    pub ron: bool,
    /// Whether the `ron` option lets the crate load any type from RON. Without it, the crate loads
    /// only the entry types of the contract's data registries.
    pub ron_for_any_type: bool,
    /// Whether a `replace` or `convert` option names the standard library.
    pub std: bool,
    /// Whether any `convert` option has a `try_from`.
    pub fallible_conversions: bool,
    /// Whether any type has a `text` pattern, such as `{x},{y}`, by which it is parsed from a
    /// string.
    pub text: bool,
    /// Whether any struct has a `text` pattern, such as `{x},{y}`, so that its `Deserialize` impl
    /// also accepts a string.
    pub serde_text: bool,
    /// Whether the crate needs `serde_with` adapters. It does if a `replace` option is used, or if
    /// serde's own impl for a field's Rust type is missing or would write the wrong bytes.
    pub serde_adapters: bool,
    /// Whether the crate needs the runtime's `serde_with` adapters for fixed-width integers, such
    /// as `u16le`.
    pub serde_fixed_width: bool,
    /// Whether the crate loads RON, and a field holds a map whose keys have several spellings there.
    pub serde_distinct_keys: bool,
    /// Whether any enum that is tagged by its index has a `fallback`.
    pub serde_fallback: bool,
    /// Whether the entries of any bounded collection need a `serde_with` adapter.
    pub serde_adapters_in_bounds: bool,
}

impl Requirements {
    pub fn of(contract: &Checked, options: Option<&Rust>, substitutes: &Substitutes) -> Self {
        let has_heap = super::has_heap(options);
        let types = || contract.types.iter();
        let replacements = || substitutes.replacements().map(|(_, replacement)| replacement);
        let parts = || contract.written_shapes().flat_map(|(shape, ..)| shape.parts());
        // The generated conversions for a `replace` option include serde impls for the replaced
        // shape, so that shape counts even if no field holds it.
        let replaced = || substitutes.replacements().map(|(id, _)| &contract[id].shape);
        // Flags have serde impls of their own, which need no adapter.
        let derived = || types().filter(|def| def.flags.is_none());
        let fields =
            || derived().flat_map(|def| def.body.fields()).map(|it| &it.shape).chain(replaced());
        let bounds = parts().any(|part| part.bound().is_some());
        let ron_for_any_type = options.is_some_and(|rust| rust.ron == Some(true));
        let byte_orders = !substitutes.list.iter().all(Substitute::is_option);
        let ron = !contract.registries.is_empty() || ron_for_any_type;
        let checks_keys = |shape: &Shape| {
            ron && shape
                .parts()
                .into_iter()
                .any(|part| has_keys_with_several_spellings(contract, part))
        };
        let serde_distinct_keys = fields().any(checks_keys);
        Self {
            has_heap,
            byte_orders,
            bounds,
            set_views: has_heap && (bounds || parts().any(Shape::is_set)),
            flags: types().any(|def| def.flags.is_some()),
            reprs: contract.types.iter().any(|def| def.repr.is_some()),
            registries: !contract.registries.is_empty(),
            channels: contract.has_frames(),
            services: !contract.services.is_empty(),
            crcs: contract.all_channels().any(|channel| channel.crc.is_some()),
            ron,
            ron_for_any_type,
            std: replacements().any(|replacement| replacement.names_std()),
            fallible_conversions: replacements().any(|replacement| replacement.can_fail()),
            text: types().any(TypeDef::has_text),
            serde_text: types().any(TypeDef::is_read_from_strings),
            serde_distinct_keys,
            serde_fallback: types().any(|def| def.fallback.is_some() && def.value_tag().is_none()),
            serde_adapters: byte_orders
                || serde_distinct_keys
                || fields().any(needs_serde_adapter)
                || replacements().next().is_some(),
            serde_fixed_width: byte_orders || fields().any(has_fixed_width),
            serde_adapters_in_bounds: fields()
                .flat_map(Shape::parts)
                .filter(|part| part.bound().is_some())
                .any(|part| {
                    needs_serde_adapter(part)
                        || checks_keys(part)
                        || substitutes.has_replacement(part)
                }),
        }
    }
}
