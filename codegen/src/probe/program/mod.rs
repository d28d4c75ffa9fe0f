//! The program that is compiled against a user's crate, to ask its types what they read and write.
//!
//! It is built with that crate's toolchain, so it keeps to older Rust than the tool does.
//!
//! [`feed`] is a deserializer that makes up values, and notes each request in a [`graph`].
//! [`explore`] runs it until every way through each type is known. [`cover`] then picks values that
//! take each way, the [`writer`] writes them, and [`mirror`] compares that with what they were fed.

mod access;
mod candidates;
mod cover;
mod deserializer;
mod discriminant;
mod explore;
mod feed;
mod graph;
mod guard;
mod mirror;
mod record;
mod replay;
mod report;
mod run;
mod serve;
mod tracer;
mod writer;

pub use self::serve::{Root, serve};
