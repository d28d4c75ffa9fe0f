//! Labels, which say where in a contract a finding is, and making the findings at them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::rc::Rc;

use super::api_change::{ApiChange, ItemKind};
use super::finding::{Change, Finding, Severity};
use super::pair::Pair;
use super::rule::{Rule, Terms};
use crate::contract::{Checked, Item, Shape};
use crate::source::Span;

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
        Self { path: path.into(), exact_path: path.into(), span }
    }

    pub fn of(item: &Item) -> Self {
        Self::new(&item.name, item.span)
    }

    /// The label of a field, variant or flag inside this one.
    pub fn member(&self, kind: ItemKind, item: &Item) -> Self {
        let suffix = format!("{}{}", if kind == ItemKind::Field { "." } else { "::" }, item.name);
        Self {
            path: format!("{}{suffix}", self.path).into(),
            span: item.span,
            ..self.inside(&suffix)
        }
    }

    /// The label of an unnamed position inside this one, such as `.0` of a tuple.
    pub fn inside(&self, suffix: &str) -> Self {
        Self { exact_path: format!("{}{suffix}", self.exact_path).into(), ..self.clone() }
    }

    /// A finding about something that only the new contract has.
    pub fn added<'c>(&self, rule: Rule) -> Finding<'c> {
        Pair { old: self.clone(), new: self.clone() }.finding(rule, "it is new")
    }

    /// A finding about something that only the old contract has. `span` is that of its holder in
    /// the new contract.
    pub fn removed<'c>(&self, rule: Rule, span: Span) -> Finding<'c> {
        let labels = Pair { old: self.clone(), new: Self { span, ..self.clone() } };
        labels.finding(rule, "it is removed").api(ApiChange::Restructured)
    }
}

impl<'c> Pair<Label> {
    /// A finding with its rule's usual severity and verdicts.
    pub fn finding(&self, rule: Rule, message: impl Into<String>) -> Finding<'c> {
        let Terms { old_to_new, new_to_old, fix, .. } = rule.terms();
        let old_path = self.old.exact_path.clone();
        Finding {
            rule,
            severity: if fix.is_some() { Severity::Breaking } else { Severity::Allowed },
            path: self.new.path.to_string(),
            message: message.into(),
            payloads: BTreeSet::new(),
            documents: BTreeSet::new(),
            old_to_new,
            new_to_old,
            fix,
            witness: None,
            why: None,
            api: Vec::new(),
            changes: vec![Change { rule, old_path, values: Pair::default() }],
            span: self.new.span,
        }
    }

    /// A finding that says "its `what` was A, and is now B", if the two differ.
    pub fn changed(
        &self,
        rule: Rule,
        what: &str,
        values: Pair<impl Display + PartialEq>,
    ) -> Option<Finding<'c>> {
        let Pair { old, new } = Some(&values).filter(|values| values.differs())?;
        Some(self.finding(rule, format!("its {what} was {old}, and is now {new}")).change(values))
    }

    /// A finding that says "it was called `A`", if the names differ.
    pub fn renamed(&self, kind: ItemKind, items: Pair<&'c Item>) -> Option<Finding<'c>> {
        let names = Some(items.map(|item| &item.name)).filter(Pair::differs)?;
        let finding = self.finding(Rule::Renamed, format!("it was called `{}`", names.old));
        Some(finding.change(names).api(ApiChange::Renamed(kind, items)))
    }

    /// A finding that says "`A` is now `B`" of two shapes.
    pub fn reshaped(
        &self,
        rule: Rule,
        contracts: Pair<&Checked>,
        shapes: Pair<&'c Shape>,
    ) -> Finding<'c> {
        let spelled = Pair::from_fn(|side| contracts[side].spell(shapes[side]));
        let new =
            if spelled.differs() { &format!("`{}`", spelled.new) } else { "another kind of type" };
        let finding = self.finding(rule, format!("`{}` is now {new}", spelled.old));
        finding.change(spelled).api(ApiChange::Shape(shapes))
    }

    pub fn members(&self, kind: ItemKind, items: Pair<&Item>) -> Self {
        Pair::from_fn(|side| self[side].member(kind, items[side]))
    }

    /// The labels for a finding about `item`, which only the new one of these holders has.
    pub fn with_added(&self, item: Label) -> Self {
        Self { old: self.old.clone(), new: item }
    }
}

/// Puts a name or value in backticks for a message, or says `none`.
pub fn quoted(value: Option<impl Display>) -> String {
    value.map_or("none".into(), |value| format!("`{value}`"))
}
