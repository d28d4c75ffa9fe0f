//! The requests that postcard-contract sends to the probe process, and the probe's answers. Both
//! programs compile this file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Asks the probe to run the serde code of the message types that it was compiled with, and to
    /// record what they read and write. The answer is a [`Trace`].
    Trace(Vec<Hint>),
    /// Asks the probe to deserialize each message with postcard and serialize it again. Each
    /// message comes with the index of its Rust type, among those that the probe was compiled with.
    /// The answer has a [`Replay`] for each whose type has `Deserialize`.
    Replay(Vec<(usize, Vec<u8>)>),
}

/// Integers from the crate's source, such as enum discriminants, to try as input for the
/// `Deserialize` of the types called `name`. If `name` is empty, they are tried on any type that
/// accepts no other integer.
#[derive(Serialize, Deserialize)]
pub struct Hint {
    pub name: String,
    pub numbers: Vec<i128>,
}

/// Everything that the probe learned about the message types that it was built for, and the types
/// inside them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Trace {
    pub nodes: Vec<Node>,
    pub roots: Vec<TracedRoot>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TracedRoot {
    pub node: NodeId,
    /// Whether the type has `Serialize` and no `Deserialize`.
    pub is_write_only: bool,
    /// Sample messages that this type's own `Serialize` wrote.
    pub samples: Vec<Vec<u8>>,
    /// It is `None` unless the type is that of a postcard-rpc endpoint or topic.
    pub address: Option<Address>,
}

/// What the compiled crate says of one message of a postcard-rpc endpoint or topic.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Address {
    pub path: String,
    pub key: [u8; 8],
    /// The direction of a topic that is in a table.
    pub is_to_server: Option<bool>,
    /// The paths of all rows of the table that has this message, if it is its table's first.
    pub listed: Vec<String>,
}

pub type NodeId = usize;

/// A call that a `Deserialize` impl made to the deserializer, with what the probe learned about it.
/// For a type with no `Deserialize`, it is the matching call that its `Serialize` made.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Node {
    /// The name of the Rust type whose `Deserialize` made the call.
    pub rust: String,
    /// The name of the type that the visitor returns. It differs from `rust` if there is a
    /// conversion or a wrapper.
    pub visited: String,
    /// The name of the visitor's type, if it is hand-written.
    pub visitor: String,
    /// Whether serde's derive wrote the visitor.
    pub is_derived: bool,
    /// The deserializer method that was called, or `None` if the type called none.
    pub call: Option<ReadCall>,
    /// The name that serde was given for the struct or enum.
    pub name: String,
    /// The names that serde was given for the fields or variants, including aliases.
    pub names: Vec<String>,
    /// The nodes for the nested values: fields, elements, variants, an option's content, a
    /// sequence's entry, or a map's key and value. Those that deserializing never got as far as are
    /// missing.
    pub parts: Vec<NodeId>,
    /// The number of members of a tuple or struct. Unless `is_counted` is set, this is only an
    /// upper limit.
    pub length: usize,
    /// Whether `length` is the exact number of members that the type reads.
    pub is_counted: bool,
    /// Whether this node's type deserialized successfully from at least one made-up input.
    pub has_value: bool,
    /// The maximum length of a string or collection, if the type was seen to accept that length and
    /// refuse the next.
    pub bound: Option<usize>,
    /// If this is an enum that reads an unknown index as a known variant, the node for what it reads
    /// after such an index.
    pub other: Option<NodeId>,
    /// The distinct results of giving this enum an unknown index: a variant, or `None` for an error.
    pub unknown_indexes: Vec<Option<Discriminant>>,
    /// If this node is an enum variant and a value of it was deserialized, the variant's Rust
    /// discriminant.
    pub discriminant: Option<Discriminant>,
    /// The numbers that the type accepts, if it reads an integer and was seen to refuse some, or
    /// is an enum.
    pub accepted: Option<AcceptedNumbers>,
    /// If this is an integer, each bit that was tried by itself, with the name that `bitflags`
    /// wrote for it.
    pub bits: BTreeMap<u32, Option<String>>,
    /// If this is an `EnumMap`, the keys that it writes for a human-readable format, in order.
    pub keys: Vec<String>,
    /// The node of the type that this one hands to the serializer in its place. If there is one,
    /// `call` is `None`.
    pub written_as: Option<NodeId>,
    pub fault: Option<Fault>,
}

/// The kind of value that a type asks the deserializer for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ReadCall {
    Bool,
    Int(Int),
    F32,
    F64,
    Char,
    Str,
    Bytes,
    Unit,
    Option,
    Seq,
    Map,
    Tuple,
    /// A use of a struct or enum. The node's only child in `parts` is the node for the definition,
    /// which all uses share.
    Named,
    /// A unit struct or a unit variant.
    UnitStruct,
    /// A tuple or newtype struct, or a tuple or newtype variant.
    TupleStruct,
    /// A struct or variant with named fields.
    Struct,
    Enum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Int {
    pub signed: bool,
    pub bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Discriminant {
    pub value: i128,
    /// The integer type in the enum's `#[repr]`. It is `None` if that is `isize` (the default),
    /// `usize` or a 128-bit integer.
    pub repr: Option<Int>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct AcceptedNumbers {
    /// Each integer that the type's `Deserialize` accepted, with the enum discriminant of the value
    /// that it produced, if known.
    pub taken: Vec<(i128, Option<i128>)>,
    /// Whether `taken` is known to hold every number that the type accepts.
    pub is_complete: bool,
    /// Whether `taken` comes from the list in a `serde_repr` error message, and so is in the order
    /// of the variants.
    pub is_listed: bool,
    /// Whether the type took every number that was tried.
    pub takes_all: bool,
}

/// The reason that a type has no single wire format that a contract could describe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// The type called this deserializer method, which needs a self-describing format and so fails
    /// with postcard.
    NeedsNames(String),
    /// The calls that the type makes depend on the values that it has read.
    Varies,
    /// The enum accepts some variant index, but refuses a lower one.
    SparseIndexes,
    /// The type keeps asking for more values without end.
    Endless,
    /// Serializing a value of the type and deserializing the result gives a different value.
    Unfaithful,
    /// The type's `Serialize` writes one kind of value where its `Deserialize` reads another.
    Asymmetric { reads: String, writes: String },
    /// The calls that the type's `Serialize` makes depend on the value.
    WritesVary,
    /// The type's `Serialize` starts a collection without giving its length.
    NoLength,
    /// The type has no `Deserialize`, and no value can be made of the named type, which it holds or
    /// is.
    Unmade(String),
    /// The type's `Serialize` gave this error for every value, or for every value of one variant.
    NeverWritten(String),
    /// No value showed all that the type writes, such as the content of an option.
    PartlyWritten,
    /// Hand-written code writes variants of an enum that may have more.
    UnknownVariants,
    /// A type with no `Deserialize` holds two types of this name, from two versions of a crate.
    SharedName,
}

/// The result of having the crate read a message and write it back.
#[derive(Debug, Serialize, Deserialize)]
pub enum Replay {
    Refused {
        /// How many bytes had been read when the message was refused.
        offset: usize,
        why: String,
        /// Whether the error came from the type's own code, and not from postcard.
        is_by_type: bool,
    },
    Read {
        length: usize,
        /// The bytes that the value serializes to, or the error from serializing it. It is `None`
        /// if the type has no `Serialize`.
        written: Option<Result<Vec<u8>, String>>,
        /// If `written` differs from the message, the bytes that come from reading `written` and
        /// writing it again.
        again: Option<Vec<u8>>,
    },
}
