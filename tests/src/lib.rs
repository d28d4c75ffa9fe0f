//! Makes a doctest of each Rust block in the manual. On these pages, every other block must name
//! its language, or rustdoc compiles it as Rust.
//!
//! Each `ignore` block needs a crate that its page generates, so `.ci/install` runs it. A block
//! that names a file is built by the page's commands, which `suite/docs.rs` runs.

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
