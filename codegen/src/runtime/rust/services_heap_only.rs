//! The client's option that no-alloc crates do not get, because they have no `Limits`.

use super::services::client::options::ClientOptions;
use super::wire::Limits;

impl ClientOptions {
    /// Sets the limits under which each response and each topic's message is decoded.
    pub const fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}
