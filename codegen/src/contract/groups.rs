//! Which types hold which.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Checked, Shape, TypeId};

/// Types that all reach each other, or one type that lies on no cycle.
pub type Group = Vec<TypeId>;

impl Checked {
    /// Groups the types, each group after all that it holds. `held` picks the references that count.
    pub fn groups_by(&self, held: impl Fn(&Shape) -> Vec<TypeId>) -> Vec<Group> {
        let mut graph = DiGraph::<(), (), usize>::default();
        for _ in &self.types {
            graph.add_node(());
        }
        for id in self.type_ids() {
            for target in self[id].body.fields().flat_map(|field| held(&field.shape)) {
                graph.add_edge(NodeIndex::new(id.0), NodeIndex::new(target.0), ());
            }
        }
        // This algorithm does not recurse, so a long chain cannot overflow the stack.
        let groups = kosaraju_scc(&graph).into_iter().map(|nodes| {
            let mut group: Group = nodes.iter().map(|node| TypeId(node.index())).collect();
            group.sort();
            group
        });
        groups.collect()
    }

    /// For each type, whether it passes `test`, or holds one that does, however deep.
    pub fn leading_to(&self, groups: &[Group], test: impl Fn(TypeId) -> bool) -> Vec<bool> {
        let mut found = vec![false; self.types.len()];
        for group in groups {
            let leads =
                |id: &TypeId| test(*id) || self[*id].body.held_types().any(|id| found[id.0]);
            let leads = group.iter().any(leads);
            group.iter().for_each(|id| found[id.0] = leads);
        }
        found
    }
}
