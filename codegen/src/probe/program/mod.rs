//! The probe: a program that is compiled against a user's crate, to find out what its types read
//! and write.
//!
//! It is built with that crate's toolchain, so it must compile on older Rust than the tool does.
//!
//! [`feed`] is a deserializer that makes up values, and records each call in a [`graph`].
//! [`explore`] runs it until every branch of each type is known. [`coverage`] then picks values
//! that take each branch. [`write_check`] serializes those values, and compares the primitives that
//! they write ([`tokens`]) with the ones that they were deserialized from.
//!
//! A type with no `Deserialize` gets its values from [`make`], and [`write_trace`] records the
//! calls of its `Serialize` in the same graph.

mod access;
mod candidates;
mod coverage;
mod deserializer;
mod discriminant;
mod explore;
mod feed;
mod first_of;
mod graph;
mod guard;
mod made_type;
mod make;
mod make_std;
mod protocol;
mod replay;
mod root;
mod run;
mod serializer;
mod serve;
mod shape_recorder;
mod spellings;
mod tokens;
mod tracer;
mod unwritten;
mod writable;
mod write_check;
mod write_trace;
mod written_types;

/// A crate that is `no_std` names types such as `Vec` through this.
pub extern crate std;

// All but `serve` are for the code that the tool adds to the user's crate.
pub use self::first_of::Candidate;
pub use self::guard::left_out;
pub use self::made_type::{Definition, FieldRole};
pub use self::make::{Alone, Blank, Field, Made, Make, Maker, NotAlone, Own, Unmade};
pub use self::make_std::Collect;
pub use self::root::{FoundRoot, Neither, ReadOnly, Root, TwoWay, WriteOnly};
pub use self::serve::serve;
