//! Reading and writing postcard, with only `core` and `alloc`.
//!
//! What the crate root does not export is for generated code alone.

pub(crate) mod appender;
mod buffer;
mod containers;
pub(crate) mod decode;
pub(crate) mod depth;
#[macro_use]
mod each_tuple;
mod encode;
pub(crate) mod entries;
mod envelope;
mod error;
pub(crate) mod fault;
mod fixed;
pub(crate) mod format;
mod heap;
mod limits;
pub(crate) mod memory;
mod nesting;
mod output;
pub(crate) mod packed;
mod payloads;
mod reader;
mod records;
mod restricted;
mod scalars;
mod short;
mod short_path;
pub(crate) mod slots;
mod spelling;
mod text;
#[macro_use]
mod tuples;
pub(crate) mod unread;
mod unstructured;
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
pub use self::payloads::{Trailing, read_payload, validate_payload};
pub use self::reader::Reader;
pub use self::records::Records;
pub use self::unstructured::{
    append_opaque, decode_opaque, decode_packed, view_opaque, view_packed,
};
pub use self::version::peek_version;

/// Whether to leave out the quick paths, for smaller code.
const COMPACT: bool = cfg!(any(feature = "compact", target_os = "none"));
