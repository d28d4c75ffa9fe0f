//! The size and nesting limits that apply to a contract whatever language is generated.
//! docs/reference/contract.md lists them.

/// The maximum size of contract.json, in bytes.
pub const FILE_SIZE: usize = 16 << 20;
pub const NAME_LENGTH: usize = 128;
/// How deeply the angle brackets of one type expression may nest: `list<option<u8>>` has depth 2.
/// Using an alias adds one level to the depth of its definition.
pub const SHAPE_NESTING: usize = 16;
/// The maximum length of an array, and the maximum bound of a string or collection.
pub const LENGTH: usize = 65_536;
/// The maximum number of terms in an alias's definition, once the aliases inside it are expanded.
/// For example, `list<option<u8>>` has three.
pub const ALIAS_PARTS: usize = 128;
pub const TUPLE_LENGTH: usize = 12;
pub const FIELDS: usize = 512;
pub const UNITS_LENGTH: usize = 64;
pub const VARIANTS: usize = 4096;
/// The maximum size in bytes of one record of a packed payload (a sequence of fixed-width records).
pub const RECORD_SIZE: usize = 64 << 10;
/// The maximum size in bytes of a frame's header, body and CRC together. It equals the longest
/// message that a decoder accepts by default.
pub const FRAME_SIZE: usize = 64 << 20;
/// The maximum number of scalars, lists and maps in one value, not counting what the lists and maps
/// hold.
pub const BREADTH: usize = 64 << 10;
/// The maximum number of scalars, lists and maps in one value of a recursive type. Other types have
/// the higher limit [`BREADTH`].
pub const RECURSIVE_BREADTH: usize = 2 << 10;
/// The maximum number of nested values, such as fields and array elements, in a default or in the
/// smallest value of a type.
pub const VALUE_PARTS: usize = 1 << 18;
/// The maximum number of nested values in the smallest possible payload, variant or collection
/// entry. Only the commands that build test messages, such as `vectors`, enforce it.
pub const SAMPLE_PARTS: usize = 1 << 22;
/// How deeply types may nest. Each named type, and each container such as a list, is one level.
pub const TYPE_NESTING: usize = 60;
/// The maximum number of types that are mutually recursive.
pub const RECURSIVE_GROUP: usize = 256;
/// The maximum number of literals and fields in a `text` pattern, counting a nested pattern each
/// time that it is used.
pub const TEXT_PIECES: usize = 16 << 10;
/// The maximum number of `list<u8>`s in one WIT type.
pub const WIT_LISTS: usize = 1024;
