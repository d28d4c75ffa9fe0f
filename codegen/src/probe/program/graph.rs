//! What the types have asked for so far. A request that contradicts an earlier one is a fault.

use std::any::{TypeId, type_name};
use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use serde::de::Visitor;

use super::report::{Ask, Fault, Node, NodeId};

/// Who made a request.
#[derive(Clone, Copy)]
pub struct Asker {
    id: TypeId,
    visitor: &'static str,
    pub visited: &'static str,
}

impl Asker {
    pub fn of<V: Visitor<'static>>() -> Self {
        Self { id: typeid::of::<V>(), visitor: type_name::<V>(), visited: type_name::<V::Value>() }
    }

    pub fn is_derived(self) -> bool {
        self.visitor.contains("::__Visitor")
    }

    /// Only such a visitor may let what it has read decide what it reads next.
    pub fn is_hand_written(self) -> bool {
        let is_serdes = ["serde::", "serde_core::"].iter().any(|it| self.visitor.starts_with(it));
        !is_serdes && !self.is_derived()
    }
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Names are not enough: two types may share one, and so do all uses of a generic type.
    containers: HashMap<(TypeId, &'static str, Ask), NodeId>,
}

impl Graph {
    pub fn add(&mut self, rust: &str) -> NodeId {
        self.nodes.push(Node { rust: rust.into(), ..Node::default() });
        self.nodes.len() - 1
    }

    pub fn blame(&mut self, node: NodeId, fault: Fault) {
        self[node].fault.get_or_insert(fault);
    }

    /// Returns whether it agrees with what `node` asked before.
    pub fn note(&mut self, node: NodeId, ask: Ask, asker: Option<Asker>) -> bool {
        let known = &mut self[node];
        if let (None, Some(asker)) = (known.ask, asker) {
            known.visited = asker.visited.into();
            known.is_derived = asker.is_derived();
        }
        let agrees = *known.ask.get_or_insert(ask) == ask;
        self.require(node, agrees)
    }

    /// Returns whether `parent` had no other part at `slot`.
    pub fn attach(&mut self, parent: NodeId, slot: usize, part: NodeId) -> bool {
        let parts = &mut self[parent].parts;
        if slot == parts.len() {
            parts.push(part);
        }
        let agrees = parts.get(slot) == Some(&part);
        self.require(parent, agrees)
    }

    /// The part at `slot`, which belongs to `parent` alone.
    pub fn own_part(&mut self, parent: NodeId, slot: usize, rust: &str) -> NodeId {
        while self[parent].parts.len() <= slot {
            let part = self.add(rust);
            self[parent].parts.push(part);
        }
        self[parent].parts[slot]
    }

    pub fn container(&mut self, name: &'static str, ask: Ask, asker: Asker) -> NodeId {
        if let Some(known) = self.containers.get(&(asker.id, name, ask)) {
            return *known;
        }
        let node = self.add(asker.visited);
        self[node].name = name.into();
        self.containers.insert((asker.id, name, ask), node);
        node
    }

    pub fn name_members(&mut self, node: NodeId, names: &[&str]) {
        if self[node].names.is_empty() {
            self[node].names = names.iter().map(|name| name.to_string()).collect();
        }
    }

    /// Notes that `node` was content with this many members.
    pub fn count(&mut self, node: NodeId, length: usize) {
        let agrees = !self[node].is_counted || self[node].length == length;
        self.require(node, agrees);
        (self[node].length, self[node].is_counted) = (length, true);
    }

    pub fn require(&mut self, node: NodeId, holds: bool) -> bool {
        if !holds {
            self.blame(node, Fault::Varies);
        }
        holds
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node]
    }
}
