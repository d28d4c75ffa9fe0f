//! The graph of what was compared. A node is a payload, a header, or a pair of types or containers.
//! An edge leads from a node to one that it holds.
//!
//! Each node is compared once, however many payloads hold it. The graph then says which those are.

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};

use super::label::Label;
use super::pair::Pair;
use super::payload_pair::{PayloadPair, Target};
use crate::contract::Shape;
use crate::value::Route;

pub type NodeId = NodeIndex;
pub type Graph<'c> = DiGraph<Node<'c>, Edge<'c>>;

pub struct Node<'c> {
    /// The payload in whose messages this node was compared, and the route to it there.
    pub payload: PayloadPair<'c>,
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

/// Lists `starts`, and each node that they lead to in `direction` through nodes that pass `enters`.
pub fn reach(
    graph: &Graph<'_>,
    starts: &[NodeId],
    direction: Direction,
    enters: fn(&Node<'_>) -> bool,
) -> Vec<NodeId> {
    let mut is_found = vec![false; graph.node_count()];
    let mut is_new = |id: &NodeId| !std::mem::replace(&mut is_found[id.index()], true);
    let mut found: Vec<_> = starts.iter().copied().filter(&mut is_new).collect();
    let mut next = 0;
    while let Some(&id) = found.get(next) {
        let neighbours = graph.neighbors_directed(id, direction);
        found.extend(neighbours.filter(|id| enters(&graph[*id]) && is_new(id)));
        next += 1;
    }
    found
}
