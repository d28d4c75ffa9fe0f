//! Makes a doctest of each Rust block in the manual. On these pages, every other block must name
//! its language, or rustdoc compiles it as Rust.
//!
//! Rustdoc skips the blocks marked `ignore`. `.ci/install` runs those that need a crate that their
//! page generates. `suite/docs` writes those whose fence has `file=PATH` to that file, as input for
//! the page's commands.

#[cfg(doctest)]
#[doc = include_str!("../../docs/reference/library.md")]
mod library {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/reference/rust.md")]
mod rust {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/reference/manifold.md")]
mod manifold {}
