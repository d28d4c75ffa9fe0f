//! What the source of the crate and of its dependencies says: docs, aliases, constants, attributes.
//!
//! It may be incomplete, since macros are not expanded. Nothing here decides what is on the wire.

mod attributes;
mod items;
mod read;
mod resolve;

pub use self::attributes::Attributes;
pub use self::items::{Def, Kind, Member, Variant, literal_number, steps};
pub use self::resolve::{Code, Found, Scope};
