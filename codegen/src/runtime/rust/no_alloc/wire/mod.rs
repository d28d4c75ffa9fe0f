//! Reading and writing postcard with only `core`. The code is small and cannot panic.
//!
//! To save flash, each primitive (such as a byte or a varint) is handled by one function that is
//! never inlined and returns no `Result`. Instead, the reader stores its first error, and the
//! writer keeps counting past the end of its buffer. Both are checked once, at the end of the
//! message. The `alloc` feature trades that flash for speed: see `FAVOURS_SPEED`.
//!
//! The public API is what the generated crate's root re-exports. The other items here are only for
//! use by generated code.

#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]
#![deny(clippy::expect_used, clippy::panic, clippy::unreachable, clippy::unwrap_used)]

mod containers;
mod decode;
#[macro_use]
#[path = "../../wire/each_tuple.rs"]
mod each_tuple;
#[path = "../../wire/adapter_types.rs"]
mod adapter_types;
pub mod adapters;
mod encode;
mod envelope;
mod error;
#[cfg(any(test, feature = "alloc"))]
mod error_path;
mod fixed;
mod packed;
mod raw_messages;
mod read_primitives;
mod reader;
#[path = "../../wire/records.rs"]
mod records;
mod scalars;
mod tuples;
mod writer;

pub use self::decode::{Decode, Trailing, read_payload, validate_payload};
pub use self::encode::Encode;
#[cfg(any(test, feature = "alloc"))]
pub use self::envelope::encode_at;
pub use self::envelope::{encode_to_slice_at, peek_version};
pub use self::error::{Error, ErrorKind};
pub use self::fixed::Fixed;
pub use self::packed::{Packed, unpack};
pub use self::raw_messages::{EndToEnd, Opaque};
pub use self::reader::{NoValue, Reader};
pub use self::records::Records;
pub use self::writer::Writer;
#[cfg(any(test, feature = "alloc"))]
use super::members;

/// Whether primitives may be inlined, and a read stops at its first error. That is so with the
/// `alloc` feature, which a device's desktop tool turns on. The paths of errors depend on it too:
/// each enclosing value adds its name only when a read returns `Err`.
const FAVOURS_SPEED: bool = cfg!(any(test, feature = "alloc"));
