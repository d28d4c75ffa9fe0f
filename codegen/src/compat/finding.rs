//! What a comparison finds, and the rules that name it.

use serde::Serialize;

use crate::source::Span;

#[derive(Debug, Serialize)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    /// Such as `Node::Label.text`, or a payload's name.
    pub path: String,
    pub message: String,
    pub payloads: Vec<String>,
    /// What a new reader makes of old bytes.
    pub old_to_new: Verdict,
    pub new_to_old: Verdict,
    /// Code that is written against the old crate may not compile against the new one.
    pub breaks_rust: bool,
    /// How to make the change legally, if it is not.
    pub fix: Option<&'static str>,
    pub witness: Option<Witness>,
    /// The nearest place in the new contract.
    #[serde(skip)]
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Breaking,
    /// It would be breaking, but the old track is open or has been left.
    Waived,
    Allowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every message arrives with its values intact.
    Safe,
    /// Some messages get an error, and the rest arrive intact.
    Refused,
    /// Some messages may be read as other values, in silence.
    Misread,
}

/// A message that the two contracts read differently.
#[derive(Debug, Serialize)]
pub struct Witness {
    pub payload: String,
    pub hex: String,
    pub old: Reading,
    pub new: Reading,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Reads(Box<serde_json::value::RawValue>),
    Refuses(String),
}

/// The names are public, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    TrackReopened,
    PayloadRemoved,
    SiteRemoved,
    ClassChanged,
    VersioningChanged,
    FormatDropped,
    FieldAdded,
    FieldRemoved,
    FieldMoved,
    VariantRemoved,
    VariantMoved,
    ShapeChanged,
    VariantAdded,
    PayloadAdded,
    SiteAdded,
    FormatAdded,
    PendingDescribed,
    Renamed,
    Reshaped,
    DefaultChanged,
}

impl Rule {
    /// How to make the change legally. `None` if it is legal as it is.
    pub fn fix(self, in_envelope: bool) -> Option<&'static str> {
        Some(match self {
            Self::TrackReopened => "keep the track released, or open a new track id",
            Self::PayloadRemoved | Self::SiteRemoved => "keep it until the next track",
            Self::ClassChanged | Self::VersioningChanged => {
                "add a new payload beside this one, or move to a new track"
            }
            Self::FormatDropped => {
                "keep every released format between `oldest` and `current` until the next track"
            }
            Self::FieldMoved => "restore the order; fields are known by position alone",
            Self::VariantMoved => "restore the order, and add new variants at the end",
            Self::VariantRemoved => {
                "keep the variant, and say in its doc that it is no longer sent"
            }
            Self::FieldAdded | Self::VariantAdded if in_envelope => {
                "raise `envelope.current`, state `oldest`, and mark it `added_in` the new format"
            }
            Self::FieldRemoved if in_envelope => {
                "keep the field, raise `envelope.current`, state `oldest`, and mark it `removed_in` the new format"
            }
            Self::ShapeChanged if in_envelope => {
                "raise `envelope.current`, mark the old field `removed_in` it, and add another with `added_in`"
            }
            Self::FieldAdded | Self::FieldRemoved | Self::ShapeChanged => {
                "leave this as it is and put the new layout in an appended variant or a new payload, or move to a new track"
            }
            Self::VariantAdded
            | Self::PayloadAdded
            | Self::SiteAdded
            | Self::FormatAdded
            | Self::PendingDescribed
            | Self::Renamed
            | Self::Reshaped
            | Self::DefaultChanged => return None,
        })
    }
}

impl Finding {
    /// A finding with its rule's usual verdicts.
    pub fn new(
        rule: Rule,
        path: impl Into<String>,
        span: Span,
        message: impl Into<String>,
    ) -> Self {
        use Rule::*;
        use Verdict::{Misread, Refused, Safe};
        let (old_to_new, new_to_old) = match rule {
            TrackReopened | Renamed | Reshaped | DefaultChanged => (Safe, Safe),
            PayloadRemoved | SiteRemoved | FormatDropped | VariantRemoved => (Refused, Safe),
            PayloadAdded | SiteAdded | FormatAdded | VariantAdded | PendingDescribed => {
                (Safe, Refused)
            }
            ClassChanged | VersioningChanged | FieldAdded | FieldRemoved | FieldMoved
            | VariantMoved | ShapeChanged => (Misread, Misread),
        };
        let is_invisible_to_rust = matches!(
            rule,
            TrackReopened
                | SiteRemoved
                | SiteAdded
                | PayloadAdded
                | FormatDropped
                | FieldMoved
                | PendingDescribed
                | DefaultChanged
        );
        let finding = Self {
            rule,
            severity: Severity::Allowed,
            path: path.into(),
            message: message.into(),
            payloads: Vec::new(),
            old_to_new,
            new_to_old,
            breaks_rust: !is_invisible_to_rust,
            fix: None,
            witness: None,
            span,
        };
        finding.judged(false)
    }

    /// Judges it by the rules for an envelope's released format, or else by those for a track.
    pub fn judged(self, in_envelope: bool) -> Self {
        let fix = self.rule.fix(in_envelope);
        let severity = if fix.is_some() { Severity::Breaking } else { Severity::Allowed };
        Self { fix, severity, ..self }
    }
}
