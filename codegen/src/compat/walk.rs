//! The state of the walk through the old and new messages, side by side.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use petgraph::Direction;

use super::finding::Finding;
use super::graph::{self, Edge, Graph, Node, NodeId};
use super::label::Label;
use super::layout::Layout;
use super::member::{Distance, Member, Members, Name, PathName};
use super::pair::{Pair, Side};
use super::payload_pair::PayloadPair;
use super::quantity::QuantityKey;
use super::spelling::Spelling;
use super::witness::Evidence;
use crate::contract::{Checked, Envelope, Form, Shape, TypeId};
use crate::source::Span;

pub struct Walk<'a, 'c> {
    pub contracts: Pair<&'c Checked>,
    pub spelling: &'a Spelling,
    pub layouts: Pair<Layout<'c>>,
    pub graph: Graph<'c>,
    /// How many of the graph's first nodes are payloads and headers.
    pub root_count: usize,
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
    /// Two types. A container has no name, so it is known by its field and its shape's address.
    shapes: Result<Pair<TypeId>, Pair<(Span, *const Shape)>>,
    quantities: QuantityKey,
    is_in_envelope: bool,
    ignores_what_follows: Option<Pair<bool>>,
}

impl<'a, 'c> Walk<'a, 'c> {
    pub fn new(
        contracts: Pair<&'c Checked>,
        spelling: &'a Spelling,
        roots: impl Iterator<Item = PayloadPair<'c>>,
    ) -> Self {
        let mut graph = Graph::new();
        let roots = roots.map(|payload| Node { payload, routes: Pair::default(), unbounded: None });
        Self {
            contracts,
            spelling,
            layouts: contracts.map(Layout::new),
            root_count: roots.map(|root| graph.add_node(root)).count(),
            graph,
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

    /// The indexes of the payloads and headers that hold any of `nodes`.
    pub fn roots_of(&self, nodes: &[NodeId]) -> BTreeSet<usize> {
        let holders = graph::reach(&self.graph, nodes, Direction::Incoming, |_| true).into_iter();
        holders.map(NodeId::index).filter(|index| *index < self.root_count).collect()
    }

    /// Queues the contents of two types or containers. Each pair has one node, which ends
    /// recursion. `labels` are those of the members with their wrappers.
    pub fn queue(&mut self, members: Members<'c>, labels: Pair<Label>) {
        let payload = self.payload();
        let target = members.target();
        let addresses = members.as_ref().map(|it| (it.label.span, &raw const *it.shape));
        let key = NodeKey {
            shapes: members.type_ids().ok_or(addresses),
            quantities: members.quantities().key(),
            is_in_envelope: payload.shared_formats().is_some(),
            ignores_what_follows: payload.ignores_what_follows(&target),
        };
        let formats = if self.has_marks(&members) { members.old.formats } else { Envelope::ALL };
        let known = self.nodes.entry(key).or_default();
        let covering = known.iter().find(|(wider, _)| wider.shared_with(formats) == Some(formats));
        let (node_formats, node) = covering.copied().unwrap_or_else(|| {
            let node = Node { payload, routes: Pair::default(), unbounded: None };
            *known.push_mut((formats, self.graph.add_node(node)))
        });
        let levels = members.as_ref().map(|member| member.levels);
        let edge = self.graph.add_edge(self.here, node, Edge { labels, target, levels });
        // The node must be compared in all its formats, so skip a use that only some of them have.
        if node_formats == formats && !self.compared.contains(&node) {
            let distance = members.old.distance.max(members.new.distance);
            self.queue.insert((distance, edge.index()), (node, payload, members));
        }
    }

    /// Goes to the next queued node, and returns its members.
    pub fn next_node(&mut self) -> Option<Members<'c>> {
        let mut queued = std::iter::from_fn(|| Some(self.queue.pop_first()?.1));
        let (node, payload, members) = queued.find(|(node, ..)| self.compared.insert(*node))?;
        let is_unbounded = |it: &&Shape| matches!(it.form(), Form::Repetition(_, None));
        let unbounded = members.shapes().map(|shape| Some(shape).filter(is_unbounded)).both();
        self.graph[node] = Node { payload, routes: members.target().routes, unbounded };
        self.here = node;
        Some(members.map(|member| Member { levels: 0, ..member }))
    }

    pub fn has_marks(&self, members: &Members<'c>) -> bool {
        Side::BOTH.into_iter().any(|side| self.contracts[side].has_marks(members[side].shape))
    }

    /// Reports a finding, if there is one, that needs no witness.
    pub fn note(&mut self, finding: impl Into<Option<Finding<'c>>>) {
        let node = self.here;
        self.found.extend(finding.into().map(|finding| Found { finding, node, evidence: None }));
    }

    /// Reports a change to the bytes, by the stricter rules for a released format if the current
    /// node is in an envelope. `evidence` says how to find a witness if the change is breaking.
    pub fn report(&mut self, mut finding: Finding<'c>, evidence: Evidence<'c>) {
        if let Some(fix) = self.payload().shared_formats().and(finding.rule.fix_in_envelope()) {
            finding = finding.breaking(fix);
        }
        self.found.push(Found { finding, node: self.here, evidence: Some(evidence) });
    }

    /// Runs `compare`, and returns whether it found nothing that may fail the gate.
    pub fn is_harmless(&mut self, compare: impl FnOnce(&mut Self)) -> bool {
        let found = self.found.len();
        let lost = self.lost_names.len();
        compare(self);
        let fails = self.found[found..].iter().any(|it| it.finding.severity.fails());
        !fails && self.lost_names.len() == lost
    }
}
