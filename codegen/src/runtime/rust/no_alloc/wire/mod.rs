//! Reading and writing postcard with only `core`, in little code that cannot panic.
//!
//! Each primitive is one function that is never inlined, and none returns an error: the reader
//! keeps the first, and the writer counts on past the end of its buffer. A message is judged once,
//! at its end.
//!
//! What the crate root does not export is for generated code alone.

#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing)]
#![deny(clippy::expect_used, clippy::panic, clippy::unreachable, clippy::unwrap_used)]

mod containers;
mod decode;
#[macro_use]
#[path = "../../wire/each_tuple.rs"]
mod each_tuple;
#[path = "../../wire/adapters.rs"]
mod adapters;
mod encode;
mod envelope;
mod error;
mod fixed;
mod packed;
#[cfg(any(test, feature = "alloc"))]
mod path;
mod reader;
#[path = "../../wire/records.rs"]
mod records;
mod scalars;
mod tuples;
mod unstructured;
pub mod via;
mod writer;

pub use self::decode::{Decode, Trailing, read_payload, validate_payload};
pub use self::encode::Encode;
#[cfg(any(test, feature = "alloc"))]
pub use self::envelope::encode_at;
pub use self::envelope::{encode_to_slice_at, peek_version};
pub use self::error::{Error, ErrorKind};
pub use self::fixed::Fixed;
pub use self::packed::{Packed, unpack};
pub use self::reader::{NoValue, Reader};
pub use self::records::Records;
pub use self::unstructured::{EndToEnd, Opaque};
pub use self::writer::Writer;
#[cfg(any(test, feature = "alloc"))]
use super::members;
