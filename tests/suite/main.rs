//! The test suite, as one binary so that it links once.

mod architecture;
mod batch;
mod conformance;
mod docs;
mod drift;
mod evolution;
mod generated_api;
mod hostile;
mod inspector;
mod languages;
mod manifold;
mod meaning;
mod printing;
mod promises;
mod random_contract;
mod random_strain;
mod reference;
mod refusals;
mod sites;
mod snapshots;
mod strain;
mod support;
