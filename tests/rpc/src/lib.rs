//! What the server, the tests and the benchmark share.

#[cfg(feature = "generated")]
#[path = "../generated/lamp/mod.rs"]
pub mod generated;
pub mod host_client;
pub mod icd;
pub mod process;
