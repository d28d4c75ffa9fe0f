//! The limits on a contract. docs/contract-format.md lists them.

/// The size of contract.json, in bytes.
pub const FILE_SIZE: usize = 16 << 20;
pub const NAME_LENGTH: usize = 128;
/// How deep the brackets of one shape nest.
pub const SHAPE_NESTING: usize = 16;
pub const ARRAY_LENGTH: usize = 65_536;
/// Rust implements its standard traits for tuples up to this length.
pub const TUPLE_LENGTH: usize = 12;
pub const FIELDS: usize = 512;
pub const VARIANTS: usize = 4096;
/// The size of one value in memory, heap aside. Decoders hold values on the stack.
pub const VALUE_SIZE: usize = 64 << 10;
/// The same for a recursive type, of which the stack holds one for each level.
pub const RECURSIVE_VALUE_SIZE: usize = 2 << 10;
/// How many values the smallest value of a type, or a default, is made of.
pub const VALUE_PARTS: usize = 1 << 18;
/// How many types and containers lie inside one another.
pub const TYPE_NESTING: usize = 60;
/// How many types may all reach each other.
pub const RECURSIVE_GROUP: usize = 256;
/// How many `list<u8>`s one WIT type holds.
pub const WIT_LISTS: usize = 1024;
