//! The state of comparing all messages: what is found, and what is left to look at.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::finding::Finding;
use super::members::{self, Label, Member};
use super::pair::{Pair, Side};
use super::places::{Place, PlaceId, Places, Way};
use super::rule::Rule;
use super::setting::{Routes, Setting};
use super::unchanged::Unchanged;
use super::witness::{Evidence, Target};
use crate::contract::{Checked, Shape};
use crate::source::Span;

/// What the generated code makes of an addition, which the wire alone does not tell.
#[derive(Clone, Copy)]
pub struct Additions<'a> {
    /// Whether the enum of this name can gain its new variants with no edit to code that uses it.
    pub may_grow: &'a dyn Fn(&str) -> bool,
    /// Whether this shape of the new contract gives a lifetime to whatever holds it.
    pub borrows: &'a dyn Fn(&Shape) -> bool,
}

pub type Rows<'c> = Pair<Vec<Member<'c>>>;

/// Two members that lie at the same place on the wire.
pub struct Task<'c> {
    pub members: Pair<Member<'c>>,
    pub routes: Routes<'c>,
    setting: Setting<'c>,
    place: PlaceId,
}

impl<'c> Task<'c> {
    pub fn shapes(&self) -> Pair<&'c Shape> {
        self.members.as_ref().map(|member| member.shape)
    }

    pub fn label(&self) -> &Label {
        &self.members.new.label
    }

    pub fn target(&self) -> Target<'c> {
        Target { routes: self.routes.clone(), shapes: self.shapes().map(|shape| vec![shape]) }
    }
}

/// The least goes first, so each place is compared by the route that makes the best witness.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    hindrance: Hindrance,
    /// The fewest bytes before it. Nothing that lies there can be the same change again.
    offset: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hindrance {
    #[default]
    None,
    /// Another change may throw the reader off before it gets there.
    BesideAChange,
    /// No message gets there at all.
    BesideNoValue,
}

/// All that decides what is found at a place.
#[derive(PartialEq, Eq, Hash)]
struct Meeting<'c> {
    shapes: Pair<&'c Shape>,
    /// Findings point into the new contract, so the old field makes no difference.
    label: Option<Span>,
    in_envelope: bool,
    /// Set only if the shapes have marks.
    format: Option<u16>,
    open_end: Option<Pair<bool>>,
}

/// A finding at one place. Others may find the same change again.
pub struct Found<'c> {
    pub finding: Finding,
    pub place: PlaceId,
    pub evidence: Option<Evidence<'c>>,
}

/// A type that stands where one of another name stood.
pub struct Replacement<'c> {
    pub types: Pair<&'c str>,
    pub label: Label,
    pub place: PlaceId,
    pub evidence: Evidence<'c>,
}

pub struct Comparison<'c> {
    pub contracts: Pair<&'c Checked>,
    pub unchanged: &'c Unchanged<'c>,
    pub additions: Additions<'c>,
    pub places: Places<'c>,
    /// Meeting the same shapes again adds nothing, which also ends recursion.
    met: HashMap<Meeting<'c>, PlaceId>,
    done: HashSet<PlaceId>,
    /// Tasks of one priority go in the order in which they came.
    open: BTreeMap<(Priority, usize), Task<'c>>,
    /// The place that is being compared.
    pub here: PlaceId,
    priority: Priority,
    pub found: Vec<Found<'c>>,
    pub replacements: Vec<Replacement<'c>>,
    /// The types that a finding already says have moved.
    pub moved_types: HashSet<&'c str>,
}

impl<'c> Comparison<'c> {
    pub fn new(
        contracts: Pair<&'c Checked>,
        unchanged: &'c Unchanged<'c>,
        additions: Additions<'c>,
    ) -> Self {
        Self {
            contracts,
            unchanged,
            additions,
            places: Places::default(),
            met: HashMap::new(),
            done: HashSet::new(),
            open: BTreeMap::new(),
            here: PlaceId::default(),
            priority: Priority::default(),
            found: Vec::new(),
            replacements: Vec::new(),
            moved_types: HashSet::new(),
        }
    }

    pub fn setting(&self) -> Setting<'c> {
        self.places.graph[self.here].setting
    }

    /// Goes to the start of a message. `payload` is its payload's position among all.
    pub fn start(&mut self, payload: usize, label: &Label, setting: Setting<'c>) {
        let root =
            Place { label: label.clone(), setting, routes: Routes::default(), is_type: true };
        (self.here, self.priority) = (self.places.graph.add_node(root), Priority::default());
        self.places.roots.push((self.here, payload));
    }

    /// Makes a task of the members at each of `positions`.
    pub fn queue(
        &mut self,
        rows: &Rows<'c>,
        positions: impl IntoIterator<Item = Pair<usize>>,
        routes: &Routes<'c>,
        hindrance: Hindrance,
    ) {
        let siblings = rows.as_ref().map(|row| members::shapes(row));
        let offsets = Pair::from_fn(|side| least_offsets(self.contracts[side], &siblings[side]));
        let of_row = if offsets.as_ref().map(Option::as_ref).both().is_some() {
            hindrance
        } else {
            Hindrance::BesideNoValue
        };
        let hindrance = of_row.max(self.priority.hindrance);
        for at in positions {
            let mut members = Pair::from_fn(|side| rows[side][at[side]].clone());
            let shapes = members.as_ref().map(|member| member.shape);
            if self.unchanged.covers(shapes) {
                continue;
            }
            let routes = Pair::from_fn(|side| routes[side].among(&siblings[side], at[side]));
            let levels = Pair::from_fn(|side| std::mem::take(&mut members[side].levels));
            let label = &members.new.label;
            let place =
                self.meet(shapes, Some(label.span), label, Way { levels, routes: routes.clone() });

            let before =
                Side::BOTH.map(|side| offsets[side].as_ref().map_or(0, |all| all[at[side]]));
            let offset = before.into_iter().fold(self.priority.offset, usize::saturating_add);
            let turn = (
                Priority { hindrance, offset: offset.saturating_add(1) },
                self.places.graph.edge_count(),
            );
            self.open.insert(turn, Task { members, routes, setting: self.setting(), place });
        }
    }

    pub fn next_task(&mut self) -> Option<Task<'c>> {
        loop {
            let ((priority, _), task) = self.open.pop_first()?;
            if self.done.insert(task.place) {
                let place = &mut self.places.graph[task.place];
                (place.setting, place.routes) = (task.setting, task.routes.clone());
                (self.here, self.priority) = (task.place, priority);
                return Some(task);
            }
        }
    }

    /// Goes to the definitions of two named types, and returns whether they are new to it.
    pub fn enter(&mut self, types: Pair<&'c Shape>, label: &Label) -> bool {
        self.here = self.meet(types.map(Shape::resolved), None, label, self.way_on());
        self.done.insert(self.here)
    }

    /// Compares one part of this place, such as a variant, as a place of its own.
    pub fn within(&mut self, label: &Label, compare: impl FnOnce(&mut Self)) {
        let (whole, way) = (self.here, self.way_on());
        self.here = self.add_place(label, &way, true);
        self.places.graph.add_edge(whole, self.here, way);
        compare(self);
        self.here = whole;
    }

    /// A way that takes no turn and enters nothing.
    fn way_on(&self) -> Way<'c> {
        Way { levels: Pair::default(), routes: self.places.graph[self.here].routes.clone() }
    }

    /// Adds `way` to the place where `shapes` meet: in the field at `field`, or else as types.
    fn meet(
        &mut self,
        shapes: Pair<&'c Shape>,
        field: Option<Span>,
        label: &Label,
        way: Way<'c>,
    ) -> PlaceId {
        let Setting { format, shared, .. } = self.setting();
        let has_marks =
            Side::BOTH.into_iter().any(|side| self.contracts[side].has_marks(shapes[side]));
        let (in_envelope, format) = (shared.is_some(), has_marks.then_some(format));
        let open_end = self.setting().open_end(&way.routes);
        let meeting = Meeting { shapes, label: field, in_envelope, format, open_end };
        let known = self.met.get(&meeting).copied();
        let place = known.unwrap_or_else(|| self.add_place(label, &way, field.is_none()));
        self.met.insert(meeting, place);
        self.places.graph.add_edge(self.here, place, way);
        place
    }

    fn add_place(&mut self, label: &Label, way: &Way<'c>, is_type: bool) -> PlaceId {
        let (label, setting, routes) = (label.clone(), self.setting(), way.routes.clone());
        self.places.graph.add_node(Place { label, setting, routes, is_type })
    }

    pub fn row_inside(&self, side: Side, member: &Member<'c>) -> Option<Vec<Member<'c>>> {
        member.row(self.contracts[side], self.setting().format)
    }

    /// Reports a change that is never breaking.
    pub fn note(&mut self, rule: Rule, label: &Label, message: impl Into<String>) -> &mut Finding {
        self.add(label.finding(rule, message), None)
    }

    /// Reports a change, with what shows it if it is breaking.
    pub fn report(&mut self, finding: Finding, evidence: Evidence<'c>) -> &mut Finding {
        self.add(finding.judged(self.setting().shared.is_some()), Some(evidence))
    }

    fn add(&mut self, finding: Finding, evidence: Option<Evidence<'c>>) -> &mut Finding {
        &mut self.found.push_mut(Found { finding, place: self.here, evidence }).finding
    }
}

/// The fewest bytes before each of `row`, unless one of them has no values.
fn least_offsets(contract: &Checked, row: &[&Shape]) -> Option<Vec<usize>> {
    let mut end = 0usize;
    let offsets = row.iter().map(|shape| {
        let next = end.saturating_add(contract.min_wire_len(shape)?);
        Some(std::mem::replace(&mut end, next))
    });
    offsets.collect()
}
