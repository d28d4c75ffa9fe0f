//! The graph of the deserializer calls that the types have made. A call that contradicts an earlier
//! one marks its node as faulty.

use std::any::{TypeId, type_name};
use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use serde::de::Visitor;

use super::protocol::{Fault, Node, NodeId, ReadCall};

/// The visitor that was passed with a deserializer call.
#[derive(Clone, Copy)]
pub struct Caller {
    id: TypeId,
    visitor: &'static str,
    pub visited: &'static str,
}

impl Caller {
    pub fn of<V: Visitor<'static>>() -> Self {
        Self { id: typeid::of::<V>(), visitor: type_name::<V>(), visited: type_name::<V::Value>() }
    }

    pub fn is_derived(self) -> bool {
        self.visitor.contains("::__Visitor")
    }

    /// Whether the visitor is neither derived nor one of serde's own. Only such a visitor may
    /// choose what to read next from the values that it has read.
    pub fn is_hand_written(self) -> bool {
        let is_serdes = ["serde::", "serde_core::"].iter().any(|it| self.visitor.starts_with(it));
        !is_serdes && !self.is_derived()
    }
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// The node of each struct and enum. The key includes the visitor's type, since different
    /// types, and all uses of a generic type, can share a name.
    containers: HashMap<(TypeId, &'static str, ReadCall), NodeId>,
}

impl Graph {
    pub fn add(&mut self, rust: &str) -> NodeId {
        self.nodes.push(Node { rust: rust.into(), ..Node::default() });
        self.nodes.len() - 1
    }

    /// Records `fault` on `node`, unless it already has one.
    pub fn mark_faulty(&mut self, node: NodeId, fault: Fault) {
        self[node].fault.get_or_insert(fault);
    }

    /// Records that `node` made `call`. Returns whether that agrees with its earlier calls.
    pub fn note(&mut self, node: NodeId, call: ReadCall, caller: Option<Caller>) -> bool {
        let known = &mut self[node];
        if let (None, Some(caller)) = (known.call, caller) {
            known.visited = caller.visited.into();
            known.is_derived = caller.is_derived();
        }
        let agrees = *known.call.get_or_insert(call) == call;
        self.require(node, agrees)
    }

    /// Records that the member at index `slot` of `parent` is the node `part`. Returns false, and
    /// marks `parent` as faulty, if that contradicts what was recorded before.
    pub fn attach(&mut self, parent: NodeId, slot: usize, part: NodeId) -> bool {
        let parts = &mut self[parent].parts;
        if slot == parts.len() {
            parts.push(part);
        }
        let agrees = parts.get(slot) == Some(&part);
        self.require(parent, agrees)
    }

    /// Returns the node for the member at index `slot` of `parent`. If there is none, creates one
    /// that belongs to `parent` alone, with `rust` as its type name.
    pub fn own_part(&mut self, parent: NodeId, slot: usize, rust: &str) -> NodeId {
        while self[parent].parts.len() <= slot {
            let part = self.add(rust);
            self[parent].parts.push(part);
        }
        self[parent].parts[slot]
    }

    pub fn container(&mut self, name: &'static str, call: ReadCall, caller: Caller) -> NodeId {
        if let Some(known) = self.containers.get(&(caller.id, name, call)) {
            return *known;
        }
        let node = self.add(caller.visited);
        self[node].name = name.into();
        self.containers.insert((caller.id, name, call), node);
        node
    }

    pub fn name_members(&mut self, node: NodeId, names: &[&str]) {
        if self[node].names.is_empty() {
            self[node].names = names.iter().map(|name| name.to_string()).collect();
        }
    }

    /// Records that `node` finished after reading exactly `length` members.
    pub fn count(&mut self, node: NodeId, length: usize) {
        let agrees = !self[node].is_counted || self[node].length == length;
        self.require(node, agrees);
        self[node].length = length;
        self[node].is_counted = true;
    }

    /// Returns `holds`. If it is false, also records [`Fault::Varies`] on `node`: the type does not
    /// always make the same deserializer calls.
    pub fn require(&mut self, node: NodeId, holds: bool) -> bool {
        if !holds {
            self.mark_faulty(node, Fault::Varies);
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
