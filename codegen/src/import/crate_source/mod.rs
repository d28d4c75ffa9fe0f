//! Reads the source of a crate and its dependencies, for what the probe cannot see: docs, aliases,
//! constants and attributes.
//!
//! The result may be incomplete, since macros are not expanded. The probe, and not the source,
//! decides what is on the wire.

mod attributes;
mod items;
mod read;
mod resolve;

pub use self::attributes::Attributes;
pub use self::items::{Def, DefKind, FieldDef, VariantDef, literal_number, path_segments};
pub use self::resolve::{CrateSources, ModuleScope, ScopedDef};
