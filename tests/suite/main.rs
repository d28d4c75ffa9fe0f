//! The test suite, as one binary so that it links once.

mod batch;
mod conformance;
mod docs;
mod drift;
mod evolution;
mod generated_api;
mod hostile;
mod manifold;
mod random_contract;
mod refusals;
mod snapshots;
mod support;
