//! What a comparison finds.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::pair::Pair;
use super::rule::{Rule, Terms, Verdict};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Breaking,
    /// It would be breaking, but the old track is open or has been left.
    Waived,
    Allowed,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Breaking => "breaking",
            Self::Waived => "waived",
            Self::Allowed => "allowed",
        }
    }
}

impl Serialize for Severity {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

/// A message that the two contracts read differently.
#[derive(Debug, Serialize)]
pub struct Witness {
    /// Set if the bytes are a frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    pub payload: String,
    pub hex: String,
    pub old: Reading,
    pub new: Reading,
    /// What each side makes of just the part that the change is about.
    #[serde(skip)]
    pub shown: Pair<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Reads(Box<RawValue>),
    Refuses(String),
}

impl Reading {
    /// A value that nests too deep for `serde_json` is left out, or it could not read the report.
    pub fn reads(json: Box<RawValue>) -> Self {
        let as_in_a_report = format!("[[[[[{json}]]]]]");
        match serde_json::from_str::<serde_json::Value>(&as_in_a_report) {
            Ok(_) => Self::Reads(json),
            Err(_) => Self::Reads(RawValue::NULL.to_owned()),
        }
    }
}

impl Finding {
    /// What it has in common with the same change in another format, payload or release.
    pub fn change(&self) -> (Rule, String, String) {
        // The other messages count fields or name formats, which differ from one to the next.
        let has_several = [
            Rule::SiteAdded,
            Rule::SiteRemoved,
            Rule::ShapeChanged,
            Rule::BoundLowered,
            Rule::BoundRaised,
            Rule::Renamed,
        ];
        let detail = if has_several.contains(&self.rule) { &self.message } else { "" };
        (self.rule, self.path.clone(), detail.into())
    }

    /// A finding with its rule's usual verdicts.
    pub fn new(
        rule: Rule,
        path: impl Into<String>,
        span: Span,
        message: impl Into<String>,
    ) -> Self {
        let Terms { old_to_new, new_to_old, breaks_rust, .. } = rule.terms();
        let finding = Self {
            rule,
            severity: Severity::Allowed,
            path: path.into(),
            message: message.into(),
            payloads: Vec::new(),
            old_to_new,
            new_to_old,
            breaks_rust,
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
