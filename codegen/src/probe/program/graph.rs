//! The graph of the deserializer calls that the user's types have made. Each node is one call, and
//! its children are the calls for its fields, variants or elements. If a type makes a different
//! call at the same place in a later attempt, the node gets a `fault`.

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
    /// The node for each struct and enum definition, keyed by its visitor's type, its serde name
    /// and its kind. The name alone is not enough, since unrelated types can share one, as do
    /// `Page<u8>` and `Page<u16>`.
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

    /// Records `call` as the deserializer call at `node`. Returns false, and marks the node as
    /// faulty, if a different call was recorded there before.
    pub fn note(&mut self, node: NodeId, call: ReadCall, caller: Option<Caller>) -> bool {
        let known = &mut self[node];
        if let (None, Some(caller)) = (known.call, caller) {
            known.visited = caller.visited.into();
            known.is_derived = caller.is_derived();
            known.visitor.extend(caller.is_hand_written().then_some(caller.visitor));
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

    /// Returns the child at index `slot` of `parent`, first creating it with the type name `rust`
    /// if it is missing. Such a child, as for a variant or an option's content, belongs to `parent`
    /// alone. A child that is added with `attach` is shared by all uses of its type.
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

    /// Records that the tuple or struct at `node` finished after reading exactly `length` members.
    /// Marks it as faulty if it read a different number before.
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
