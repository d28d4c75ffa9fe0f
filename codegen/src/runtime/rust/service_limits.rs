//! The limits under which a client decodes. The `no_alloc` runtime has its own module of this name.

pub use super::wire::Limits;
