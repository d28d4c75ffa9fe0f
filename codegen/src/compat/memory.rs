//! Finding old messages that an allowed change pushes past the memory limit of Rust's reader.
//!
//! A bounded shape or an enum takes its full size in memory, whatever it holds. So when one grows,
//! a long list of them needs more memory for the same bytes.

use std::collections::HashMap;

use petgraph::Direction;

use super::finding::Severity;
use super::graph::{self, NodeId};
use super::pair::{Pair, Side};
use super::rule::{Rule, Verdict};
use super::walk::{Found, Walk};
use crate::contract::Shape;
use crate::runtime::wire::Limits;

/// Gives the bytes of memory that Rust's reader takes for each entry of a contract's list, set or
/// map. It gives `None` if that contract has no Rust reader with a heap.
pub type EntrySize<'a> = &'a dyn Fn(Side, &Shape) -> Option<usize>;

const GROWING: [Rule; 4] =
    [Rule::BoundRaised, Rule::VariantAdded, Rule::PendingDescribed, Rule::FormatAdded];

impl<'c> Walk<'_, 'c> {
    pub fn note_memory_growth(&mut self, entry_size: EntrySize<'_>) {
        let may_grow = |it: &Found<'_>| {
            it.finding.severity == Severity::Allowed && GROWING.contains(&it.finding.rule)
        };
        if !self.found.iter().any(may_grow) {
            return;
        }
        // The length of the shortest old message that is now refused, by each node that may be the cause.
        let mut refused = HashMap::<NodeId, usize>::new();
        let mut refused_by_root = HashMap::<NodeId, usize>::new();
        for id in self.graph.node_indices() {
            let Some(bytes) =
                self.graph[id].unbounded.and_then(|it| self.shortest_refused(it, entry_size))
            else {
                continue;
            };
            let inline =
                graph::reach(&self.graph, [id], Direction::Outgoing, |it| it.unbounded.is_none());
            let holders = graph::reach(&self.graph, [id], Direction::Incoming, |_| true);
            for (nodes, lengths) in [(inline, &mut refused), (holders, &mut refused_by_root)] {
                nodes.into_iter().for_each(|node| {
                    _ = lengths.entry(node).and_modify(|it| *it = bytes.min(*it)).or_insert(bytes)
                });
            }
        }
        for Found { finding, node, .. } in self.found.iter_mut().filter(|it| may_grow(it)) {
            // A new format is reported at its payload, which holds the collection.
            let lengths =
                if finding.rule == Rule::FormatAdded { &refused_by_root } else { &refused };
            let Some(bytes) = lengths.get(node) else { continue };
            finding.old_to_new = Verdict::Refused;
            finding.message += &format!(
                "; each entry of a collection now takes more memory, so Rust's reader may refuse an old message of about {} KB or more on its memory limit",
                bytes.div_ceil(1000)
            );
        }
    }

    /// The fewest bytes of the old collection that fit the memory limit before, and do not now.
    fn shortest_refused(&self, shapes: Pair<&Shape>, entry_size: EntrySize<'_>) -> Option<usize> {
        let sizes = Pair::from_fn(|side| entry_size(side, shapes[side])).both()?;
        let entry: Option<usize> =
            shapes.old.children().into_iter().map(|it| self.contracts.old.min_wire_len(it)).sum();
        let bytes =
            (Limits::DEFAULT.max_allocated_bytes / sizes.new.max(1)).saturating_mul(entry?.max(1));
        (sizes.new > sizes.old && bytes < Limits::DEFAULT.max_input_bytes).then_some(bytes)
    }
}
