//! Finding old messages that an allowed change pushes past the memory limit of Rust's reader.
//!
//! A bounded shape or an enum takes its full size in memory, whatever it holds. So when one grows,
//! a long list of them needs more memory for the same bytes.

use itertools::Itertools;
use petgraph::Direction::{Incoming, Outgoing};

use super::graph::{Node, reach};
use super::pair::Pair;
use super::rule::{Rule, Verdict};
use super::walk::{Found, Walk};
use crate::contract::Shape;
use crate::runtime::wire::Limits;

/// Gives the bytes of memory that Rust's reader takes for each entry of a list, set or map. It
/// gives `None` if the contract has no Rust reader with a heap.
pub type EntrySize<'a> = &'a dyn Fn(&Shape) -> Option<usize>;

impl Walk<'_, '_> {
    pub fn note_memory_growth(&mut self, entry_sizes: Pair<EntrySize<'_>>) {
        let rules =
            [Rule::BoundRaised, Rule::VariantAdded, Rule::PendingDescribed, Rule::FormatAdded];
        let may_grow =
            |it: &Found<'_>| !it.finding.severity.fails() && rules.contains(&it.finding.rule);
        if !self.found.iter().any(may_grow) {
            return;
        }
        // Each collection whose entries grew, with the fewest bytes of it that now pass the limit.
        let grown = self.graph.node_indices().filter_map(|id| {
            let shapes = self.graph[id].unbounded?;
            let sizes = Pair::from_fn(|side| entry_sizes[side](shapes[side])).both()?;
            let entry: Option<usize> =
                shapes.old.children().iter().map(|it| self.contracts.old.min_wire_len(it)).sum();
            let bytes = (Limits::DEFAULT.max_allocated_bytes / sizes.new.max(1))
                .saturating_mul(entry?.max(1));
            (sizes.new > sizes.old && bytes < Limits::DEFAULT.max_input_bytes)
                .then_some((id, bytes))
        });
        let grown = grown.collect_vec();
        let shortest = |direction, enters: fn(&Node<'_>) -> bool| {
            let nodes = |&(id, bytes)| {
                reach(&self.graph, &[id], direction, enters).into_iter().map(move |it| (it, bytes))
            };
            grown.iter().flat_map(nodes).into_grouping_map().min()
        };
        // A new format is reported at a holder of the collection, and any other cause in its entry.
        let at_holders = shortest(Incoming, |_| true);
        let in_entries = shortest(Outgoing, |node| node.unbounded.is_none());
        for Found { finding, node, .. } in self.found.iter_mut().filter(|it| may_grow(it)) {
            let lengths = if finding.rule == Rule::FormatAdded { &at_holders } else { &in_entries };
            let Some(kilobytes) = lengths.get(node).map(|bytes| bytes.div_ceil(1000)) else {
                continue;
            };
            finding.old_to_new = Verdict::Refused;
            finding.message += &format!(
                "; each entry of a collection now takes more memory, so an old message of about \
                 {kilobytes} KB or more may exceed the memory limit of Rust's reader"
            );
        }
    }
}
