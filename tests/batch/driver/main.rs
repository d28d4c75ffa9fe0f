//! Tests of the crates that are generated from fixtures. `suite/batch` builds and runs them.

mod adapters;
mod bare;
mod channels;
mod described;
mod envelopes;
mod globs;
mod mirror;
mod records;
mod registries;
mod shapes;
mod stages;
mod tailored;
mod text;
