//! The state of the walk through the old and new messages, side by side.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::finding::{Finding, Label};
use super::graph::{Edge, Graph, Node, NodeId};
use super::layout::Layout;
use super::member::{Distance, Member, Name, PathName};
use super::pair::{Pair, Side};
use super::payload_pair::{PayloadPair, Target};
use super::shape_kind::ShapeKind;
use super::spelling::Spelling;
use super::witness::Evidence;
use crate::contract::{Checked, Envelope, Form, Shape, TypeId};
use crate::source::Span;

pub type Members<'c> = Pair<Member<'c>>;

pub struct Walk<'a, 'c> {
    pub contracts: Pair<&'c Checked>,
    pub spelling: &'a Spelling,
    pub layouts: Pair<Layout<'c>>,
    pub graph: Graph<'c>,
    /// The node that is being compared.
    pub here: NodeId,
    pub found: Vec<Found<'c>>,
    pub lost_names: Vec<LostName<'c>>,
    /// The names that some value has in the new contract and lacked in the old one.
    pub gained_names: Vec<(Name<'c>, NodeId)>,
    /// The nodes so far, each with the formats in which it is compared.
    nodes: HashMap<NodeKey, Vec<(Envelope, NodeId)>>,
    compared: HashSet<NodeId>,
    /// The nodes left to compare, nearest first and then in the order in which they were found.
    queue: BTreeMap<(Distance, usize), (NodeId, PayloadPair<'c>, Members<'c>)>,
}

/// A finding at one node. Other nodes may find the same change again.
pub struct Found<'c> {
    pub finding: Finding<'c>,
    pub node: NodeId,
    pub evidence: Option<Evidence<'c>>,
}

/// A name that a value had in the old contract, and lacks in the new one.
pub struct LostName<'c> {
    pub old: PathName<'c>,
    /// The new names of the same kind that stand in its place on the value's path.
    pub replacements: Vec<PathName<'c>>,
    /// Where the value is in the new contract.
    pub label: Label,
    pub node: NodeId,
    pub evidence: Evidence<'c>,
}

/// Everything except the formats that decides what is found at a node.
#[derive(PartialEq, Eq, Hash)]
struct NodeKey {
    shapes: ShapesKey,
    is_in_envelope: bool,
    ignores_what_follows: Option<Pair<bool>>,
}

#[derive(PartialEq, Eq, Hash)]
enum ShapesKey {
    Types(Pair<TypeId>),
    /// A container has no name, so it is known by the field that has it and by its shape's address.
    Containers(Pair<(Span, *const Shape)>),
}

impl<'a, 'c> Walk<'a, 'c> {
    pub fn new(contracts: Pair<&'c Checked>, spelling: &'a Spelling) -> Self {
        Self {
            contracts,
            spelling,
            layouts: contracts.map(Layout::new),
            graph: Graph::new(),
            here: NodeId::default(),
            found: Vec::new(),
            lost_names: Vec::new(),
            gained_names: Vec::new(),
            nodes: HashMap::new(),
            compared: HashSet::new(),
            queue: BTreeMap::new(),
        }
    }

    pub fn payload(&self) -> PayloadPair<'c> {
        self.graph[self.here].payload
    }

    pub fn add_node(&mut self, payload: PayloadPair<'c>) -> NodeId {
        self.graph.add_node(Node { payload, routes: Pair::default(), unbounded: None })
    }

    /// Queues the contents of two types or containers. Each pair has one node, which ends recursion.
    pub fn queue(&mut self, members: Members<'c>) {
        let payload = self.payload();
        let target = target(&members);
        let shapes = members.as_ref().map(|member| member.shape);
        let key = NodeKey {
            shapes: match shapes.map(Shape::type_id).both() {
                Some(ids) => ShapesKey::Types(ids),
                None => ShapesKey::Containers(
                    members.as_ref().map(|it| (it.label.span, &raw const *it.shape)),
                ),
            },
            is_in_envelope: payload.shared_formats().is_some(),
            ignores_what_follows: payload.ignores_what_follows(&target),
        };
        let formats = if self.has_marks(&members) { members.old.formats } else { Envelope::ALL };
        let mut known = self.nodes.get(&key).into_iter().flatten();
        let known = known.find(|(wider, _)| wider.shared_with(formats) == Some(formats));
        let node = known.map(|(_, node)| *node).unwrap_or_else(|| {
            let node = self.add_node(payload);
            self.nodes.entry(key).or_default().push((formats, node));
            node
        });
        let labels = members.as_ref().map(|member| member.label.clone());
        let levels = members.as_ref().map(|member| member.levels);
        let edge = self.graph.add_edge(self.here, node, Edge { labels, target, levels });
        if !self.compared.contains(&node) {
            let distance = members.old.distance.max(members.new.distance);
            self.queue.insert((distance, edge.index()), (node, payload, members));
        }
    }

    /// Goes to the next queued node, and returns its members.
    pub fn next_node(&mut self) -> Option<Members<'c>> {
        let mut queued = std::iter::from_fn(|| self.queue.pop_first());
        let (_, (node, payload, members)) =
            queued.find(|(_, (node, ..))| self.compared.insert(*node))?;
        let shapes = members.as_ref().map(|member| member.shape);
        let unbounded =
            shapes.map(|it| matches!(it.form(), Form::Repetition(_, None)).then_some(it));
        let routes = members.as_ref().map(|member| member.route.clone());
        self.graph[node] = Node { payload, routes, unbounded: unbounded.both() };
        self.here = node;
        Some(members.map(|member| Member { levels: 0, ..member }))
    }

    pub fn kinds(&self, members: &Members<'c>) -> Pair<ShapeKind> {
        Pair::from_fn(|side| ShapeKind::of(self.contracts[side], members[side].shape))
    }

    pub fn has_marks(&self, members: &Members<'c>) -> bool {
        Side::BOTH.into_iter().any(|side| self.contracts[side].has_marks(members[side].shape))
    }

    /// Reports a finding that needs no witness.
    pub fn note(&mut self, finding: Finding<'c>) {
        self.found.push(Found { finding, node: self.here, evidence: None });
    }

    /// Reports a change to the bytes, by the stricter rules for a released format if the current
    /// node is in an envelope. `evidence` says how to find a witness if the change is breaking.
    pub fn report(&mut self, finding: Finding<'c>, evidence: Evidence<'c>) {
        let finding = match self.payload().shared_formats().and(finding.rule.fix_in_envelope()) {
            Some(fix) => finding.breaking(fix),
            None => finding,
        };
        self.found.push(Found { finding, node: self.here, evidence: Some(evidence) });
    }

    /// Runs `compare`, and returns whether it found nothing that may fail the gate.
    pub fn is_harmless(&mut self, compare: impl FnOnce(&mut Self)) -> bool {
        let found = self.found.len();
        let lost = self.lost_names.len();
        compare(self);
        self.lost_names.len() == lost
            && !self.found[found..].iter().any(|it| it.finding.severity.fails())
    }
}

pub fn labels<'m>(members: &'m Members<'_>) -> Pair<&'m Label> {
    members.as_ref().map(|member| &member.label)
}

/// Where `members` are in messages of the latest format that has the old one.
pub fn target<'c>(members: &Members<'c>) -> Target<'c> {
    Target {
        routes: members.as_ref().map(|member| member.route.clone()),
        shapes: members.as_ref().map(|member| vec![member.shape]),
        format: members.old.formats.current,
    }
}
