//! Reading and writing postcard, with only `core` and `alloc`.
//!
//! The public API is what the generated crate's root re-exports. The other items here are only for
//! use by generated code.

pub(crate) mod compact_vec_output;
mod containers;
pub(crate) mod decode;
pub(crate) mod depth;
mod vec_output;
#[macro_use]
mod each_tuple;
mod allocation;
mod encode;
pub(crate) mod entries;
mod envelope;
mod error;
mod fixed;
pub(crate) mod format;
pub(crate) mod in_place;
mod limits;
pub(crate) mod memory_limit;
mod minimal_fmt;
mod output;
pub(crate) mod packed;
mod path_display;
mod payload_readers;
mod range_checks;
pub(crate) mod read_error;
mod reader;
mod records;
mod recursion_guard;
mod scalars;
mod short_bytes;
mod utf8;
#[macro_use]
mod tuples;
mod raw_messages;
pub(crate) mod unread_bytes;
mod varint;
mod version;
#[macro_use]
pub mod adapters;
mod adapter_types;

pub use self::decode::Decode;
pub use self::encode::{Encode, Sink};
pub use self::envelope::encode_at;
pub use self::error::{Error, ErrorKind};
pub use self::fixed::Fixed;
pub use self::format::Format;
pub use self::limits::Limits;
pub use self::memory_limit::MemoryCost;
pub use self::packed::{Packed, pack_all, unpack};
pub use self::payload_readers::{Trailing, read_payload, validate_payload};
pub use self::raw_messages::{
    append_opaque, decode_opaque, decode_packed, view_opaque, view_packed,
};
pub use self::reader::Reader;
pub use self::records::Records;
pub use self::version::peek_version;

/// Whether to leave out the fast paths to reduce code size. Such a "compact build" is selected by
/// the `compact` feature, or by a bare-metal target.
const COMPACT: bool = cfg!(any(feature = "compact", target_os = "none"));
