//! What stands for the limits of a client, so that both runtimes can share the code of services.

#![allow(dead_code, reason = "only the clients use it")]

/// No limits, since decoding allocates nothing and does not recurse.
#[derive(Clone, Debug)]
pub struct Limits;

impl Limits {
    /// The only value.
    pub const DEFAULT: Self = Self;
}
