//! The state of comparing one payload in one format: what is found, and what is left to look at.

use std::collections::{HashSet, VecDeque};

use super::atoms::{self, Atom};
use super::finding::{Finding, Severity};
use super::members::{self, Label, Member};
use super::pair::{Pair, Side};
use super::rule::Rule;
use super::witness::{self, Target};
use crate::contract::{Checked, FieldId, Shape, TypeId};
use crate::value::{Codec, Route};

/// Says of an enum's name whether generated code lets it gain a variant.
pub type MayGrow<'a> = &'a dyn Fn(&str) -> bool;

/// The way to one place in each side's messages.
pub type Routes<'c> = Pair<Route<'c>>;

pub type Rows<'c> = Pair<Vec<Member<'c>>>;

/// Two members that lie at the same place on the wire.
pub struct Task<'c> {
    pub members: Pair<Member<'c>>,
    pub routes: Routes<'c>,
}

/// All that decides what a task finds.
#[derive(PartialEq, Eq, Hash)]
struct Meeting<'c> {
    shapes: Pair<&'c Shape>,
    /// Findings point into the new contract, so the old field makes no difference.
    new_field: Option<FieldId>,
    /// A blocked task gives no witness, so it must not stand in for one that does.
    is_blocked: bool,
}

pub struct Comparison<'c> {
    payload: &'c str,
    pub codecs: Pair<Codec<'c>>,
    pub contracts: Pair<&'c Checked>,
    pub format: u16,
    pub may_grow: MayGrow<'c>,
    /// First in, first out, so each place is found by its shortest route and has a short witness.
    open: VecDeque<Task<'c>>,
    /// Tasks beside a part that has no values. No message takes their routes, so they come last,
    /// when any other route to the same types has had its chance to give a witness.
    blocked: VecDeque<Task<'c>>,
    only_blocked_remain: bool,
    /// Meeting the same shapes in the same field again adds nothing.
    queued: HashSet<Meeting<'c>>,
    /// Nor does meeting the same types, which ends recursion.
    entered: HashSet<Pair<TypeId>>,
    pub findings: Vec<Finding>,
}

impl<'c> Comparison<'c> {
    pub fn new(
        payload: &'c str,
        codecs: Pair<Codec<'c>>,
        format: u16,
        may_grow: MayGrow<'c>,
    ) -> Self {
        Self {
            payload,
            codecs,
            contracts: codecs.map(|codec| codec.contract),
            format,
            may_grow,
            open: VecDeque::new(),
            blocked: VecDeque::new(),
            only_blocked_remain: false,
            queued: HashSet::new(),
            entered: HashSet::new(),
            findings: Vec::new(),
        }
    }

    /// Makes a task of the members at each of `positions`.
    pub fn queue(
        &mut self,
        rows: &Rows<'c>,
        positions: impl IntoIterator<Item = Pair<usize>>,
        routes: &Routes<'c>,
    ) {
        let siblings = rows.as_ref().map(|row| members::shapes(row));
        let has_values =
            |side| siblings[side].iter().all(|shape| self.contracts[side].has_values(shape));
        let is_blocked = self.only_blocked_remain || !Side::BOTH.into_iter().all(has_values);
        for at in positions {
            let members = Pair::from_fn(|side| rows[side][at[side]].clone());
            let shapes = members.as_ref().map(|member| member.shape);
            if self.queued.insert(Meeting {
                shapes,
                new_field: members.new.label.field,
                is_blocked,
            }) {
                let routes = Pair::from_fn(|side| routes[side].among(&siblings[side], at[side]));
                let tasks = if is_blocked { &mut self.blocked } else { &mut self.open };
                tasks.push_back(Task { members, routes });
            }
        }
    }

    pub fn next_task(&mut self) -> Option<Task<'c>> {
        self.open.pop_front().or_else(|| {
            self.only_blocked_remain = true;
            self.blocked.pop_front()
        })
    }

    /// Returns whether these types meet for the first time.
    pub fn enter(&mut self, types: Pair<TypeId>) -> bool {
        self.entered.insert(types)
    }

    pub fn atoms(&self, side: Side, row: &[Member<'c>]) -> Vec<Atom<'c>> {
        atoms::of_row(self.contracts[side], row, self.format)
    }

    pub fn row_inside(&self, side: Side, member: &Member<'c>) -> Option<Vec<Member<'c>>> {
        member.row(self.contracts[side], self.format)
    }

    /// Reports a change that is never breaking.
    pub fn note(&mut self, rule: Rule, label: &Label, message: impl Into<String>) -> &mut Finding {
        self.findings.push_mut(label.finding(rule, message))
    }

    /// Reports a change. If it is breaking, its witness is for the first of `targets` that has one.
    pub fn report(&mut self, finding: Finding, targets: &[Target<'c>]) -> &mut Finding {
        let mut finding = finding.judged(self.codecs.old.version_field().is_some());
        if finding.severity == Severity::Breaking {
            let find = |target| witness::find(self.payload, self.codecs, self.format, target);
            finding.witness = targets.iter().find_map(find);
        }
        self.findings.push_mut(finding)
    }
}
