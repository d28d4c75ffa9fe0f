//! Grouping the types that hold each other, and ordering the groups by dependency.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Checked, Shape, TypeId};

/// Mutually recursive types, or a single type that is in no such cycle: a strongly connected
/// component.
pub type Group = Vec<TypeId>;

impl Checked {
    /// Groups the types by mutual recursion, with each group after the groups that it depends on.
    /// `held` maps a field's shape to the types that count as its dependencies.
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
        // `kosaraju_scc` does not recurse, so a long chain of types cannot overflow the stack.
        let groups = kosaraju_scc(&graph).into_iter().map(|nodes| {
            let mut group: Group = nodes.iter().map(|node| TypeId(node.index())).collect();
            group.sort();
            group
        });
        groups.collect()
    }

    /// Returns a `bool` for each type, indexed by [`TypeId`]: whether the type passes `test`, or
    /// holds at any depth a type that does.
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

impl Shape {
    /// The named types that lie inside a value of this shape, and not in a collection with no bound.
    /// Types that hold each other in this way need a pointer between them.
    pub fn held_by_value(&self) -> Vec<TypeId> {
        match self {
            Self::Named(id) => vec![*id],
            Self::Alias(_, shape) => shape.held_by_value(),
            Self::Option(_)
            | Self::Result(..)
            | Self::Bounded(..)
            | Self::Array(..)
            | Self::Tuple(_) => self.children().into_iter().flat_map(Self::held_by_value).collect(),
            Self::Scalar(_) | Self::Unit | Self::Pending(_) => Vec::new(),
            Self::Bytes | Self::List(_) | Self::Set(_) | Self::Map(..) => Vec::new(),
        }
    }
}
