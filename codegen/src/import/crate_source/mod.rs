//! Reads the source of a crate and its dependencies, for what running their serde code does not
//! reveal: docs, aliases, constants and attributes.
//!
//! The result may be incomplete, since macros are not expanded. So the wire format always comes
//! from running the code (see `crate::probe`), and never from the source.

mod attributes;
mod conditional;
mod directions;
mod impls;
mod items;
mod members;
mod module_tree;
mod read;
mod resolve;
mod rpc_rows;

pub use self::attributes::Attributes;
pub use self::items::{
    Def, DefKind, FieldDef, FlagDef, ImplKind, RpcRow, RpcTrait, VariantDef, path_segments,
};
pub use self::resolve::{CrateSources, ModuleScope, ScopedDef};
