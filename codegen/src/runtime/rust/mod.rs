//! The Rust runtime. The `inspect` command uses it directly, and each generated crate gets a copy
//! of the modules that it needs.
//!
//! Because they are copied, the modules refer to each other through `super` and contain no tests.
//! The generator derives the copy's `mod.rs` from this file: it removes `test` and `cli` from the
//! `cfg` conditions, and drops the modules that the contract does not need. The copy may be a module in a
//! 2021-edition crate, so no file may use `$crate` or a `let` chain.

#![expect(unexpected_cfgs, reason = "the features are those of a generated crate")]

// `wire` comes first, because its macros are visible only to modules that are declared after it.
#[macro_use]
pub mod wire;

#[cfg(test)]
pub mod adapted;
#[cfg(test)]
pub mod no_alloc;
#[cfg(any(test, feature = "views"))]
#[macro_use]
pub mod borrowed;
#[cfg(test)]
pub mod bounded;
#[cfg(any(test, feature = "data"))]
mod bounded_references;
#[cfg(test)]
pub mod byte_order;
#[cfg(test)]
mod byte_order_codecs;
#[cfg(any(test, feature = "data"))]
mod byte_order_references;
#[cfg(any(test, feature = "serde"))]
mod byte_order_serde;
#[cfg(any(test, feature = "views"))]
mod byte_order_views;
#[cfg(any(test, feature = "cli", feature = "data"))]
pub mod data;
pub mod frames;
pub mod frames_heap_only;
pub mod frames_to_vec;
pub mod info;
#[macro_use]
mod impl_payload;
pub mod payload;
pub mod repr;
pub mod rpc_header;
#[cfg(any(test, feature = "serde"))]
mod serde_bounded;
#[cfg(any(test, feature = "serde"))]
pub mod serde_conversions;
#[cfg(any(test, feature = "serde"))]
pub mod serde_distinct_keys;
#[cfg(any(test, feature = "serde"))]
pub mod serde_fallback;
#[cfg(any(test, feature = "serde"))]
mod serde_fixed;
#[cfg(any(test, feature = "cli", feature = "serde"))]
pub mod serde_flags;
#[cfg(any(test, feature = "serde"))]
pub mod serde_text;
#[cfg(test)]
mod service_limits;
#[cfg(test)]
pub mod services;
#[cfg(feature = "std")]
mod services_heap_only;
#[cfg(any(test, feature = "views"))]
pub mod set_view;
#[macro_use]
mod tables;
#[cfg(test)]
mod tests;
pub mod text;
