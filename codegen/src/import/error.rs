//! The ways in which an import can fail.

use crate::diagnostic::Report;
use crate::load::LoadError;
use crate::probe::ProbeError;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Probe(#[from] ProbeError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
    /// The command's arguments ask for something impossible, such as an ambiguous `--type`.
    #[error("{0}")]
    Request(String),
    /// A payload refers to a type name that matches none, or several, of the crate's public types.
    #[error("{0}")]
    Unmatched(String),
    /// Payloads that the contract does not give to another crate were not checked against this one.
    #[error(
        "`{}` {} not checked, because no `origin` names a Rust type; give each one its Rust type \
         with `import --type PAYLOAD=TYPE`, or an `origin` in another crate, such as `other::Type`",
        .0.join("`, `"),
        if .0.len() == 1 { "was" } else { "were" }
    )]
    Unchecked(Vec<String>),
    /// The crate has postcard-rpc tables that were compared with nothing, and these services may
    /// describe them.
    #[error(
        "{} `{}` {} not checked, and the crate has postcard-rpc tables that no service was compared \
         with; import a service from them with `import --service NAME[=MODULE]`, or correct the \
         service's `origin`, which names the crate that has its tables",
        if .0.len() == 1 { "service" } else { "services" },
        .0.join("`, `"),
        if .0.len() == 1 { "was" } else { "were" }
    )]
    UncheckedServices(Vec<String>),
    /// The crate has topics that are in no table, and the contract does not give their direction.
    #[error(
        "some of the crate's topics are not in the contract, because their direction is unknown"
    )]
    Undirected,
    /// The crate's types have serde attributes with which postcard cannot read back what it writes.
    #[error("{}", .0.iter().map(Report::to_string).collect::<Vec<_>>().join("\n\n"))]
    Unreadable(Vec<Report>),
    #[error(
        "`{origin}` has no `Deserialize`, and the code that was added to make its values does not \
         compile; if a macro changes the fields of a type in it, give that type a `Deserialize`\n\n\
         {failure}"
    )]
    Unmade { origin: String, failure: ProbeError },
    /// The imported contract would not pass `check`.
    #[error(transparent)]
    Faulty(LoadError),
}
