//! Adapts the source of the copied crates so that it builds for this machine.
//!
//! [`sources`] reads each crate and splits it into [`parts`]: items, imports, methods and derives.
//! It also has the few edits that every copy gets. If the crates still do not build, as is usual
//! for firmware, they are cut down to a slice. [`reach`] picks the parts that the payloads' types
//! may need, and [`repair`] takes out those that the compiler then refuses.
//!
//! Nothing is ever put in the place of missing code. A type that needs it fails to compile, and a
//! function whose body was taken out stops the probe if it is called.

mod conditions;
mod parts;
mod reach;
mod repair;
mod sources;
mod tokens;

pub use self::conditions::{Condition, conditions};
pub use self::repair::{Located, Slice};
pub use self::sources::Sources;
pub use self::tokens::capitalized_names;
