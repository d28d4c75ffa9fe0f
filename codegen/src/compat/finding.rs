//! What a comparison finds.

use std::fmt::Display;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::api_change::{ApiChange, ItemKind};
use super::pair::Pair;
use super::rule::{Rule, Terms, Verdict};
use crate::contract::{Checked, Item, Shape};
use crate::source::Span;

#[derive(Clone, Debug, Serialize)]
pub struct Finding<'c> {
    pub rule: Rule,
    pub severity: Severity,
    /// What changed, by its name in the new contract, such as `Node::Label.text`.
    pub path: String,
    pub message: String,
    /// The payloads whose messages the change affects.
    pub payloads: Vec<&'c str>,
    /// The registries whose files the change affects, and `ron` for other RON files.
    pub documents: Vec<&'c str>,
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
    pub old: String,
    pub new: String,
}

/// A position in one contract.
#[derive(Clone, Debug)]
pub struct Label {
    /// The nearest field, variant, type or payload, such as `Node::Label.text`.
    pub path: Rc<str>,
    /// Like `path`, but it also tells apart the positions inside a shape, such as `Line.ends.0.x`.
    pub exact_path: Rc<str>,
    pub span: Span,
}

impl Label {
    pub fn new(path: &str, span: Span) -> Self {
        let path = Rc::<str>::from(path);
        Self { exact_path: path.clone(), path, span }
    }

    pub fn of(item: &Item) -> Self {
        Self::new(&item.name, item.span)
    }

    /// The label of a variant or message, after `::`, or of a field, after `.`.
    pub fn member(&self, separator: &str, name: &str, span: Span) -> Self {
        let path = format!("{}{separator}{name}", self.path).into();
        Self { path, span, ..self.inside(format_args!("{separator}{name}")) }
    }

    /// The label of an unnamed position inside this one, such as `.0` of a tuple.
    pub fn inside(&self, suffix: impl Display) -> Self {
        Self { exact_path: format!("{}{suffix}", self.exact_path).into(), ..self.clone() }
    }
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
    /// A value that nests too deep for `serde_json` becomes `null`, so that it can parse the report.
    pub fn reads(json: Box<RawValue>) -> Self {
        let as_in_a_report = format!("[[[[[{json}]]]]]");
        match serde_json::from_str::<serde_json::Value>(&as_in_a_report) {
            Ok(_) => Self::Reads(json),
            Err(_) => Self::Reads(RawValue::NULL.to_owned()),
        }
    }
}

impl<'c> Finding<'c> {
    /// A finding with its rule's usual severity and verdicts.
    pub fn new(rule: Rule, labels: Pair<&Label>, message: impl Into<String>) -> Self {
        let Terms { old_to_new, new_to_old, fix, .. } = rule.terms();
        let old_path = labels.old.exact_path.clone();
        Self {
            rule,
            severity: if fix.is_some() { Severity::Breaking } else { Severity::Allowed },
            path: labels.new.path.to_string(),
            message: message.into(),
            payloads: Vec::new(),
            documents: Vec::new(),
            old_to_new,
            new_to_old,
            fix,
            witness: None,
            why: None,
            api: Vec::new(),
            changes: vec![Change { rule, old_path, old: String::new(), new: String::new() }],
            span: labels.new.span,
        }
    }

    /// A finding about something that only the new contract has.
    pub fn added(rule: Rule, label: &Label, message: impl Into<String>) -> Self {
        Self::new(rule, Pair { old: label, new: label }, message)
    }

    /// A finding about something that only the old contract has. `span` is that of its holder in
    /// the new contract.
    pub fn removed(rule: Rule, old: &Label, span: Span, message: impl Into<String>) -> Self {
        let new = &Label { span, ..old.clone() };
        Self::new(rule, Pair { old, new }, message).with_api(ApiChange::Restructured)
    }

    /// A finding that says "its `what` was A, and is now B".
    pub fn changed(
        rule: Rule,
        labels: Pair<&Label>,
        what: &str,
        values: Pair<impl Display>,
    ) -> Self {
        let message = format!("its {what} was {}, and is now {}", values.old, values.new);
        Self::new(rule, labels, message).with_change(values)
    }

    /// A finding that says "`A` is now `B`" of two shapes.
    pub fn of_shapes(
        rule: Rule,
        labels: Pair<&Label>,
        contracts: Pair<&Checked>,
        shapes: Pair<&'c Shape>,
    ) -> Self {
        let spelled = Pair::from_fn(|side| contracts[side].spell(shapes[side]));
        let message = match &spelled {
            Pair { old, new } if old == new => format!("`{old}` is now another kind of type"),
            Pair { old, new } => format!("`{old}` is now `{new}`"),
        };
        Self::new(rule, labels, message).with_change(spelled).with_api(ApiChange::Shape(shapes))
    }

    /// A finding that says "it was called `A`".
    pub fn renamed(labels: Pair<&Label>, kind: ItemKind, items: Pair<&'c Item>) -> Self {
        let finding =
            Self::new(Rule::Renamed, labels, format!("it was called `{}`", items.old.name));
        finding.with_change(items.map(|item| &item.name)).with_api(ApiChange::Renamed(kind, items))
    }

    /// Records what each contract has at this position. It must say enough that any further edit
    /// there is another change.
    pub fn with_change(mut self, values: Pair<impl Display>) -> Self {
        self.changes[0].old = values.old.to_string().replace('`', "");
        self.changes[0].new = values.new.to_string().replace('`', "");
        self
    }

    pub fn with_verdicts(self, old_to_new: Verdict, new_to_old: Verdict) -> Self {
        Self { old_to_new, new_to_old, ..self }
    }

    pub fn with_api(mut self, change: ApiChange<'c>) -> Self {
        self.api.push(change);
        self
    }

    pub fn breaking(self, fix: &'static str) -> Self {
        Self { severity: Severity::Breaking, fix: Some(fix), ..self }
    }

    pub fn unconfirmed(self) -> Self {
        let fix = "if the value still means the same, accept the change; if not, keep the old name, \
                   and add the new value beside it";
        Self { severity: Severity::Unconfirmed, fix: Some(fix), ..self }
    }

    pub fn allowed(self) -> Self {
        Self { severity: Severity::Allowed, fix: None, ..self }
    }
}
