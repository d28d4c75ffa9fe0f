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
pub(crate) mod fault;
mod fixed;
pub(crate) mod format;
mod limits;
pub(crate) mod memory_limit;
mod minimal_fmt;
mod output;
pub(crate) mod packed;
mod path_display;
mod payload_readers;
mod range_checks;
mod reader;
mod records;
mod recursion_guard;
mod scalars;
mod short_bytes;
pub(crate) mod slots;
mod utf8;
#[macro_use]
mod tuples;
mod packed_and_opaque;
pub(crate) mod unread_bytes;
mod varint;
mod version;
#[macro_use]
pub mod via;
mod adapters;

pub use self::decode::Decode;
pub use self::encode::{Encode, Sink};
pub use self::envelope::encode_at;
pub use self::error::{Error, ErrorKind};
pub use self::fixed::Fixed;
pub use self::format::Format;
pub use self::limits::Limits;
pub use self::packed::{Packed, pack_all, unpack};
pub use self::packed_and_opaque::{
    append_opaque, decode_opaque, decode_packed, view_opaque, view_packed,
};
pub use self::payload_readers::{Trailing, read_payload, validate_payload};
pub use self::reader::Reader;
pub use self::records::Records;
pub use self::version::peek_version;

/// Whether to leave out the fast paths to reduce code size. Such a "compact build" is selected by
/// the `compact` feature, or by a bare-metal target.
const COMPACT: bool = cfg!(any(feature = "compact", target_os = "none"));
