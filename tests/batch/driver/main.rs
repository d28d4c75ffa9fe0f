//! Tests of the crates that are generated from fixtures. `suite/batch` builds and runs them.

mod adapters;
mod byte_order;
mod channels;
mod deprecated;
mod described;
mod envelopes;
mod field_revisions;
mod globs;
mod meaning;
mod mirror;
mod no_alloc;
mod records;
mod registries;
mod rust_options;
mod services;
mod shapes;
mod text;
