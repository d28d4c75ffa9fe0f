//! Makes a doctest of each Rust block in the manual. On these pages, every other block must name
//! its language, or rustdoc compiles it as Rust.
//!
//! Rustdoc skips the blocks marked `ignore`. Those that need a crate that their page generates are
//! run by `.ci/install`. Those whose fence has `file=PATH` are written to that file by
//! `suite/docs.rs`, as input for the page's commands.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/getting-started.md")]
mod getting_started {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/generated-crate.md")]
mod generated_crate {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/data-registries.md")]
mod data_registries {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/firmware.md")]
mod firmware {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/channels.md")]
mod channels {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/services-in-rust.md")]
mod services_in_rust {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/manifold.md")]
mod manifold {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/importing.md")]
mod importing {}

#[cfg(doctest)]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "a fence names the file that it holds")]
#[doc = include_str!("../../docs/rust-options.md")]
mod rust_options {}
