//! The probe: a program that is compiled against a user's crate, to find out what its types read
//! and write.
//!
//! It is built with that crate's toolchain, so it must compile on older Rust than the tool does.
//!
//! [`feed`] is a deserializer that makes up values, and records each call in a [`graph`].
//! [`explore`] runs it until every branch of each type is known. [`coverage`] then picks values
//! that take each branch. [`write_check`] serializes those values, and compares the primitives that
//! they write ([`tokens`]) with the ones that they were deserialized from.

mod access;
mod candidates;
mod coverage;
mod deserializer;
mod discriminant;
mod explore;
mod feed;
mod graph;
mod guard;
mod protocol;
mod replay;
mod run;
mod serializer;
mod serve;
mod spellings;
mod tokens;
mod tracer;
mod write_check;

/// A crate that is `no_std` names types such as `Vec` through this.
pub extern crate std;

pub use self::guard::left_out;
pub use self::serve::{Root, serve};

/// Makes the [`Root`] for a type.
#[macro_export]
macro_rules! root {
    ($type:ty) => {
        $crate::Root::of::<$type>()
    };
}
