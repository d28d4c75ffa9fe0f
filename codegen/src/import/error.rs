//! Why a crate could not be imported.

use crate::diagnostic::Report;
use crate::load::LoadError;
use crate::probe::ProbeError;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Probe(#[from] ProbeError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
    /// The command asks for something that cannot be done.
    #[error("{0}")]
    Request(String),
    /// The crate lacks the type of some payload.
    #[error("{0}")]
    Unmatched(String),
    /// The crate has attributes that postcard cannot read back.
    #[error("{}", .0.iter().map(Report::to_string).collect::<Vec<_>>().join("\n\n"))]
    Unreadable(Vec<Report>),
    /// The result would not pass `check`.
    #[error(transparent)]
    Faulty(LoadError),
}
