//! The graph of what was compared. A node is a payload, or a pair of types or containers. An edge
//! leads from a node to one that it holds.
//!
//! Each node is compared once, however many payloads hold it. The graph then says which those are.

use std::collections::BTreeSet;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};

use super::finding::Label;
use super::pair::Pair;
use super::payload_pair::{PayloadPair, Target};
use crate::contract::Shape;
use crate::value::Route;

pub type NodeId = NodeIndex;
pub type Graph<'c> = DiGraph<Node<'c>, Edge<'c>>;

pub struct Node<'c> {
    /// The payload in whose messages this node was compared.
    pub payload: PayloadPair<'c>,
    /// The route to this node in those messages.
    pub routes: Pair<Route<'c>>,
    /// The shapes, if this node is a list, set or map that has no bound in either contract.
    pub unbounded: Option<Pair<&'c Shape>>,
}

pub struct Edge<'c> {
    /// The member that holds the node that the edge leads to.
    pub labels: Pair<Label>,
    /// Where that member is. Its routes start with those of the node that the edge leaves.
    pub target: Target<'c>,
    /// How many recursive types each contract enters along the edge.
    pub levels: Pair<usize>,
}

/// Lists `starts`, and each node that is reached from them in `direction` without entering a node
/// that fails `may_enter`.
pub fn reach(
    graph: &Graph<'_>,
    starts: impl IntoIterator<Item = NodeId>,
    direction: Direction,
    may_enter: impl Fn(&Node<'_>) -> bool,
) -> Vec<NodeId> {
    let mut is_found = vec![false; graph.node_count()];
    let mut is_new = |id: &NodeId| !std::mem::replace(&mut is_found[id.index()], true);
    let mut found: Vec<_> = starts.into_iter().filter(&mut is_new).collect();
    let mut next = 0;
    while let Some(&id) = found.get(next) {
        let neighbours = graph.neighbors_directed(id, direction);
        found.extend(neighbours.filter(|id| may_enter(&graph[*id]) && is_new(id)));
        next += 1;
    }
    found
}

/// The nodes of the payloads and headers that hold any of `nodes`. They are the first `root_count`
/// nodes of the graph.
pub fn roots_of(
    graph: &Graph<'_>,
    root_count: usize,
    nodes: impl IntoIterator<Item = NodeId>,
) -> BTreeSet<NodeId> {
    let holders = reach(graph, nodes, Direction::Incoming, |_| true);
    holders.into_iter().filter(|id| id.index() < root_count).collect()
}
