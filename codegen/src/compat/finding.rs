//! What a comparison finds.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::hash::Hash;
use std::rc::Rc;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::api_change::ApiChange;
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use crate::source::Span;

#[derive(Clone, Debug, Serialize)]
pub struct Finding<'c> {
    pub rule: Rule,
    pub severity: Severity,
    /// What changed, by its name in the new contract, such as `Node::Label.text`.
    pub path: String,
    pub message: String,
    /// The payloads whose messages the change affects.
    pub payloads: BTreeSet<&'c str>,
    /// The registries whose files the change affects, and `ron` for other RON files.
    pub documents: BTreeSet<&'c str>,
    /// What a new reader makes of old messages or files.
    pub old_to_new: Verdict,
    pub new_to_old: Verdict,
    /// How to make the change without breaking a release. It is `None` if the change is allowed.
    pub fix: Option<&'static str>,
    pub witness: Option<Witness>,
    /// The reason that accepted.json gives for the change.
    pub why: Option<String>,
    #[serde(skip)]
    pub api: Vec<ApiChange<'c>>,
    /// What accepted.json must cover to accept this finding. One edit may be several changes: one
    /// for each release that it differs from, and for both messages and documents.
    #[serde(skip)]
    pub changes: Vec<Change>,
    /// The nearest position in the new contract.
    #[serde(skip)]
    pub span: Span,
}

/// The most serious is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Breaking,
    /// The bytes still decode, but only a person can say that they mean the same.
    Unconfirmed,
    /// It would fail, but accepted.json covers it.
    Accepted,
    /// It would fail, but the old track is open or has been left.
    Waived,
    Allowed,
}

impl Severity {
    pub fn fails(self) -> bool {
        self <= Self::Unconfirmed
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Breaking => "breaking",
            Self::Unconfirmed => "unconfirmed",
            Self::Accepted => "accepted",
            Self::Waived => "waived",
            Self::Allowed => "allowed",
        }
    }
}

/// What tells one change from every other. accepted.json stores these strings, so they hold names
/// and shapes, and must stay the same in later versions of this tool.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub rule: Rule,
    /// Where the change is in the old contract. A released contract never changes, so this still
    /// holds after later renames.
    pub old_path: Rc<str>,
    /// What each contract has there.
    pub values: Pair<String>,
}

/// A message that the two contracts read differently.
#[derive(Clone, Debug, Serialize)]
pub struct Witness {
    /// It is set if the bytes are a frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    pub payload: String,
    pub hex: String,
    pub old: Reading,
    pub new: Reading,
    /// What each contract makes of the part of the message that changed, for the text report.
    #[serde(skip)]
    pub shown: Pair<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reading {
    Reads(Box<RawValue>),
    Refuses(String),
}

impl Reading {
    /// A value that nests too deep for `serde_json` becomes `null`, so that it can parse the
    /// report.
    pub fn reads(json: Box<RawValue>) -> Self {
        let as_in_a_report = format!("[[[[[{json}]]]]]");
        match serde_json::from_str::<serde_json::Value>(&as_in_a_report) {
            Ok(_) => Self::Reads(json),
            Err(_) => Self::Reads(RawValue::NULL.to_owned()),
        }
    }
}

impl<'c> Finding<'c> {
    /// Records what each contract has at this position. That must say enough that any further edit
    /// there is another change.
    pub fn change(mut self, values: Pair<impl Display>) -> Self {
        self.changes[0].values = values.map(|value| value.to_string().replace('`', ""));
        self
    }

    /// Adds `detail` to what the new contract has at this position.
    pub fn detail(mut self, detail: &str) -> Self {
        self.changes[0].values.new += detail;
        self
    }

    pub fn verdicts(self, old_to_new: Verdict, new_to_old: Verdict) -> Self {
        Self { old_to_new, new_to_old, ..self }
    }

    pub fn api(self, change: impl Into<Option<ApiChange<'c>>>) -> Self {
        Self { api: Vec::from_iter(change.into()), ..self }
    }

    pub fn breaking(self, fix: &'static str) -> Self {
        Self { severity: Severity::Breaking, fix: Some(fix), ..self }
    }

    pub fn unconfirmed(self) -> Self {
        let fix = "if the value still means the same, accept the change; if not, keep the old \
                   name, and add the new value beside it";
        self.unconfirmed_with(fix)
    }

    pub fn unconfirmed_with(self, fix: &'static str) -> Self {
        Self { severity: Severity::Unconfirmed, fix: Some(fix), ..self }
    }

    pub fn allowed(self) -> Self {
        Self { severity: Severity::Allowed, fix: None, ..self }
    }

    /// Joins two findings about one edit. The more serious one supplies the text.
    pub fn merge(self, other: Self) -> Self {
        let (mut all, other) =
            if other.severity < self.severity { (other, self) } else { (self, other) };
        all.payloads.extend(other.payloads);
        all.documents.extend(other.documents);
        all.old_to_new = all.old_to_new.max(other.old_to_new);
        all.new_to_old = all.new_to_old.max(other.new_to_old);
        all.witness = all.witness.or(other.witness);
        if other.severity != Severity::Allowed {
            all.changes = all.changes.into_iter().chain(other.changes).unique().collect();
        }
        all
    }
}

/// Splits `items` into lists with equal keys, in the order of their first items.
pub fn grouped<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups = IndexMap::<K, Vec<T>>::new();
    items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values().collect()
}
