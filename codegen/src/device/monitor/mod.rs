//! The terminal interface that shows a stream's frames, and makes calls.
//!
//! [`state`] holds all that is shown, [`keys`] changes it, and [`draw`] draws it. None of them does
//! any I/O, which is left to [`run`].

mod call_form;
mod draw;
mod entry;
mod history;
mod keys;
mod plot;
mod query;
mod rates;
mod run;
mod state;
#[cfg(test)]
mod tests;
mod tree;

pub use self::call_form::CallForm;
pub use self::run::{MonitorError, Source, run};
pub use self::state::Monitor;
