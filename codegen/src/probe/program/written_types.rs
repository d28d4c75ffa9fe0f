//! Finds the graph node of each type that a `Serialize` writes as a field or entry.

use std::any::TypeId;
use std::collections::{HashMap, HashSet};

use super::graph::Graph;
use super::protocol::{Fault, NodeId};

/// The standard types that are written exactly as what they hold.
const WRAPPERS: [&str; 8] = ["Arc", "Box", "Cell", "Cow", "Mutex", "Rc", "RefCell", "RwLock"];

/// Types are told apart by name, since nothing else shows that `&Box<T>` is written as `T`.
#[derive(Default)]
pub struct WrittenTypes {
    by_name: HashMap<String, NodeId>,
    /// The helper types of `serialize_with`. Those of one struct all have the same name.
    adapters: HashMap<TypeId, NodeId>,
    /// The nodes whose shape is found by running their type alone, and so need not be recorded
    /// wherever they are written.
    pub traced_alone: HashSet<NodeId>,
}

/// Returns the name of the type inside any references and wrappers such as `Box`.
pub fn content(name: &str) -> &str {
    if let Some(referent) = name.strip_prefix("&mut ").or(name.strip_prefix('&')) {
        return content(referent);
    }
    let held = name.split_once('<').and_then(|(path, rest)| {
        let is_standard = ["core::", "alloc::", "std::"].iter().any(|it| path.starts_with(it));
        let is_wrapper = is_standard && WRAPPERS.contains(&path.rsplit("::").next()?);
        rest.trim_start_matches("'_, ").strip_suffix('>').filter(|_| is_wrapper)
    });
    held.map_or(name, content)
}

fn add(graph: &mut Graph, name: &str) -> NodeId {
    let node = graph.add(name);
    graph[node].visited = name.into();
    node
}

impl WrittenTypes {
    /// Makes the type that is read at `node` have that shape wherever it is written.
    pub fn add_two_way(&mut self, graph: &mut Graph, node: NodeId) {
        let name = graph[node].rust.clone();
        let known = self.by_name.entry(content(&name).into()).or_insert(node);
        if *known != node && graph[*known].rust == name {
            *known = add(graph, &name);
            graph.mark_faulty(*known, Fault::SharedName);
        }
        self.traced_alone.insert(*known);
    }

    pub fn node(&mut self, graph: &mut Graph, name: &str) -> NodeId {
        let name = content(name);
        self.by_name.get(name).copied().unwrap_or_else(|| {
            let node = add(graph, name);
            self.by_name.insert(name.into(), node);
            node
        })
    }

    pub fn node_of_part(&mut self, graph: &mut Graph, name: &str, id: TypeId) -> NodeId {
        if !name.contains("::__") {
            return self.node(graph, name);
        }
        *self.adapters.entry(id).or_insert_with(|| {
            let node = graph.add(name);
            // The tool takes nodes with equal names for the same type.
            graph[node].visited = format!("__Adapter{node}");
            node
        })
    }

    /// Returns the node at which to record a value of the type at `node`, if that is needed.
    pub fn place_to_record(&self, graph: &Graph, node: NodeId) -> Option<NodeId> {
        let mut chain = std::iter::successors(Some(node), |node| graph[*node].written_as);
        // Types that are written as each other never reach a serializer, so the limit loses
        // nothing.
        let last = chain.by_ref().take(graph.nodes.len()).last()?;
        (!self.traced_alone.contains(&last)).then_some(last)
    }
}
