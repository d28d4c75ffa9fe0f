//! What the tool and the probe say to each other. Both compile this file.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Gives a [`Trace`].
    Trace(Vec<Hint>),
    /// Gives an [`Echo`] of each message, which comes with the position of its root.
    Replay(Vec<(usize, Vec<u8>)>),
}

/// Numbers that are worth trying on the types of one name. With no name, they are for any type
/// that takes nothing else.
#[derive(Serialize, Deserialize)]
pub struct Hint {
    pub name: String,
    pub numbers: Vec<i128>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Trace {
    pub nodes: Vec<Node>,
    pub roots: Vec<TracedRoot>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TracedRoot {
    pub node: NodeId,
    /// Messages that the type wrote itself.
    pub samples: Vec<Vec<u8>>,
}

pub type NodeId = usize;

/// One request of a `Deserialize`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Node {
    /// The type that asked.
    pub rust: String,
    /// What its visitor gives, which is another type if there is a conversion or a wrapper.
    pub visited: String,
    /// Whether serde's derive wrote the visitor.
    pub is_derived: bool,
    /// There is none if it asked for nothing.
    pub ask: Option<Ask>,
    /// Serde's name for a struct or enum.
    pub name: String,
    /// Serde's names for its fields or variants, with their aliases.
    pub names: Vec<String>,
    /// Its members, its variants, its content, its entry, or its key and value, as far as reached.
    pub parts: Vec<NodeId>,
    /// How many members it has. Unless `is_counted`, this is only the most that it may read.
    pub length: usize,
    pub is_counted: bool,
    /// Whether some value of it was built.
    pub has_value: bool,
    /// The greatest length that it takes, if it was seen to refuse the next.
    pub bound: Option<usize>,
    /// For an enum: whether it reads an unknown index as one of its variants.
    pub is_open: bool,
    /// For a variant.
    pub discriminant: Option<Discriminant>,
    /// For an integer that was seen to refuse some numbers.
    pub codes: Option<Codes>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ask {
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
    /// Its one part is a struct or enum, which all that ask for it share.
    Named,
    /// This and the next two are also the kinds of variant.
    UnitStruct,
    TupleStruct,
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
    /// There is none for the default, `isize`.
    pub repr: Option<Int>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Codes {
    /// The numbers that it took, each with the discriminant of the value, where that can be seen.
    pub taken: Vec<(i128, Option<i128>)>,
    /// Whether those are known to be all that it takes.
    pub is_whole: bool,
    /// Whether they are those that `serde_repr` listed, in the order of the variants.
    pub is_listed: bool,
}

/// Why no fixed shape can be given for a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// It called this method of the deserializer, which postcard does not have.
    NeedsNames(String),
    /// What it asks for depends on what it has read.
    Varies,
    /// It takes a variant's index, but not one before it.
    SparseIndexes,
    /// It asks for more without end.
    Endless,
    /// It does not read back the value that it has written.
    Unfaithful,
    /// Its `Serialize` writes one thing where its `Deserialize` reads another.
    Asymmetric { reads: String, writes: String },
}

/// What the crate makes of a message.
#[derive(Debug, Serialize, Deserialize)]
pub enum Echo {
    Refused {
        /// How many bytes it had read.
        offset: usize,
        why: String,
        /// Whether the type's own code refused a value, and not postcard the bytes.
        is_by_type: bool,
    },
    Read {
        length: usize,
        /// The value written back, or why it cannot be.
        written: Result<Vec<u8>, String>,
        /// If those are other bytes: what it writes once it has read them in turn.
        again: Option<Vec<u8>>,
    },
}
