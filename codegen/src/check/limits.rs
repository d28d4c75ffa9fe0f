//! The limits on a contract, in every language. docs/contract-format.md lists them.

/// The size of contract.json, in bytes.
pub const FILE_SIZE: usize = 16 << 20;
pub const NAME_LENGTH: usize = 128;
/// How deep the brackets of one shape nest. An alias counts as a pair around what it stands for.
pub const SHAPE_NESTING: usize = 16;
/// The length of an array, and any bound.
pub const LENGTH: usize = 65_536;
/// How many shapes an alias is made of, with those of the aliases in it.
pub const ALIAS_PARTS: usize = 128;
pub const TUPLE_LENGTH: usize = 12;
pub const FIELDS: usize = 512;
pub const VARIANTS: usize = 4096;
/// The size of a packed record, in bytes.
pub const RECORD_SIZE: usize = 64 << 10;
/// The content of a frame, in bytes. No reader takes a longer message by default.
pub const FRAME_SIZE: usize = 64 << 20;
/// How many values one value has side by side, apart from the entries of its lists and maps.
pub const BREADTH: usize = 64 << 10;
pub const RECURSIVE_BREADTH: usize = 2 << 10;
/// How many values the smallest value of a type, or a default, is made of.
pub const VALUE_PARTS: usize = 1 << 18;
/// The same for a payload, a variant or an entry, in the commands that make up messages.
pub const SAMPLE_PARTS: usize = 1 << 22;
/// How many types and containers lie inside one another.
pub const TYPE_NESTING: usize = 60;
/// How many types may all reach each other.
pub const RECURSIVE_GROUP: usize = 256;
/// How many pieces the patterns of a type have, with those of the types in them at each use.
pub const TEXT_PIECES: usize = 16 << 10;
/// How many `list<u8>`s one WIT type holds.
pub const WIT_LISTS: usize = 1024;
