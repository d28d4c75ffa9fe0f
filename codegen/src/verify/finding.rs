//! Findings: messages that the contract and the crate treat differently, and how they are
//! displayed.

use super::location::ContractLocation;
use crate::diagnostic::one_line;
use crate::source::Source;

/// How the crate and the contract disagree. When one location has several findings, the kind that
/// is listed first is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    OtherName,
    OtherValue,
    CrateRefuses,
    ContractRefuses,
    WritesUnreadable,
    NeverWritten,
    OtherFallback,
    OtherLength,
    OtherBytes,
    OtherOrder,
    /// The crate's own validation refuses a value of the right shape. This and the later kinds are
    /// only warnings, since a contract cannot express what the crate does.
    FailedOwnCheck,
    Normalized,
    Unwritten,
    Lenient,
}

impl FindingKind {
    pub fn is_warning(self) -> bool {
        self >= Self::FailedOwnCheck
    }

    fn describe(self) -> &'static str {
        match self {
            Self::OtherFallback => "the crate and the contract do not have the same fallback",
            Self::OtherName => "the crate has another name for these bytes",
            Self::OtherValue => "the crate reads these bytes as another value",
            Self::CrateRefuses => "the crate refuses a message that the contract reads",
            Self::ContractRefuses => "the crate reads a message that the contract refuses",
            Self::WritesUnreadable => "the crate writes a message that the contract refuses",
            Self::NeverWritten => "the contract reads a message that the crate cannot write",
            Self::OtherOrder => "only one of the crate and the contract keeps the entries' order",
            Self::OtherLength => "the crate stops before the end of the message",
            Self::OtherBytes => "the crate writes back another message",
            Self::FailedOwnCheck => "the crate's own check refuses a value of the right shape",
            Self::Normalized => "the crate changes a value as it reads it",
            Self::Unwritten => "the crate reads a value that it cannot write",
            Self::Lenient => "the crate reads an unknown variant as a known one",
        }
    }
}

pub struct Finding {
    pub kind: FindingKind,
    pub location: ContractLocation,
    pub payload: String,
    /// The message that shows the disagreement.
    pub witness: Vec<u8>,
    /// Descriptions of how the message in `witness` is read: first by the contract, then by the
    /// crate.
    pub readings: [String; 2],
}

fn shortened(text: &str, max_length: usize) -> String {
    let end = text.floor_char_boundary(max_length);
    one_line(&text[..end]) + if end < text.len() { "…" } else { "" }
}

impl Finding {
    pub fn is_clearer_than(&self, other: &Self) -> bool {
        (self.kind, self.witness.len()) < (other.kind, other.witness.len())
    }

    /// Formats the finding for display. `source` is the text of the contract.
    pub fn text(&self, source: &Source) -> String {
        let Self { kind, location, payload, witness, readings } = self;
        let level = if kind.is_warning() { "warning" } else { "error" };
        let hex = if witness.is_empty() { "no bytes".into() } else { hex::encode(witness) };
        let [contract, theirs] = readings.each_ref().map(|reading| shortened(reading, 300));
        format!(
            "{level}: {}: {}\n  --> {}:{}\n  witness: {} as `{payload}`\n    \
             the contract {contract}\n    the crate {theirs}\n\n",
            location.name,
            kind.describe(),
            one_line(&source.name),
            source.line(location.span.start),
            shortened(&hex, 4000),
        )
    }
}
