//! The places where the two contracts were compared, and the ways between them.
//!
//! Many payloads lead to one place. It is compared once, and this says whom that concerns.

use std::collections::BTreeSet;
use std::rc::Rc;

use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::members::Label;
use super::pair::Pair;
use super::setting::{Routes, Setting};

pub type PlaceId = NodeIndex;

#[derive(Clone)]
pub struct Place<'c> {
    pub label: Label,
    /// The message that it is compared in, and the way there.
    pub setting: Setting<'c>,
    pub routes: Routes<'c>,
    /// It is a type's definition, and no use of one.
    pub is_type: bool,
}

pub struct Way<'c> {
    /// How many recursive types each side enters on it.
    pub levels: Pair<usize>,
    /// Those of the place that it leaves, with its own turns after them.
    pub routes: Routes<'c>,
}

#[derive(Default)]
pub struct Places<'c> {
    pub graph: DiGraph<Place<'c>, Way<'c>>,
    /// Where each message starts, with the position of its payload among all.
    pub roots: Vec<(PlaceId, usize)>,
}

impl Places<'_> {
    /// For each place, the positions of the payloads that lead to it.
    pub fn payloads(&self) -> Vec<Rc<BTreeSet<usize>>> {
        let mut payloads = vec![Rc::default(); self.graph.node_count()];
        for (root, payload) in &self.roots {
            payloads[root.index()] = Rc::new(BTreeSet::from([*payload]));
        }
        for group in kosaraju_scc(&self.graph).iter().rev() {
            let before = group.iter().flat_map(|id| self.graph.neighbors_directed(*id, Incoming));
            let sets = before.chain(group.iter().copied()).map(|id| &payloads[id.index()]);
            // Most places have the very set of the one before them, and need no copy of it.
            let mut sets: Vec<_> = sets.filter(|set| !set.is_empty()).cloned().collect();
            sets.sort_by_key(Rc::as_ptr);
            sets.dedup_by_key(|set| Rc::as_ptr(set));
            let all = match &sets[..] {
                [only] => only.clone(),
                _ => Rc::new(sets.iter().flat_map(|set| set.iter().copied()).collect()),
            };
            group.iter().for_each(|id| payloads[id.index()] = all.clone());
        }
        payloads
    }

    /// These places, and those that lead to them within one type's definition.
    pub fn around(&self, places: impl Iterator<Item = PlaceId>) -> BTreeSet<PlaceId> {
        let (mut todo, mut found): (Vec<_>, _) = (places.collect(), BTreeSet::new());
        while let Some(place) = todo.pop() {
            if found.insert(place) && !self.graph[place].is_type {
                todo.extend(self.graph.edges_directed(place, Incoming).map(|way| way.source()));
            }
        }
        found
    }
}
