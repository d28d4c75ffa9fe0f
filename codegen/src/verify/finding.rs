//! A message that the contract and the crate do not treat alike.

use super::place::Place;
use crate::diagnostic::one_line;
use crate::source::Source;

/// Of those at one place, the first says most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    OtherName,
    OtherValue,
    CrateRefuses,
    ContractRefuses,
    OtherLength,
    OtherBytes,
    /// This and the rest are warnings: a contract has no way to say what the crate does.
    Checked,
    Normalized,
    Unwritten,
    Lenient,
}

impl Kind {
    pub fn is_warning(self) -> bool {
        self >= Self::Checked
    }

    fn describe(self) -> &'static str {
        match self {
            Self::OtherName => "the crate has another name for these bytes",
            Self::OtherValue => "the crate reads these bytes as another value",
            Self::CrateRefuses => "the crate refuses a message that the contract reads",
            Self::ContractRefuses => "the crate reads a message that the contract refuses",
            Self::OtherLength => "the crate stops before the end of the message",
            Self::OtherBytes => "the crate writes back another message",
            Self::Checked => "the crate's own check refuses a value of the right shape",
            Self::Normalized => "the crate changes a value as it reads it",
            Self::Unwritten => "the crate reads a value that it cannot write",
            Self::Lenient => "the crate reads an unknown variant as a known one",
        }
    }
}

pub struct Finding {
    pub kind: Kind,
    pub place: Place,
    pub payload: String,
    pub witness: Vec<u8>,
    /// What the contract makes of the witness, and what the crate does.
    pub readings: [String; 2],
}

fn shortened(text: &str, most: usize) -> String {
    let end = text.floor_char_boundary(most);
    one_line(&text[..end]) + if end < text.len() { "…" } else { "" }
}

impl Finding {
    pub fn is_clearer_than(&self, other: &Self) -> bool {
        (self.kind, self.witness.len()) < (other.kind, other.witness.len())
    }

    /// `source` is the contract's.
    pub fn text(&self, source: &Source) -> String {
        let Self { kind, place, payload, witness, readings } = self;
        let level = if kind.is_warning() { "warning" } else { "error" };
        let hex = if witness.is_empty() { "no bytes".into() } else { hex::encode(witness) };
        let [contract, theirs] = readings.each_ref().map(|reading| shortened(reading, 300));
        format!(
            "{level}: {}: {}\n  --> {}:{}\n  witness: {} as `{payload}`\n    \
             the contract {contract}\n    the crate {theirs}\n\n",
            place.name,
            kind.describe(),
            one_line(&source.name),
            source.line(place.span.start),
            shortened(&hex, 4000),
        )
    }
}
