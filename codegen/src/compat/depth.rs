//! Finding messages that one contract reads, and that nest past the depth limit in the other.
//!
//! Each value of a recursive type is one level. So a wrapper on a cycle keeps every byte, and still
//! makes the same message deeper.

use std::collections::{BTreeSet, HashMap};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::EdgeIndex;
use petgraph::visit::EdgeRef;

use super::finding::Finding;
use super::graph::NodeId;
use super::pair::{Pair, Side};
use super::payload_pair::Target;
use super::rule::{Rule, Verdict};
use super::walk::Walk;
use super::witness::Evidence;
use crate::runtime::wire::Limits;

const LIMIT: usize = Limits::DEFAULT.max_depth;

/// An edge of the graph, as one message takes it.
#[derive(Clone, Copy)]
struct Hop {
    edge: EdgeIndex,
    from: NodeId,
    to: NodeId,
    /// How many more levels the reader has counted than the writer, before and after the edge.
    excess: [isize; 2],
}

impl<'c> Walk<'_, 'c> {
    pub fn compare_depths(&mut self) {
        let cycles = kosaraju_scc(&self.graph).into_iter().enumerate();
        let cycle_of: HashMap<_, _> =
            cycles.flat_map(|(cycle, ids)| ids.into_iter().map(move |id| (id, cycle))).collect();
        // Look at the edges on cycles alone first, since a level that is added once could hide
        // them.
        let mut blamed = BTreeSet::new();
        let mut is_deepened = false;
        loop {
            let counts =
                |edge, from, to| !blamed.contains(&edge) && cycle_of[&from] == cycle_of[&to];
            let Some((levels, path)) = shallowest_refused(self, Side::Old, counts) else {
                break;
            };
            let round = costly_round(&path);
            let Some(cause) = first_costly_hop(round.unwrap_or(&path)) else { break };
            blamed.insert(cause.edge);
            if round.is_some() {
                let message = format!(
                    "each step of this recursion now counts as more levels, so an old message with \
                     {levels} levels now exceeds the depth limit of {LIMIT}"
                );
                let finding = self.depth_finding(cause, message).breaking(
                    "keep the recursive types grouped as they were, or move to a new track",
                );
                self.report(finding, self.evidence_along(&path));
                is_deepened = true;
            }
        }
        let shifts = [
            (Side::Old, "more", Verdict::Refused, Verdict::Safe),
            (Side::New, "fewer", Verdict::Safe, Verdict::Refused),
        ];
        for (writer, more, old_to_new, new_to_old) in shifts.into_iter().skip(is_deepened.into()) {
            let Some((_, path)) = shallowest_refused(self, writer, |_, _, _| true) else {
                continue;
            };
            let Some(cause) = first_costly_hop(costly_round(&path).unwrap_or(&path)) else {
                continue;
            };
            let message = format!(
                "the same messages now count {more} levels towards the depth limit of {LIMIT}"
            );
            let finding = self.depth_finding(cause, message);
            self.note(finding.verdicts(old_to_new, new_to_old));
        }
    }

    /// Goes to the node that `cause` leaves, and makes a finding about its edge.
    fn depth_finding(&mut self, cause: Hop, message: String) -> Finding<'c> {
        self.here = cause.from;
        let edge = &self.graph[cause.edge];
        edge.labels.finding(Rule::DepthChanged, message).change(edge.levels)
    }

    fn evidence_along(&self, path: &[Hop]) -> Evidence<'c> {
        let first = &self.graph[path[0].edge].target;
        let target = path[1..].iter().fold(first.clone(), |so_far, hop| {
            let start = &self.graph[hop.from].routes;
            let end = &self.graph[hop.edge].target;
            let routes =
                Pair::from_fn(|side| so_far.routes[side].extended(&start[side], &end.routes[side]));
            Target { routes, shapes: end.shapes.clone(), format: so_far.format.min(end.format) }
        });
        Evidence::Depth(target, self.graph[path[0].from].payload)
    }
}

/// The path of the shallowest message from `writer` that is too deep for the other contract, with
/// the number of levels that the writer counts in it.
///
/// An edge that fails `counts` is taken to cost the reader as many levels as it costs the writer.
fn shallowest_refused(
    Walk { graph, root_count, .. }: &Walk<'_, '_>,
    writer: Side,
    counts: impl Fn(EdgeIndex, NodeId, NodeId) -> bool,
) -> Option<(usize, Vec<Hop>)> {
    let reader = writer.other();
    graph.edge_references().find(|it| {
        it.weight().levels[reader] > it.weight().levels[writer]
            && counts(it.id(), it.source(), it.target())
    })?;
    let starts = graph.node_indices().take(*root_count).map(|root| (0, root));
    // For the writer's count of levels at a node: the reader's greatest count there, and the hop
    // that gave it, with the writer's count before that hop.
    let mut deepest: HashMap<_, (usize, Option<(usize, Hop)>)> =
        starts.clone().map(|at| (at, (0, None))).collect();
    let mut todo: BTreeSet<_> = starts.collect();
    while let Some(at @ (written, from)) = todo.pop_first() {
        let (read, last_hop) = deepest[&at];
        if read > LIMIT {
            let hops =
                std::iter::successors(last_hop, |(before, hop)| deepest[&(*before, hop.from)].1);
            let mut path: Vec<_> = hops.map(|(_, hop)| hop).collect();
            path.reverse();
            return Some((written, path));
        }
        for edge in graph.edges(from) {
            let levels = edge.weight().levels;
            let to = edge.target();
            let next = (written + levels[writer], to);
            let next_read =
                read + levels[if counts(edge.id(), from, to) { reader } else { writer }];
            if next.0 <= LIMIT && deepest.get(&next).is_none_or(|(known, _)| *known < next_read) {
                let excess = [(read, written), (next_read, next.0)]
                    .map(|(a, b)| a.cast_signed() - b.cast_signed());
                deepest.insert(
                    next,
                    (next_read, Some((written, Hop { edge: edge.id(), from, to, excess }))),
                );
                todo.insert(next);
            }
        }
    }
    None
}

/// A stretch of `path` that ends at the node where it starts, and costs the reader more levels than
/// the writer.
fn costly_round(path: &[Hop]) -> Option<&[Hop]> {
    let mut left_at = HashMap::new();
    path.iter().enumerate().find_map(|(end, hop)| {
        left_at.insert(hop.from, end);
        let start = *left_at.get(&hop.to)?;
        (hop.excess[1] > path[start].excess[0]).then(|| &path[start..=end])
    })
}

fn first_costly_hop(hops: &[Hop]) -> Option<Hop> {
    hops.iter().copied().find(|hop| hop.excess[1] > hop.excess[0])
}
