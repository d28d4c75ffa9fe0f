//! The runtime for generated crates that use no heap. If the contract sets `"alloc": false`, the
//! generator copies these modules into the crate, instead of the heap-based ones in the parent
//! module.
//!
//! A module with a `path` attribute is shared with the heap runtime.

#![allow(clippy::duplicate_mod, reason = "the shared parts must build with either `wire`")]

// `wire` comes first, because its macros are visible only to modules that are declared after it.
#[macro_use]
pub mod wire;

pub mod adapted;
pub mod bounded;
#[cfg(any(test, feature = "data"))]
#[path = "../bounded_references.rs"]
mod bounded_references;
#[path = "../byte_order.rs"]
pub mod byte_order;
mod byte_order_codecs;
#[cfg(feature = "defmt")]
mod byte_order_defmt;
#[cfg(any(test, feature = "data"))]
#[path = "../byte_order_references.rs"]
mod byte_order_references;
#[cfg(any(test, feature = "serde"))]
#[path = "../byte_order_serde.rs"]
mod byte_order_serde;
#[cfg(any(test, feature = "data"))]
#[path = "../data/mod.rs"]
pub mod data;
mod frame_error_traits;
#[path = "../frames/mod.rs"]
pub mod frames;
#[cfg(any(test, feature = "alloc"))]
#[path = "../frames_to_vec.rs"]
pub mod frames_to_vec;
#[path = "../info.rs"]
pub mod info;
#[macro_use]
mod impl_payload;
#[cfg(feature = "std")]
pub mod kept_value;
/// The field and variant names that error paths can contain. In a generated crate, this module is
/// replaced by one that lists the contract's names.
#[cfg(any(test, feature = "alloc"))]
mod members {
    pub const NAMES: &[&str] = &["0", "1", "Err", "Ok", "key", "value"];
}
pub mod payload;
#[path = "../repr.rs"]
pub mod repr;
#[cfg(feature = "defmt")]
mod repr_defmt;
#[path = "../rpc_header.rs"]
pub mod rpc_header;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_bounded.rs"]
mod serde_bounded;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_conversions.rs"]
pub mod serde_conversions;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_distinct_keys.rs"]
pub mod serde_distinct_keys;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_fallback.rs"]
pub mod serde_fallback;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_fixed.rs"]
mod serde_fixed;
#[cfg(any(test, feature = "serde"))]
#[path = "../serde_flags.rs"]
pub mod serde_flags;
mod service_error_traits;
mod service_limits;
#[path = "../services/mod.rs"]
pub mod services;
#[macro_use]
#[path = "../tables.rs"]
mod tables;
#[cfg(test)]
mod tests;
